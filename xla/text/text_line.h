// The lines of indexed text, as people type and save them.

#ifndef XLA_TEXT_TEXT_LINE_H_
#define XLA_TEXT_TEXT_LINE_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/base/input_file.h"
#include "xla/shape.h"

namespace xla::internal {

inline constexpr size_t kMaxLineBytes = size_t{1} << 20;

// Removes the first line and its LF, CRLF or CR from `text`, and returns what
// matters of it: no comment, no whitespace around it, and ASCII in place of
// typographic spaces and minus signs. The result may point into `scratch`.
absl::StatusOr<absl::string_view> ConsumeLine(absl::string_view& text,
                                              std::string& scratch);

// Reads a whole value of `type` into `element`. With `may_overflow`, a float
// that is too large becomes infinite if the type allows.
absl::Status ParseValue(absl::string_view text, PrimitiveType type,
                        bool may_overflow, void* element);

// Reads `(0, 1): 2.5`, as ConsumeLine gave it, checking the index against
// `shape`.
absl::Status ParseCellLine(absl::string_view line, const Shape& shape,
                           bool may_overflow, DimensionVector& index,
                           void* element);

// `status`, starting "FILE:LINE: " for the line at `offset` in `file`.
absl::Status AtLine(const InputFile& file, int64_t offset,
                    const absl::Status& status);

}  // namespace xla::internal

#endif  // XLA_TEXT_TEXT_LINE_H_
