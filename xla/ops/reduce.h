// Operations that combine many elements into one:
//
//   ops::ReduceSum(matrix, /*dimensions=*/{1}).value();
//   const Window square = window_util::MakeWindow({2, 2});
//   ops::ReduceWindow(matrix, 0, ops::Add, square).value();
//
// A computation takes the values so far and then the next elements, and sees
// those in row-major order. Only if it is one commutative operation is the
// order another, which depends on nothing but the sizes. Reduce then adds
// floats in f64, and rounds the sum once.

#ifndef XLA_OPS_REDUCE_H_
#define XLA_OPS_REDUCE_H_

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/ops/computation.h"
#include "xla/ops/operand.h"
#include "xla/window_util.h"  // IWYU pragma: export
#include "xla/xla_data.pb.h"

namespace xla::ops {

// Each removes `dimensions`. Of no elements, the largest is the lowest value of
// the type, and the reverse.
absl::StatusOr<Literal> ReduceSum(Operand operand, Dimensions dimensions);
absl::StatusOr<Literal> ReduceMax(Operand operand, Dimensions dimensions);
absl::StatusOr<Literal> ReduceMin(Operand operand, Dimensions dimensions);

// An initial value is a scalar of its operand's type, or of a wider one, which
// the result then has. Several operands have the same sizes.
absl::StatusOr<Literal> Reduce(Operand operand, Operand initial_value,
                               const Computation& computation,
                               Dimensions dimensions);
absl::StatusOr<Literal> Reduce(Operands operands, Operands initial_values,
                               const Computation& computation,
                               Dimensions dimensions);

// A result for each place of the window. Padding takes no part in it.
absl::StatusOr<Literal> ReduceWindow(Operand operand, Operand initial_value,
                                     const Computation& computation,
                                     const Window& window);
absl::StatusOr<Literal> ReduceWindow(Operands operands, Operands initial_values,
                                     const Computation& computation,
                                     const Window& window);

// The gradient of pooling. At each place of the window, `select` says whether
// an element stays ahead of a later one. `scatter` then combines that place's
// element of `source` into the result, where the winner lies.
absl::StatusOr<Literal> SelectAndScatter(const Operand& operand,
                                         const Computation& select,
                                         const Window& window, Operand source,
                                         Operand initial_value,
                                         const Computation& scatter);

}  // namespace xla::ops

#endif  // XLA_OPS_REDUCE_H_
