#include "xla/tensorboard/internal/events_folder.h"

#include <filesystem>
#include <system_error>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/tensorboard/internal/event_records.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

constexpr absl::string_view kMark = "tfevents";

// The name of a log may end in that of a host or in its writer's suffix, so an
// ending tells something only if it is well known.
constexpr absl::string_view kOtherEndings[] = {
    "crc",    "csv", "html", "ipynb", "jpg",  "json",        "jsonl",
    "lock",   "log", "md",   "md5",   "npy",  "npz",         "parquet",
    "pbtxt",  "pdf", "pkl",  "png",   "py",   "safetensors", "sh",
    "sha256", "svg", "tsv",  "txt",   "xlsx", "yaml",        "zip"};

bool IsNamedAsLog(const fs::path& path) {
  const std::string name = absl::AsciiStrToLower(path.filename().native());
  const std::vector<absl::string_view> parts =
      absl::StrSplit(absl::StripSuffix(name, ".gz"), '.');
  const bool is_hidden = parts.front().empty();
  return !is_hidden && absl::c_linear_search(parts, kMark) &&
         !absl::c_linear_search(kOtherEndings, parts.back());
}

}  // namespace

std::vector<std::string> EventFilesIn(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (std::error_code ignored;
        absl::StrContains(file->path().filename().native(), kMark) &&
        file->is_regular_file(ignored)) {
      paths.push_back(file->path());
    }
  }
  absl::c_sort(paths);
  return paths;
}

absl::StatusOr<bool> IsStrayAmongEventFiles(const Source& source) {
  if (IsNamedAsLog(source.path) || source.file.size() == 0) return false;
  TF_ASSIGN_OR_RETURN(const bool has_record, HasRecordAnywhere(source.file));
  return !has_record;
}

}  // namespace xla::internal
