// Where the bytes that are written to a path end up.

#ifndef XLA_BASE_FILE_PATH_H_
#define XLA_BASE_FILE_PATH_H_

#include <filesystem>
#include <optional>
#include <string>

namespace xla::internal {

// "." for a bare name.
std::filesystem::path FolderOf(const std::filesystem::path& path);

// The regular file, existing or not, at the end of the links from `path`.
// Nothing if `path` must be opened as it is: "-", a pipe, a device, or an open
// descriptor such as /dev/stdout, whose owner would not see a replacement.
std::optional<std::string> FileToReplace(std::filesystem::path path);

}  // namespace xla::internal

#endif  // XLA_BASE_FILE_PATH_H_
