// Sorts by radix, where a comparator only compares one key of either side.

#ifndef XLA_OPS_INTERNAL_KEY_SORT_H_
#define XLA_OPS_INTERNAL_KEY_SORT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/operand.h"

namespace xla::ops::internal {

// Adds to `function` an s64 that is lowest for the real number that comes
// first, in the total order.
int AddRank(Function& function, int number, bool descending);

// Fills `order` with the positions of the row-major `arrays`, sorted stably
// within rows of `length`. `spare` is as long. False if `comparator` is of
// another kind, or if it meets a NaN that it cannot order.
absl::StatusOr<bool> SortByKey(const Function& comparator,
                               const Operands& arrays, int64_t length,
                               int64_t* order, int64_t* spare);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_KEY_SORT_H_
