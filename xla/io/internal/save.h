// For a caller that reads a file, changes it and saves it again.

#ifndef XLA_IO_INTERNAL_SAVE_H_
#define XLA_IO_INTERNAL_SAVE_H_

#include <string>

#include "xla/base/file_lock.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// The lock that io::Save takes for `path`. If `format` is null, the path tells.
FileLock LockForSaving(const std::string& path, const Format* format);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_SAVE_H_
