// The arrays of a tuple as entries, for a format that has names but no tuples.

#ifndef XLA_IO_INTERNAL_TUPLE_MEMBERS_H_
#define XLA_IO_INTERNAL_TUPLE_MEMBERS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "xla/io/archive.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// "NAME/0", "NAME/1/0" and so on; "0" and "1/0" if the tuple has no name.
// Tokens and empty tuples have no values, and are left out. Gives `entry`
// itself if it is no tuple, has no array, or fits `format` as it is.
absl::StatusOr<std::vector<io::Entry>> EntriesFor(const Format& format,
                                                  const io::Entry& entry);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TUPLE_MEMBERS_H_
