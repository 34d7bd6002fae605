// Shapes, layouts and attributes from text, as XLA's dumps print them.
// docs/shapes.md has the grammar of the first two.
//
//   Shape shape = ParseShape("(f32[8,128]{0,1}, s32[])").value();
//   Layout layout = ParseLayout("{1,0:T(8,128)}").value();
//
// Text that does not parse, or that describes something invalid, gives
// InvalidArgument.

#ifndef XLA_HLO_PARSER_HLO_PARSER_H_
#define XLA_HLO_PARSER_HLO_PARSER_H_

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/layout.h"
#include "xla/shape.h"
#include "xla/xla_data.pb.h"

namespace xla {

// An array that is written without a layout gets the default one.
absl::StatusOr<Shape> ParseShape(absl::string_view text);

// Shapes with commas between them: "f32[2], (s32[], u8[3])".
absl::StatusOr<std::vector<Shape>> ParseShapeList(absl::string_view text);

absl::StatusOr<Layout> ParseLayout(absl::string_view text);

// "size=3x3 stride=2x2 pad=0_1x0_1", and lhs_dilate, rhs_dilate, rhs_reversal.
absl::StatusOr<Window> ParseWindow(absl::string_view text);

// "LOW_HIGH" or "LOW_HIGH_INTERIOR" for each dimension: "1_1x0_-2_1".
absl::StatusOr<PaddingConfig> ParsePaddingConfig(absl::string_view text);

// "INPUT_KERNEL->OUTPUT", where b is the batch, f the feature, i and o the
// kernel's features, and a digit a spatial dimension: "b01f_01io->b01f".
absl::StatusOr<ConvolutionDimensionNumbers> ParseConvolutionDimensionNumbers(
    absl::string_view text);

}  // namespace xla

#endif  // XLA_HLO_PARSER_HLO_PARSER_H_
