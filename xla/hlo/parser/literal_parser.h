// Literals from text: the inverse of Literal::ToString and its relatives.
//
//   Literal pair = ParseLiteral("(f32[2] {1.5, -0}, s32[] 7)").value();
//   Literal matrix =
//       ParseLiteral(ShapeUtil::MakeShape(BF16, {2, 1}), "{{1}, {2}}").value();
//
// What ToString prints reads back with the same bits. A number is rounded once
// to its type; one that the type has no place for is an error, and so is the
// `{...}` that stands for values left out. Errors give the line.
// docs/xla-dumps.md has the grammar. To read a file, use io::Load.

#ifndef XLA_HLO_PARSER_LITERAL_PARSER_H_
#define XLA_HLO_PARSER_LITERAL_PARSER_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"
#include "xla/shape.h"

namespace xla {

// Text in which each array follows its shape.
absl::StatusOr<Literal> ParseLiteral(absl::string_view text);

// Values alone, as in ToStringWithoutShape and in an HLO constant. The braces
// give the current size of a dynamic dimension.
absl::StatusOr<Literal> ParseLiteral(const Shape& shape,
                                     absl::string_view values);

}  // namespace xla

#endif  // XLA_HLO_PARSER_LITERAL_PARSER_H_
