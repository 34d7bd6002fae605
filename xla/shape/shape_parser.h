// Reads shape text, by the grammar in docs/shapes.md. What it returns has
// passed validation, and every array in it has a layout.

#ifndef XLA_SHAPE_SHAPE_PARSER_H_
#define XLA_SHAPE_SHAPE_PARSER_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/layout.h"
#include "xla/shape.h"

namespace xla::internal {

struct ShapeSyntax {
  // Accepts "F32" as well as "f32".
  bool any_case_types = false;

  // Values may follow the shape, as in "f32[2] {1, 2}". A brace after an array
  // that is not in a tuple then opens a layout only if it touches the `]`.
  bool values_follow = false;
};

// Reads the shape at the start of `text`, after any whitespace and comments,
// and leaves `text` just behind its last bracket. On error `text` stays as it
// was.
absl::StatusOr<Shape> ConsumeShape(absl::string_view* text,
                                   ShapeSyntax syntax = {});

// These take the whole of `text`, in which only whitespace and comments may
// follow.
absl::StatusOr<Shape> ParseWholeShape(absl::string_view text,
                                      ShapeSyntax syntax = {});
absl::StatusOr<Layout> ParseWholeLayout(absl::string_view text);

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_PARSER_H_
