// What lies in and below a folder besides the files that a format has read.

#ifndef XLA_IO_INTERNAL_OTHER_FILES_H_
#define XLA_IO_INTERNAL_OTHER_FILES_H_

#include <string>

#include "xla/io/archive.h"
#include "xla/io/internal/reading.h"

namespace xla::internal {

// Adds an extra "(file NAME)" for each, which is opened only when it is
// compared. Links are followed, as Bazel's runfiles need. One that leads
// nowhere, or to a folder that is listed already, counts as its own text.
void AddOtherFiles(const std::string& folder, const Reading& reading,
                   io::Archive& archive);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_OTHER_FILES_H_
