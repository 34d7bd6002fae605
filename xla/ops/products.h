// Matrix products and convolutions:
//
//   ops::Dot(weights, bias, /*result_type=*/F64).value();
//
// The result has the operands' type unless `result_type` names another, as it
// must if theirs differ. Integers wrap. Floats, and the parts of complex
// numbers, are multiplied and added in f32, or in f64 if an operand or the
// result has that. The sum is then rounded to the result's type.

#ifndef XLA_OPS_PRODUCTS_H_
#define XLA_OPS_PRODUCTS_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/ops/operand.h"
#include "xla/xla_data.pb.h"

namespace xla::ops {

// Of matrices and vectors: it sums over the last dimension of `lhs` and the
// first of `rhs`.
absl::StatusOr<Literal> Dot(const Operand& lhs, const Operand& rhs,
                            std::optional<PrimitiveType> result_type = {});

// The result has the batch dimensions, then the others of `lhs` that are not
// contracted, and then those of `rhs`.
absl::StatusOr<Literal> DotGeneral(
    const Operand& lhs, const Operand& rhs, const DotDimensionNumbers& numbers,
    std::optional<PrimitiveType> result_type = {});

// `window` covers the spatial dimensions, and has the kernel's sizes.
// ParseWindow and ParseConvolutionDimensionNumbers in
// xla/hlo/parser/hlo_parser.h make both attributes from a short text.
absl::StatusOr<Literal> Convolution(
    const Operand& input, const Operand& kernel, const Window& window,
    const ConvolutionDimensionNumbers& numbers, int64_t feature_group_count = 1,
    int64_t batch_group_count = 1,
    std::optional<PrimitiveType> result_type = {});

}  // namespace xla::ops

#endif  // XLA_OPS_PRODUCTS_H_
