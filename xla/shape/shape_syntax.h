// What the printer and the parser of shape text must agree on.

#ifndef XLA_SHAPE_SHAPE_SYNTAX_H_
#define XLA_SHAPE_SHAPE_SYNTAX_H_

#include "absl/strings/string_view.h"

namespace xla::internal {

// The letter of each DimLevelType, at the index of its value.
inline constexpr absl::string_view kLevelLetters = "DCSH";

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_SYNTAX_H_
