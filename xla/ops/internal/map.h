// Runs a Function at every index of some arrays.

#ifndef XLA_OPS_INTERNAL_MAP_H_
#define XLA_OPS_INTERNAL_MAP_H_

#include "absl/types/span.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/operand.h"

namespace xla::ops::internal {

// `function` has one result, and takes the operands' types. Scalars and
// dimensions of size 1 are repeated. The operands are used up, and the result
// takes the memory of one if it can.
Operand MapFunction(const Function& function, absl::Span<Operand> operands);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_MAP_H_
