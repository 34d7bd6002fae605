// Open, OpenEntry and Load.

#include "xla/io/internal/open.h"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/io/internal/folder.h"
#include "xla/io/internal/identify.h"
#include "xla/io/internal/location.h"
#include "xla/io/internal/read_options.h"
#include "xla/io/io.h"

namespace xla {
namespace internal {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<io::Archive> OpenOneFile(const std::string& path,
                                        Reading& reading) {
  TF_ASSIGN_OR_RETURN(const Identified file, Identify(path, reading));
  absl::StatusOr<io::Archive> archive = OpenIdentified(file, reading);
  if (archive.ok()) return archive;
  return ExplainRefusal(file, archive.status());
}

// Removes "{1,0}" from the end of `name`, if that is how it ends.
std::optional<ShapeIndex> ConsumeShapeIndex(absl::string_view& name) {
  const size_t open = name.rfind('{');
  if (open == absl::string_view::npos || name.back() != '}') return {};
  ShapeIndex index;
  for (const absl::string_view field :
       absl::StrSplit(name.substr(open + 1, name.size() - open - 2), ',',
                      absl::SkipEmpty())) {
    int64_t number = 0;
    if (!absl::SimpleAtoi(field, &number)) return {};
    index.push_back(number);
  }
  name = name.substr(0, open);
  return index;
}

absl::StatusOr<io::Entry> FindEntryOrMember(absl::string_view name,
                                            io::Archive& archive) {
  absl::StatusOr<io::Entry> entry = archive.Find(name);
  if (entry.ok()) return entry;
  const std::optional<ShapeIndex> index = ConsumeShapeIndex(name);
  if (!index) return entry;
  const bool is_only_entry = name.empty() && archive.entries.size() == 1;
  TF_ASSIGN_OR_RETURN(const io::Entry tuple,
                      is_only_entry ? archive.entries[0] : archive.Find(name));
  if (index->empty()) return tuple;
  archive.left_out = "the other members of the tuple";
  entry = tuple.Member(*index);
  if (!absl::IsNotFound(entry.status())) return entry;
  return WithContext(archive.Describe(tuple), entry.status());
}

absl::Status Pick(absl::string_view name, io::Archive& archive) {
  TF_ASSIGN_OR_RETURN(io::Entry entry, FindEntryOrMember(name, archive));
  if (archive.entries.size() + archive.extras.size() > 1) {
    archive.left_out = "all but " + Quoted(entry.name());
  }
  archive.entries = {std::move(entry)};
  archive.extras.clear();
  archive.is_picked = true;
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<io::Archive> OpenWithUse(absl::string_view location,
                                        const io::ReadOptions& options,
                                        OptionUse& use) {
  const auto [given, name] = ParseLocation(location);
  const std::string path = FindFile(given).value_or(given);
  Reading reading(options);
  reading.wanted = name;
  std::error_code ignored;
  TF_ASSIGN_OR_RETURN(io::Archive archive,
                      path != "-" && fs::is_directory(path, ignored)
                          ? OpenFolder(path, reading)
                          : OpenOneFile(path, reading));
  archive.origin = reading.origin;
  if (reading.wanted) TF_RETURN_IF_ERROR(Pick(*reading.wanted, archive));
  use = ApplyReadOptions(reading, archive);
  return archive;
}

}  // namespace internal

namespace io {

absl::StatusOr<Archive> Open(absl::string_view location,
                             const ReadOptions& options) {
  internal::OptionUse use;
  absl::StatusOr<Archive> archive =
      internal::OpenWithUse(location, options, use);
  for (const auto& [option, status] : use) TF_RETURN_IF_ERROR(status);
  return archive;
}

absl::StatusOr<Entry> OpenEntry(absl::string_view location,
                                const ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(Archive archive, Open(location, options));
  return std::move(archive).OnlyEntry();
}

absl::StatusOr<Literal> Load(absl::string_view location,
                             const ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(Entry entry, OpenEntry(location, options));
  return std::move(entry).Read();
}

}  // namespace io
}  // namespace xla
