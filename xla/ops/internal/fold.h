// The loops under Reduce and ReduceWindow. Both arrange their operands so that
// the dimensions of the result come first, and fold over all that follow.

#ifndef XLA_OPS_INTERNAL_FOLD_H_
#define XLA_OPS_INTERNAL_FOLD_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "xla/ops/computation.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/operand.h"

namespace xla::ops::internal {

// Checks operands against their initial values, converts either to the type of
// the other where that is called for, and binds the computation to them.
absl::StatusOr<Computation::Compiled> BindReducer(
    const Computation& computation, Operands& operands, Operands& initial);

// The operation, if `reducer` is only one that commutes and, but for rounding,
// associates.
std::optional<Opcode> CommutativeOperation(const Function& reducer);

enum class Keep { kLast, kEveryStep };

// Takes the elements one after another, for a block of results at once.
// `reducer` takes the values so far, and an element of each array. To keep
// every step gives the results a new first dimension.
absl::StatusOr<Operands> FoldInOrder(const Function& reducer,
                                     const Operands& arrays,
                                     const Operands& initial, int64_t kept_rank,
                                     Keep keep = Keep::kLast);

// For a CommutativeOperation, in an order that suits vectors and threads along
// any dimension.
Operand FoldInLanes(Opcode opcode, const Operand& array, const Operand& initial,
                    int64_t kept_rank);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_FOLD_H_
