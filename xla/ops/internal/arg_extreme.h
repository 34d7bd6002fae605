// A shortcut for the reductions that find a maximum or a minimum and its index.

#ifndef XLA_OPS_INTERNAL_ARG_EXTREME_H_
#define XLA_OPS_INTERNAL_ARG_EXTREME_H_

#include <cstdint>

#include "absl/status/status.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/operand.h"

namespace xla::ops::internal {

// If `reducer` is such a one and that pays, it cuts the values and their rising
// indices in `arrays` down to two for each result: the first extreme value and
// the last. The reducer then chooses between those by its own rule for ties.
absl::Status KeepOnlyExtremes(const Function& reducer, int64_t kept_rank,
                              Operands& arrays);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_ARG_EXTREME_H_
