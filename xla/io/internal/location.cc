#include "xla/io/internal/location.h"

#include <sys/stat.h>

#include <vector>

#include "xla/io/internal/format_table.h"

namespace xla::internal {

std::optional<std::string> FindFile(const std::string& path) {
  struct stat facts = {};
  if (path == "-") return path;
  const bool exists = stat(path.c_str(), &facts) == 0;
  if (exists && !S_ISDIR(facts.st_mode)) return path;
  for (const Format* format : AllFormats()) {
    if (format->main_file == nullptr) continue;
    std::string file = format->main_file(path);
    if (stat(file.c_str(), &facts) == 0) return file;
  }
  return exists ? std::optional(path) : std::nullopt;
}

Location ParseLocation(absl::string_view text) {
  // From the shortest path to the longest.
  std::vector<Location> splits;
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] != ':') continue;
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
  return splits.back();
}

}  // namespace xla::internal
