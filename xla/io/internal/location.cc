#include "xla/io/internal/location.h"

#include <sys/stat.h>
#include <unistd.h>

#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/io/internal/format_table.h"

namespace xla::internal {
namespace {

// The length of the longest front of `text` that is a folder and its slash.
size_t FolderLength(absl::string_view text) {
  size_t length = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '/') continue;
    if (access(std::string(text.substr(0, i + 1)).c_str(), F_OK) != 0) break;
    length = i + 1;
  }
  return length;
}

}  // namespace

std::optional<std::string> FindFile(const std::string& path) {
  struct stat facts = {};
  if (path == "-") return path;
  const bool exists = stat(path.c_str(), &facts) == 0;
  if (exists && !S_ISDIR(facts.st_mode)) return path;
  for (const Format* format : AllFormats()) {
    if (format->files == nullptr) continue;
    for (std::string& file : format->files->Find(path)) {
      // A folder stands for itself, and not for the files in it.
      if (!absl::StartsWith(file,
                            absl::StrCat(absl::StripSuffix(path, "/"), "/"))) {
        return std::move(file);
      }
    }
  }
  return exists ? std::optional(path) : std::nullopt;
}

Location ParseLocation(absl::string_view text, bool has_names) {
  const size_t folder_length = FolderLength(text);
  // From the shortest path to the longest.
  std::vector<Location> splits;
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] != ':' || i + 1 < folder_length) continue;
    splits.push_back(
        {std::string(text.substr(0, i)), std::string(text.substr(i + 1))});
  }
  splits.push_back({std::string(text)});

  for (auto split = splits.rbegin(); split != splits.rend(); ++split) {
    if (FindFile(split->path)) return *split;
  }
  for (const Location& split : splits) {
    if (FormatOfPath(split.path) != nullptr) return split;
  }
  return has_names ? splits.front() : splits.back();
}

}  // namespace xla::internal
