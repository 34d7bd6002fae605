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

std::vector<std::string> FilesBelow(const std::string& folder,
                                    const Reading& reading) {
  std::vector<std::string> files;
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
      // The rest can be read, but a comparison fails without these files.
      if (error) {
        Warn(reading.options.on_warning,
             std::string(
                 FileError(Printable(path.native()), "list", error.value())
                     .message()));
      }
      absl::c_sort(inside);
      pending.insert(pending.end(), inside.rbegin(), inside.rend());
    } else {
      files.push_back(path);
    }
  }
  return files;
}

io::Entry OtherFileEntry(const std::string& folder, const std::string& path) {
  return ExtraEntry(
      Printable(folder),
      "file " + fs::path(path).lexically_relative(folder).native(),
      {kOtherFile, [path] { return OpenOtherFile(path); }});
}

void AddOtherFiles(const std::string& folder, const Reading& reading,
                   io::Archive& archive) {
  for (const std::string& path : FilesBelow(folder, reading)) {
    if (reading.origin->HasPath(path)) continue;
    reading.origin->AddOtherFile(path);
    archive.extras.push_back(OtherFileEntry(folder, path));
  }
}

}  // namespace xla::internal
