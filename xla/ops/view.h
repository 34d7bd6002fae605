// Rearranges an operand without copying it, so that a splat of any size costs
// one element:
//
//   ops::Mul(matrix, ops::view::BroadcastInDim(bias, {8, 6}, {1})).value();
//
// A view keeps alive what its operand owns. An error in the arguments is
// reported by the operation that takes the view.

#ifndef XLA_OPS_VIEW_H_
#define XLA_OPS_VIEW_H_

#include "xla/ops/operand.h"

namespace xla::ops::view {

// Repeats the operand along new leading dimensions.
Operand Broadcast(Operand operand, Dimensions leading_sizes);

// Dimension i of the operand becomes dimension `dimensions[i]`. It has that
// size, or size 1.
Operand BroadcastInDim(Operand operand, Dimensions sizes,
                       Dimensions dimensions);

// Dimension i of the result is dimension `permutation[i]`.
Operand Transpose(Operand operand, Dimensions permutation);

Operand Rev(Operand operand, Dimensions dimensions);

// From `start` up to but excluding `limit`. The strides are 1 by default.
Operand Slice(Operand operand, Dimensions start, Dimensions limit,
              Dimensions strides = {});

// The same elements in row-major order. It copies if no strides describe that.
Operand Reshape(Operand operand, Dimensions sizes);

// Each element is its index in `dimension`. Only one such row is stored.
Operand Iota(const Shape& shape, int64_t dimension);

}  // namespace xla::ops::view

#endif  // XLA_OPS_VIEW_H_
