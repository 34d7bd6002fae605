// The nested braces in which Literal::ToString puts the elements of an array.

#ifndef XLA_LITERAL_LITERAL_BRACES_H_
#define XLA_LITERAL_LITERAL_BRACES_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {

// Receives a text in order, a part at a time, and never from two threads at
// once. About `parts_to_come` more parts of this length will follow.
using TextSink =
    absl::FunctionRef<void(absl::string_view part, int64_t parts_to_come)>;

// `line_break` is a newline or a space. Large arrays use threads.
void WriteInBraces(const ArrayView& view, char line_break, TextSink sink);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_BRACES_H_
