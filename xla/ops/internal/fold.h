// The loops under Reduce and ReduceWindow. Both arrange their operands so that
// the dimensions of the result come first, and fold over all that follow.

#ifndef XLA_OPS_INTERNAL_FOLD_H_
#define XLA_OPS_INTERNAL_FOLD_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "xla/ops/computation.h"
#include "xla/ops/internal/arrays.h"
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

// Whether the elements of one result lie closer than adjacent results do, or
// the results are too few to fill vectors.
bool IsFasterAlong(const ArrayView& array, int64_t kept_rank);

// FoldInOrder by one result after another, for a kernel with a scan. To keep
// every step gives the result a new last dimension.
Operand FoldByScan(const Kernel& kernel, const Operand& array,
                   const Operand& initial, int64_t kept_rank, Keep keep);

// The kernel for FoldByScan, if `reducer` is only that and it pays.
const Kernel* ScanKernel(const Function& reducer, const Operand& array,
                         int64_t kept_rank);

// For a CommutativeOperation, in an order that suits vectors and threads along
// any dimension. It folds what `producer` makes of the elements of `arrays`, or
// those of the one array if that is null.
Operand FoldInLanes(Opcode opcode, absl::Span<const Operand> arrays,
                    const Function* producer, const Operand& initial,
                    int64_t kept_rank);

// Reduce of what MapFunction would give, without storing that.
Operand ReduceMapped(Opcode opcode, const Function& producer, Operands arrays,
                     const Operand& initial, Dimensions dimensions);

// Puts the `dimensions` last, and returns how many others there are.
int64_t MoveLast(Dimensions dimensions, Operands& arrays);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_FOLD_H_
