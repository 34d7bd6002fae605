// Shapes and layouts from text, as Shape::ToString and XLA's dumps print them.
// docs/shapes.md has the grammar. HLO instructions are not part of xlit.
//
//   Shape shape = ParseShape("(f32[8,128]{0,1}, s32[])").value();
//   Layout layout = ParseLayout("{1,0:T(8,128)}").value();
//
// Text that does not parse, or that describes something invalid, gives
// InvalidArgument.

#ifndef XLA_HLO_PARSER_HLO_PARSER_H_
#define XLA_HLO_PARSER_HLO_PARSER_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/layout.h"
#include "xla/shape.h"

namespace xla {

// An array that is written without a layout gets the default one.
absl::StatusOr<Shape> ParseShape(absl::string_view text);

absl::StatusOr<Layout> ParseLayout(absl::string_view text);

}  // namespace xla

#endif  // XLA_HLO_PARSER_HLO_PARSER_H_
