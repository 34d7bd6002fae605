// Brings a text file into the one encoding that the parsers read.

#ifndef XLA_BASE_TEXT_ENCODING_H_
#define XLA_BASE_TEXT_ENCODING_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"

namespace xla::internal {

// `file` as UTF-8 with no byte-order mark. Such a mark selects UTF-16 or
// UTF-32; a file without one is passed on as it is.
absl::StatusOr<InputFile> DecodeText(const InputFile& file);

// The line, from 1, that holds `text[offset]`. LF, CRLF and a lone CR each end
// one line.
int64_t LineNumberAt(absl::string_view text, size_t offset);
absl::StatusOr<int64_t> LineNumberAt(const InputFile& text, int64_t offset);

}  // namespace xla::internal

#endif  // XLA_BASE_TEXT_ENCODING_H_
