// Runs a Function at every index of some arrays.

#ifndef XLA_OPS_INTERNAL_MAP_H_
#define XLA_OPS_INTERNAL_MAP_H_

#include "absl/types/span.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/operand.h"

namespace xla::ops::internal {

// Repeats scalars and dimensions of size 1, until all have the same sizes.
absl::Status BroadcastTogether(absl::Span<Operand> operands);

// Whether walking in index order would take one element from each cache line.
bool IsTransposed(const Operand& array);

// `function` has one result, and takes the operands' types. Scalars and
// dimensions of size 1 are repeated. The operands are used up, and the result
// takes the memory of one if it can.
Operand MapFunction(const Function& function, absl::Span<Operand> operands);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_MAP_H_
