// What lies in and below a folder besides the files that a format has read.

#ifndef XLA_IO_INTERNAL_OTHER_FILES_H_
#define XLA_IO_INTERNAL_OTHER_FILES_H_

#include <string>
#include <vector>

#include "xla/io/archive.h"
#include "xla/io/internal/reading.h"

namespace xla::internal {

// The paths of all that is no folder. Links are followed, as Bazel's runfiles
// need. One that leads nowhere, or to a folder that is listed already, is a
// file.
std::vector<std::string> FilesBelow(const std::string& folder,
                                    const Reading& reading);

// The extra "(file NAME)", which is opened only when it is compared. A link of
// those two kinds counts as its own text.
io::Entry OtherFileEntry(const std::string& folder, const std::string& path);

// Adds one for each file that `reading` has not opened.
void AddOtherFiles(const std::string& folder, const Reading& reading,
                   io::Archive& archive);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_OTHER_FILES_H_
