// Open, OpenEntry and Load.

#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/base/gzip.h"
#include "xla/base/message.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/location.h"
#include "xla/io/io.h"

namespace xla::io {
namespace {

using internal::Format;
using internal::InputFile;

struct OpenFile {
  const Format* format;
  Archive archive;
};

absl::StatusOr<OpenFile> OpenPath(const std::string& path,
                                  const ReadOptions& options) {
  const Format* format = internal::FormatOfPath(path);
  if (!options.format.empty()) {
    TF_ASSIGN_OR_RETURN(format, internal::FormatNamed(options.format));
  } else if (format == nullptr && options.shape) {
    format = *internal::FormatNamed("raw");
  }
  const bool trust_magic = format == nullptr || !format->is_headerless;

  TF_ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path, options.map_file));
  if (internal::IsGzip(file.bytes()) &&
      (trust_magic || absl::EndsWithIgnoreCase(path, ".gz"))) {
    TF_ASSIGN_OR_RETURN(file,
                        internal::Gunzip(file, options.max_expansion_bytes));
  }
  // A name that no format claims may still be a known file, whatever `shape`.
  if (options.format.empty() &&
      (trust_magic || internal::FormatOfPath(path) == nullptr)) {
    if (const Format* sniffed = internal::FormatOfBytes(file.bytes())) {
      format = sniffed;
    }
  }
  if (format == nullptr) format = &internal::kTextFormat;

  TF_ASSIGN_OR_RETURN(Archive archive, format->open({path, file}, options));
  archive.name = file.name();
  archive.format = std::string(format->name);
  return OpenFile{format, std::move(archive)};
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

absl::StatusOr<Entry> Pick(const OpenFile& file, absl::string_view name) {
  const Archive& archive = file.archive;
  absl::StatusOr<Entry> entry = archive.Find(name);
  if (entry.ok()) return entry;
  if (file.format->find_alias != nullptr) {
    if (auto alias = file.format->find_alias(archive, name)) return *alias;
  }
  const std::optional<ShapeIndex> index = ConsumeShapeIndex(name);
  if (!index) return entry;
  const bool is_only_entry = name.empty() && archive.entries.size() == 1;
  TF_ASSIGN_OR_RETURN(const Entry tuple,
                      is_only_entry ? archive.entries[0] : archive.Find(name));
  if (index->empty()) return tuple;
  entry = tuple.Member(*index);
  if (!absl::IsNotFound(entry.status())) return entry;
  return internal::WithContext(archive.Describe(tuple), entry.status());
}

}  // namespace

absl::StatusOr<Archive> Open(absl::string_view location,
                             const ReadOptions& options) {
  const auto [path, name] = internal::ParseLocation(location);
  TF_ASSIGN_OR_RETURN(
      OpenFile file,
      OpenPath(internal::FindFile(path).value_or(path), options));
  if (name) {
    TF_ASSIGN_OR_RETURN(Entry entry, Pick(file, *name));
    file.archive.entries = {std::move(entry)};
  }
  return std::move(file.archive);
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

}  // namespace xla::io
