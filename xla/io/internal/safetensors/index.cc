// The index of a model in several safetensors files:
//
//   {"metadata": {"total_size": 48},
//    "weight_map": {"bias": "model-00001-of-00002.safetensors", ...}}

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"
#include "xla/io/internal/containers/json.h"
#include "xla/io/internal/safetensors/header.h"
#include "xla/io/internal/safetensors/safetensors.h"
#include "xla/literal/literal_errors.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

constexpr char kMapKey[] = "weight_map";

// From the name of each file to those of its tensors.
using Shards = std::map<std::string, std::set<std::string>>;

// An index is data from outside, so it may not reach beyond its own folder.
bool StaysInFolder(absl::string_view name) {
  const fs::path path{std::string(name)};
  return !name.empty() && !absl::StrContains(name, '\0') &&
         path.is_relative() && !absl::c_linear_search(path, fs::path(".."));
}

absl::StatusOr<Shards> ParseIndex(absl::string_view json) {
  std::optional<Shards> shards;
  std::set<std::string> names;
  TF_RETURN_IF_ERROR(WalkJson(json, [&](JsonPath path, const JsonValue& value) {
    if (path.empty() || path[0] != kMapKey) return absl::OkStatus();
    if (path.size() == 1) {
      if (shards) return Invalid(kMapKey, " is given twice");
      shards.emplace();
      return value.kind == JsonValue::kObject
                 ? absl::OkStatus()
                 : value.IsNot(kMapKey, "an object");
    }
    if (value.kind != JsonValue::kString || !StaysInFolder(value.text)) {
      return value.IsNot("the file of " + Quoted(path[1]),
                         "a path within the folder of the index");
    }
    if (!names.insert(path[1]).second) {
      return Invalid(kMapKey, " lists ", Quoted(path[1]), " twice");
    }
    (*shards)[std::string(value.text)].insert(path[1]);
    return absl::OkStatus();
  }));
  if (!shards) return Invalid("not a safetensors index: it has no ", kMapKey);
  return *std::move(shards);
}

// Adds the tensors `wanted` from the file at `path` to `model`.
absl::Status AddShard(const std::string& path, std::set<std::string> wanted,
                      Reading& reading, io::Archive& model) {
  // Opening a pipe would wait for ever.
  if (std::error_code error; !fs::is_regular_file(path, error)) {
    return absl::NotFoundError(
        absl::StrCat("the shard ", Quoted(path, 300), " is missing"));
  }
  TF_ASSIGN_OR_RETURN(InputFile file, reading.OpenFile(path));
  TF_ASSIGN_OR_RETURN(io::Archive shard,
                      kSafetensorsFormat.open({path, file}, reading));
  model.metadata.merge(shard.metadata);
  for (io::Entry& entry : shard.entries) {
    if (wanted.erase(entry.name()) != 0) {
      model.entries.push_back(std::move(entry));
    } else {
      Warn(reading.options.on_warning,
           absl::StrCat(file.name(), ": ignoring ", Quoted(entry.name()),
                        ", which the index does not place in this file"));
    }
  }
  if (wanted.empty()) return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat(
      "the shard ", file.name(), " has no tensor ", Quoted(*wanted.begin())));
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  TF_ASSIGN_OR_RETURN(const InputFile text, DecodeText(source.file));
  if (text.size() > static_cast<int64_t>(kMaxSafetensorsHeader)) {
    return Invalid(text.name(), ": the index has ", text.size(),
                   " bytes, and the limit is ", kMaxSafetensorsHeader);
  }
  TF_ASSIGN_OR_RETURN(const FileBytes json, text.Read());
  absl::StatusOr<Shards> shards = ParseIndex(json.bytes);
  TF_RETURN_IF_ERROR(WithContext(text.name(), shards.status()));
  fs::path folder = fs::path(source.path).parent_path();
  if (folder.empty()) folder = ".";
  io::Archive model;
  for (auto& [name, tensors] : *shards) {
    TF_RETURN_IF_ERROR(WithContext(
        text.name(),
        AddShard(folder / name, std::move(tensors), reading, model)));
  }
  // As in a single file, however the model was cut.
  absl::c_sort(model.entries, [](const io::Entry& a, const io::Entry& b) {
    return a.name() < b.name();
  });
  return model;
}

}  // namespace

const Format kSafetensorsIndexFormat = {
    .name = "safetensors_index",
    .patterns = "*.safetensors.index*.json",
    .holds = kManyEntries,
    .open = Open,
    .names_other_files = true,
};

}  // namespace xla::internal
