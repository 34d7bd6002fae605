#include "xla/base/file_path.h"

#include "xla/base/platform.h"

namespace xla::internal {

namespace fs = std::filesystem;

fs::path FolderOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

std::optional<std::string> FileToReplace(fs::path path) {
  constexpr int kMostLinks = 40;
  if (path.empty() || path.native() == "-") return std::nullopt;
  std::error_code error;
  for (int links = 0; links < kMostLinks; ++links) {
    const fs::file_status status = fs::symlink_status(path, error);
    if (!fs::exists(status) || fs::is_regular_file(status)) return path;
    const fs::path folder = fs::canonical(FolderOf(path), error);
    if (!fs::is_symlink(status) || platform::HoldsDescriptors(folder)) {
      break;
    }
    path = folder / fs::read_symlink(path, error);
  }
  return std::nullopt;
}

}  // namespace xla::internal
