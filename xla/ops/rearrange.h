// Operations that move elements and keep their bits. xla/ops/view.h describes
// the first seven, and has forms of them that copy nothing.

#ifndef XLA_OPS_REARRANGE_H_
#define XLA_OPS_REARRANGE_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/ops/operand.h"
#include "xla/xla_data.pb.h"

namespace xla::ops {

absl::StatusOr<Literal> Broadcast(Operand operand, Dimensions leading_sizes);
absl::StatusOr<Literal> BroadcastInDim(Operand operand, Dimensions sizes,
                                       Dimensions dimensions);
absl::StatusOr<Literal> Transpose(Operand operand, Dimensions permutation);
absl::StatusOr<Literal> Rev(Operand operand, Dimensions dimensions);
absl::StatusOr<Literal> Slice(Operand operand, Dimensions start,
                              Dimensions limit, Dimensions strides = {});
absl::StatusOr<Literal> Reshape(Operand operand, Dimensions sizes);
absl::StatusOr<Literal> Iota(const Shape& shape, int64_t dimension);

// `start` has an integer scalar for each dimension. A box that would stick out
// is moved until it fits.
absl::StatusOr<Literal> DynamicSlice(Operand operand, const Operands& start,
                                     Dimensions sizes);
absl::StatusOr<Literal> DynamicUpdateSlice(Operand operand,
                                           const Operand& update,
                                           const Operands& start);

absl::StatusOr<Literal> ConcatInDim(const Operands& operands,
                                    int64_t dimension);

// Negative padding at an edge cuts elements off.
absl::StatusOr<Literal> Pad(const Operand& operand, Operand padding_value,
                            const PaddingConfig& padding);

// The same bits as another type. Going to a narrower type adds a last dimension
// for the parts of an element, lowest first; going to a wider one removes it.
absl::StatusOr<Literal> BitcastConvertType(Operand operand, PrimitiveType type);

}  // namespace xla::ops

#endif  // XLA_OPS_REARRANGE_H_
