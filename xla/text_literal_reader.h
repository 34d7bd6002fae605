// Reads an array from indexed text: a shape, then one line for each cell.
//
//   f32[1,2]
//   (0, 0): 42.5
//   (0, 1): 43.5
//
//   TF_ASSIGN_OR_RETURN(Literal literal, TextLiteralReader::ReadPath(path));
//
// Any element type and any order of lines will do; docs/text-format.md has the
// rules. Large inputs are split among threads (see xla/thread_limit.h). An
// error starts "FILE:LINE: " and is always the first in the file.

#ifndef XLA_TEXT_LITERAL_READER_H_
#define XLA_TEXT_LITERAL_READER_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/input_options.h"  // IWYU pragma: export
#include "xla/literal.h"

namespace xla {

struct TextReadOptions : InputOptions {
  // A missing cell without a `fill`, two different values for one cell, and a
  // float that overflows are errors. If this is false they are read as XLA
  // reads them: as NaN, as the last value, and as infinity. The first two then
  // give one warning.
  bool strict = true;
};

class TextLiteralReader {
 public:
  TextLiteralReader() = delete;

  // `path` may be a pipe, or "-" for standard input. Here and below the text
  // may be gzipped.
  static absl::StatusOr<Literal> ReadPath(absl::string_view path);
  static absl::StatusOr<Literal> ReadPath(absl::string_view path,
                                          const TextReadOptions& options);

  // Messages call the text `name`.
  static absl::StatusOr<Literal> ReadString(
      absl::string_view text, const TextReadOptions& options = {},
      absl::string_view name = "<string>");
};

}  // namespace xla

#endif  // XLA_TEXT_LITERAL_READER_H_
