// Open, OpenEntry and Load.

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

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
using internal::Source;

struct OpenFile {
  const Format* format;
  Archive archive;
};

// The bytes at `path`. `format` is null if it is not known yet.
absl::StatusOr<Source> ReadSource(const std::string& path, const Format* format,
                                  const ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(const InputFile file,
                      InputFile::Open(path, options.map_file));
  const bool named_gzip = absl::EndsWithIgnoreCase(path, ".gz");
  if (named_gzip && (file.bytes() == "\x1f" || file.bytes() == "\x1f\x8b")) {
    // The start of gzip's magic would pass for raw elements.
    return absl::DataLossError(file.name() + ": the file is cut short");
  }
  const bool trust_magic =
      format == nullptr || !format->is_headerless || named_gzip;
  if (!trust_magic || !internal::IsGzip(file.bytes())) {
    return Source{path, file};
  }
  TF_ASSIGN_OR_RETURN(const InputFile unzipped,
                      internal::Gunzip(file, options.max_expansion_bytes));
  return Source{
      path, unzipped,
      std::max<int64_t>(unzipped.bytes().size() / file.bytes().size(), 1)};
}

absl::StatusOr<OpenFile> OpenSource(const Source& source, const Format& format,
                                    const ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(Archive archive, format.open(source, options));
  archive.name = source.file.name();
  archive.format = std::string(format.name);
  return OpenFile{&format, std::move(archive)};
}

absl::StatusOr<OpenFile> OpenOneFile(const std::string& path,
                                     const ReadOptions& options) {
  const Format* format = internal::FormatOfPath(path);
  // A name that no format claims may still be a known file, whatever `shape`.
  const bool may_sniff =
      options.format.empty() && (format == nullptr || !format->is_headerless);
  if (!options.format.empty()) {
    TF_ASSIGN_OR_RETURN(format, internal::FormatNamed(options.format));
  } else if (format == nullptr && options.shape) {
    format = *internal::FormatNamed("raw");
  }
  TF_ASSIGN_OR_RETURN(const Source source, ReadSource(path, format, options));
  if (may_sniff) {
    if (const Format* sniffed = internal::FormatOfBytes(source.file.bytes())) {
      format = sniffed;
    }
  }
  return OpenSource(source, format != nullptr ? *format : internal::kTextFormat,
                    options);
}

// The files of `format` in `folder` as one source, or nothing if it has none.
absl::StatusOr<std::optional<Source>> ReadFolder(const std::string& folder,
                                                 const Format& format,
                                                 const ReadOptions& options) {
  std::optional<Source> all;
  for (const std::string& path : format.files_in(folder)) {
    TF_ASSIGN_OR_RETURN(Source source, ReadSource(path, &format, options));
    if (format.is_stray != nullptr && format.is_stray(source)) {
      internal::Warn(options.on_warning,
                     absl::StrCat(source.file.name(), ": not a file of ",
                                  format.name, "; it is left out"));
    } else if (all) {
      all->later_files.push_back(std::move(source.file));
    } else {
      all = std::move(source);
    }
  }
  return all;
}

// Of several formats with files in `folder`, the last in the table wins, unless
// the options name one.
absl::StatusOr<OpenFile> OpenFolder(const std::string& folder,
                                    const ReadOptions& options) {
  const absl::Span<const Format* const> formats = internal::AllFormats();
  for (auto next = formats.rbegin(); next != formats.rend(); ++next) {
    const Format& format = **next;
    const bool is_wanted = options.format.empty() ||
                           absl::EqualsIgnoreCase(options.format, format.name);
    if (!is_wanted || format.files_in == nullptr) continue;
    TF_ASSIGN_OR_RETURN(const std::optional<Source> source,
                        ReadFolder(folder, format, options));
    if (!source) continue;
    TF_ASSIGN_OR_RETURN(OpenFile opened, OpenSource(*source, format, options));
    if (!source->later_files.empty()) {
      opened.archive.name = internal::Printable(folder);
    }
    return opened;
  }
  return absl::FailedPreconditionError(absl::StrCat(
      internal::Printable(folder), ": a folder, without ",
      options.format.empty() ? "event files or a list of checkpoints"
                             : "anything that --from can open as one",
      "; name a file in it"));
}

absl::StatusOr<OpenFile> OpenPath(const std::string& path,
                                  const ReadOptions& options) {
  std::error_code ignored;
  return path != "-" && std::filesystem::is_directory(path, ignored)
             ? OpenFolder(path, options)
             : OpenOneFile(path, options);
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
