// Writes an array as the indexed text that TextLiteralReader reads back with
// the same bits:
//
//   TF_RETURN_IF_ERROR(TextLiteralWriter::WriteToPath(literal, "out.txt"));
//
// The bytes are XLA's: the shape without its layout, then the cells with the
// last index running fastest. The one addition is for a dynamic array below its
// bounds, whose sizes follow the shape as in `f32[<=4,2](3,2)`. A tuple or a
// token is an error.

#ifndef XLA_TEXT_LITERAL_WRITER_H_
#define XLA_TEXT_LITERAL_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"

namespace xla {

class TextLiteralWriter {
 public:
  TextLiteralWriter() = delete;

  // A write that fails leaves an earlier file whole. `path` may be a pipe, or
  // "-" for standard output; if it ends in ".gz" the text is gzipped.
  static absl::Status WriteToPath(const LiteralBase& literal,
                                  absl::string_view path);

  static absl::StatusOr<std::string> WriteToString(const LiteralBase& literal);
};

}  // namespace xla

#endif  // XLA_TEXT_LITERAL_WRITER_H_
