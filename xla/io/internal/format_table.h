// The table of formats, and the ways to find one in it.

#ifndef XLA_IO_INTERNAL_FORMAT_TABLE_H_
#define XLA_IO_INTERNAL_FORMAT_TABLE_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// The more common first, since errors suggest the first ones that would do.
absl::Span<const Format* const> AllFormats();

// The error lists the names.
absl::StatusOr<const Format*> FormatNamed(absl::string_view name);

// These two give null if no format claims the file. A final ".gz" is ignored.
const Format* FormatOfPath(absl::string_view path);
const Format* FormatOfContents(const InputFile& file);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_FORMAT_TABLE_H_
