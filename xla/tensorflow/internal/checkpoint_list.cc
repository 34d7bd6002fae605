#include "xla/tensorflow/internal/checkpoint_list.h"

#include <filesystem>
#include <iterator>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/io/internal/proto_file.h"
#include "xla/literal/literal_errors.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/bundle_names.h"

namespace xla::internal {

namespace fs = std::filesystem;

bool IsCheckpointList(const std::string& path) {
  return fs::path(path).filename() == kCheckpointListName &&
         FileVersion::Of(path);
}

bool StartsAsCheckpointList(const InputFile& file) {
  constexpr int64_t kBytesSearched = 1024;
  // Keeping only ASCII undoes any encoding.
  const std::string front = file.Peek(kBytesSearched).value_or("");
  std::string ascii;
  absl::c_copy_if(front, std::back_inserter(ascii), [](char c) {
    return absl::ascii_isgraph(c) || c == '\n' || c == '\r';
  });
  for (const absl::string_view line :
       absl::StrSplit(ascii, absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    if (line[0] == '#') continue;
    return absl::StartsWithIgnoreCase(line, "model_checkpoint_path:");
  }
  return false;
}

absl::StatusOr<std::string> LatestPrefix(const Source& list) {
  CheckpointState state;
  TF_RETURN_IF_ERROR(ReadTextProto(list.file, state));
  const std::string& recorded = state.model_checkpoint_path();
  const std::vector<absl::string_view> parts = absl::StrSplit(
      recorded, absl::ByAnyChar("/\\"),
      [](absl::string_view part) { return !part.empty() && part != "."; });
  if (parts.empty() || absl::StrContains(recorded, '\0') ||
      recorded.find_last_of("/\\") == recorded.size() - 1) {
    return Invalid(list.file.name(),
                   ": model_checkpoint_path names no checkpoint");
  }
  const auto from_part = [&](size_t first) -> std::string {
    return fs::path(list.path).replace_filename(
        absl::StrJoin(parts.begin() + first, parts.end(), "/"));
  };
  const bool is_absolute =
      recorded.find_first_of("/\\") == 0 || absl::EndsWith(parts.front(), ":");
  if (!is_absolute && !absl::c_linear_search(parts, "..")) return from_part(0);
  // That is the path on the machine that trained. Some end of it is left.
  std::vector<std::string> found;
  for (size_t first = parts.size(); first-- > 0 && parts[first] != "..";) {
    if (FileVersion::Of(IndexPath(from_part(first))))
      found.push_back(from_part(first));
  }
  const std::optional<FileVersion> very =
      FileVersion::Of(IndexPath(is_absolute ? recorded : from_part(0)));
  for (const std::string& prefix : found) {
    if (very && very == FileVersion::Of(IndexPath(prefix))) return prefix;
  }
  if (very && !is_absolute) {
    return Invalid(list.file.name(), ": the checkpoint ", Quoted(recorded, 300),
                   " lies outside the list's folder; name it directly");
  }
  if (found.empty()) return from_part(parts.size() - 1);
  if (found.size() == 1) return found[0];
  return Invalid(list.file.name(), ": the checkpoint ", Quoted(recorded, 300),
                 " could be ", Printable(found[0]), " or ", Printable(found[1]),
                 "; name one directly");
}

}  // namespace xla::internal
