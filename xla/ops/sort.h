// Orders the elements along a dimension:
//
//   ops::Sort({matrix}, ops::Gt, /*dimension=*/0).value();

#ifndef XLA_OPS_SORT_H_
#define XLA_OPS_SORT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/ops/computation.h"
#include "xla/ops/operand.h"

namespace xla::ops {

// Reorders arrays of the same sizes together; -1 is the last dimension.
// `comparator` takes two elements of the first array, two of the second, and so
// on, and says whether the first of each pair belong before the second. Equal
// elements keep their order. A comparator that contradicts itself, as Lt does
// with NaN, gives some order of the same elements.
absl::StatusOr<Literal> Sort(Operands operands, const Computation& comparator,
                             int64_t dimension = -1);

// The `k` largest or smallest elements along the last dimension, in the total
// order, and their indices as s32. Of equal elements the first comes first.
absl::StatusOr<Literal> TopK(const Operand& operand, int64_t k,
                             bool largest = true);

}  // namespace xla::ops

#endif  // XLA_OPS_SORT_H_
