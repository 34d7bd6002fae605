// The pieces that messages are made of. Text from a file goes through the first
// three, so that it cannot take over the terminal.

#ifndef XLA_BASE_MESSAGE_H_
#define XLA_BASE_MESSAGE_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace xla::internal {

// `text` with control characters and bytes that are not UTF-8 as \xNN.
std::string Printable(absl::string_view text);

// Printable(text), cut after about `limit` bytes with "...".
std::string Abbreviated(absl::string_view text, size_t limit = 60);

// Abbreviated(text, limit) in double quotes.
std::string Quoted(absl::string_view text, size_t limit = 60);

// "1 cell", "2 cells". Give `plural` where adding an s is wrong.
std::string Counted(int64_t count, absl::string_view noun,
                    absl::string_view plural = {});

// "(3, 0)".
std::string IndexText(absl::Span<const int64_t> index);

// "24 B", "1.5 KiB", "800 MiB".
std::string HumanBytes(int64_t bytes);

// An InvalidArgument error of all the parts.
template <typename... Parts>
[[gnu::cold, gnu::noinline]] absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// "PATH: cannot ACTION: what `error_number` means", with the fitting code.
absl::Status FileError(absl::string_view path, absl::string_view action,
                       int error_number);

// For a few bytes that describe more than `limit`. Says how to raise it.
absl::Status ExpansionError(absl::string_view what, int64_t limit);

}  // namespace xla::internal

#endif  // XLA_BASE_MESSAGE_H_
