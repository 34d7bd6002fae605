// Save: finds the format, checks that the entries fit it, and writes them.

#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/location.h"
#include "xla/io/io.h"

namespace xla::io {
namespace {

using internal::Format;

constexpr size_t kFormatsSuggested = 3;

// What a format calls a value that came without a name, as NumPy does.
constexpr char kDefaultName[] = "arr_0";

bool AsksForNames(const WriteOptions& options) {
  const absl::StatusOr<const Format*> format =
      internal::FormatNamed(options.format);
  return format.ok() && ((*format)->holds & internal::kManyEntries) != 0;
}

// False for an empty file, as mktemp leaves one, and for a pipe or a device,
// whose reading might never end.
bool HasContents(const std::string& path) {
  struct stat facts = {};
  return path != "-" && stat(path.c_str(), &facts) == 0 &&
         S_ISREG(facts.st_mode) && facts.st_size > 0;
}

// The format of the set of files that `path` stands for, or null. A name is not
// enough: the "x.index" of another program must not be replaced by saving "x".
const Format* FormatOfFileSet(const std::string& path) {
  const std::string main_file = internal::FindFile(path).value_or(path);
  if (main_file == path || !HasContents(main_file)) return nullptr;
  const auto file = internal::InputFile::Open(main_file);
  const Format* format = internal::FormatOfPath(main_file);
  return file.ok() && internal::FormatOfBytes(file->bytes()) == format
             ? format
             : nullptr;
}

absl::StatusOr<const Format*> ChooseFormat(const std::string& path,
                                           const WriteOptions& options) {
  if (!options.format.empty()) return internal::FormatNamed(options.format);
  if (path == "-") return &internal::kTextFormat;
  if (const Format* format = FormatOfFileSet(path)) return format;
  if (const Format* format = internal::FormatOfPath(path)) return format;
  return absl::InvalidArgumentError(
      absl::StrCat("the name does not tell a format; name one with --to: ",
                   absl::StrJoin(FormatNames(), ", ")));
}

// What `format` lacks for `entries`, or "" if it can hold them all.
std::string Misfit(const Format& format, absl::Span<const Entry> entries) {
  if (format.write == nullptr && format.write_files == nullptr) {
    return "can only be read";
  }
  if (entries.size() != 1 && (format.holds & internal::kManyEntries) == 0) {
    return absl::StrCat("holds one value, not ", entries.size(),
                        "; pick one with FILE:NAME");
  }
  for (const Entry& entry : entries) {
    const Shape& shape = *entry.shape();
    const std::string whose =
        entry.name().empty() ? "" : " in " + internal::Quoted(entry.name());
    if (!shape.IsArray() && (format.holds & internal::kTuples) == 0) {
      return absl::StrCat(
          "holds arrays, not ", internal::Abbreviated(shape.ToString()), whose,
          shape.IsTuple() ? "; pick a member, as in FILE:{0}" : "");
    }
    if (shape.IsArray() && format.has_type != nullptr &&
        !format.has_type(shape.element_type())) {
      return absl::StrCat(
          "cannot hold the ",
          primitive_util::LowercasePrimitiveTypeName(shape.element_type()),
          whose, "; convert it with --type");
    }
  }
  return "";
}

absl::Status CheckFit(const Format& format, absl::Span<const Entry> entries) {
  const std::string misfit = Misfit(format, entries);
  if (misfit.empty()) return absl::OkStatus();
  std::vector<absl::string_view> others;
  for (const Format* other : internal::AllFormats()) {
    if (others.size() < kFormatsSuggested && Misfit(*other, entries).empty()) {
      others.push_back(other->name);
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the format ", format.name, " ", misfit,
                   others.empty() ? "" : ", or use a format that can: ",
                   absl::StrJoin(others, ", ")));
}

absl::Status CheckNames(absl::Span<const Entry> entries) {
  std::set<absl::string_view> names;
  for (const Entry& entry : entries) {
    if (!names.insert(entry.name()).second) {
      return absl::InvalidArgumentError("two entries are named " +
                                        internal::Quoted(entry.name()));
    }
  }
  return absl::OkStatus();
}

// The file at `path`, if there is one, with `added`'s one entry as `name`.
absl::StatusOr<Archive> Merge(Archive added, const std::string& name,
                              const std::string& path, const Format& format,
                              const WriteOptions& options) {
  if ((format.holds & internal::kManyEntries) == 0 ||
      added.entries.size() != 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        internal::Printable(path), ": cannot write the entry ",
        internal::Quoted(name), ": ",
        added.entries.size() != 1
            ? absl::StrCat("there are ", added.entries.size(), " to write")
            : absl::StrCat("the format ", format.name, " has no names")));
  }
  Entry& entry = added.entries.front();
  entry.set_name(name);
  added.compressed = false;  // That was true of the file that it came from.
  const bool is_set = format.main_file != nullptr;
  if (!HasContents(is_set ? internal::FindFile(path).value_or(path) : path))
    return added;

  ReadOptions read;
  read.format = std::string(format.name);
  read.on_warning = options.on_warning;
  TF_ASSIGN_OR_RETURN(Archive archive, Open(path, read));
  const auto old = absl::c_find_if(
      archive.entries, [&](const Entry& e) { return e.name() == name; });
  if (old == archive.entries.end()) {
    archive.entries.push_back(std::move(entry));
  } else {
    *old = std::move(entry);
  }
  return archive;
}

// Cuts dynamic arrays to their sizes, for a format that has no bounds.
absl::Status MakeStatic(Archive& archive, const std::string& file_name,
                        const WriteOptions& options) {
  for (Entry& entry : archive.entries) {
    if (entry.shape()->is_static()) continue;
    TF_ASSIGN_OR_RETURN(const auto values, entry.View());
    Entry cut(entry.name(), values->ToStatic());
    internal::Warn(
        options.on_warning,
        absl::StrCat(file_name, ": the format has no dynamic sizes, so ",
                     entry.shape()->ToString(), " is written as ",
                     cut.shape()->ToString()));
    cut.metadata() = entry.metadata();
    entry = std::move(cut);
  }
  return absl::OkStatus();
}

bool KeepsLayout(const Format& format, const Shape& shape) {
  if ((format.holds & internal::kAnyLayout) != 0 || !shape.has_layout()) {
    return true;
  }
  return LayoutUtil::IsMonotonicWithDim0Major(shape.layout()) ||
         ((format.holds & internal::kColumnMajor) != 0 &&
          LayoutUtil::IsMonotonicWithDim0Minor(shape.layout()));
}

}  // namespace

absl::Status Save(const LiteralBase& literal, absl::string_view location,
                  const WriteOptions& options) {
  return Save(internal::ArchiveOf(Entry::Borrow("", literal)), location,
              options);
}

absl::Status Save(const Archive& archive, absl::string_view location,
                  const WriteOptions& options) {
  const auto [path, name] =
      internal::ParseLocation(location, AsksForNames(options));
  const std::string file_name =
      path == "-" ? "<stdout>" : internal::Printable(path);
  const absl::StatusOr<const Format*> chosen = ChooseFormat(path, options);
  TF_RETURN_IF_ERROR(internal::WithContext(file_name, chosen.status()));
  const Format& format = **chosen;

  Archive whole = archive;
  WriteOptions writing = options;
  if (name) {
    TF_ASSIGN_OR_RETURN(whole, Merge(archive, *name, path, format, options));
    writing.compress |= whole.compressed;
  } else if ((format.holds & internal::kManyEntries) != 0 &&
             whole.entries.size() == 1 && whole.entries[0].name().empty()) {
    whole.entries[0].set_name(kDefaultName);
  }
  for (const Entry& entry : whole.entries) {
    TF_RETURN_IF_ERROR(entry.shape().status());
    if (options.expect_layouts && !KeepsLayout(format, *entry.shape())) {
      internal::Warn(
          options.on_warning,
          absl::StrCat(
              file_name, ": the format ", format.name,
              " does not keep the layout ", entry.shape()->layout().ToString(),
              ", so the values are written row-major; proto keeps it"));
    }
  }
  TF_RETURN_IF_ERROR(
      internal::WithContext(file_name, CheckFit(format, whole.entries)));
  TF_RETURN_IF_ERROR(
      internal::WithContext(file_name, CheckNames(whole.entries)));
  if ((format.holds & internal::kDynamicSizes) == 0) {
    TF_RETURN_IF_ERROR(MakeStatic(whole, file_name, options));
  }

  if (format.write_files != nullptr) {
    return format.write_files(whole, path, writing);
  }
  TF_ASSIGN_OR_RETURN(auto file, internal::OutputFile::Create(path));
  TF_RETURN_IF_ERROR(format.write(whole, file, writing));
  return file.Commit();
}

}  // namespace xla::io
