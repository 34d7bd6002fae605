#include "xla/io/internal/other_files.h"

#include <filesystem>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<InputFile> OpenOtherFile(const std::string& path) {
  if (FileVersion::Of(path)) return InputFile::Open(path);
  std::error_code error;
  const fs::path target = fs::read_symlink(path, error);
  if (!error) return InputFile::Own(Printable(path), target);
  // Opening a pipe would wait for ever.
  return absl::FailedPreconditionError(Printable(path) +
                                       ": not a regular file");
}

}  // namespace

void AddOtherFiles(const std::string& folder, const Reading& reading,
                   io::Archive& archive) {
  std::set<fs::path> listed;
  for (std::vector<fs::path> pending = {folder}; !pending.empty();) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    // A folder below is listed under its own name, not under a link's.
    const bool is_alias =
        is_folder && path != folder && fs::is_symlink(path, error) &&
        (listed.count(fs::canonical(path, error)) != 0 ||
         !absl::StartsWith(fs::relative(path, folder, error).native(), "../"));
    if (is_folder && !is_alias) {
      listed.insert(fs::canonical(path, error));
      std::vector<fs::path> inside;
      for (fs::directory_iterator file(path, error), end; !error && file != end;
           file.increment(error)) {
        inside.push_back(file->path());
      }
      // Only a comparison needs these files, so only that fails without them.
      if (error) {
        Warn(reading.options.on_warning,
             std::string(
                 FileError(Printable(path.native()), "list", error.value())
                     .message()));
      }
      absl::c_sort(inside);
      pending.insert(pending.end(), inside.rbegin(), inside.rend());
    } else if (!reading.origin->HasPath(path)) {
      reading.origin->AddOtherFile(path);
      archive.extras.push_back(ExtraEntry(
          Printable(folder), "file " + path.lexically_relative(folder).native(),
          {kOtherFile, [path] { return OpenOtherFile(path); }}));
    }
  }
}

}  // namespace xla::internal
