// Reads and updates the parts of an array that another array points to:
//
//   ops::Take(table, LiteralUtil::CreateR1<int>({7, 0}), 0).value();

#ifndef XLA_OPS_INDEXING_H_
#define XLA_OPS_INDEXING_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/ops/computation.h"
#include "xla/ops/operand.h"
#include "xla/xla_data.pb.h"

namespace xla::ops {

// A slice that would stick out of the operand is moved until it fits.
absl::StatusOr<Literal> Gather(const Operand& operand, Operand start_indices,
                               const GatherDimensionNumbers& numbers,
                               Dimensions slice_sizes);

// The usual Gather: the dimensions of `indices` take the place of `dimension`.
absl::StatusOr<Literal> Take(const Operand& operand, Operand indices,
                             int64_t dimension);

// `computation` takes the old values and then the updates, which are applied in
// the row-major order of their indices. As in XLA, a window that would stick
// out of the operand is left out whole.
absl::StatusOr<Literal> Scatter(Operand operand, Operand indices,
                                Operand updates, const Computation& computation,
                                const ScatterDimensionNumbers& numbers);
absl::StatusOr<Literal> Scatter(Operands operands, Operand indices,
                                Operands updates,
                                const Computation& computation,
                                const ScatterDimensionNumbers& numbers);

}  // namespace xla::ops

#endif  // XLA_OPS_INDEXING_H_
