// A folder as an archive: the entries of each file in or below it, under that
// file's relative path without its ending.

#ifndef XLA_IO_INTERNAL_FOLDER_H_
#define XLA_IO_INTERNAL_FOLDER_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/io/archive.h"
#include "xla/io/internal/reading.h"

namespace xla::internal {

// A folder with event files or a list of checkpoints is that log or its latest
// checkpoint instead. Either way, each file that gives no entry is an extra.
absl::StatusOr<io::Archive> OpenFolder(const std::string& folder,
                                       Reading& reading);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_FOLDER_H_
