// Save: finds the format, makes sure that nothing is lost, and writes.

#include "xla/io/internal/save.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "xla/base/gzip.h"
#include "xla/base/message.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/fit.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/location.h"
#include "xla/io/internal/tuple_members.h"
#include "xla/io/io.h"
#include "xla/literal/literal_errors.h"

namespace xla {
namespace internal {
namespace {

bool AsksForNames(const io::WriteOptions& options) {
  const absl::StatusOr<const Format*> format = FormatNamed(options.format);
  return format.ok() && (*format)->Has(kManyEntries);
}

// False for an empty file, as mktemp leaves one, and for a pipe or a device,
// whose reading might never end.
bool HasContents(const std::string& path) {
  return path != "-" && FileVersion::Of(path).value_or(FileVersion()).size > 0;
}

bool WritesSet(const Format& format) {
  return format.write == nullptr && format.files != nullptr;
}

// The format of the set of files that `path` stands for, or null. A name is not
// enough: the "x.index" of another program must not be replaced by saving "x".
const Format* FormatOfFileSet(const std::string& path) {
  const std::string main_file = FindFile(path).value_or(path);
  if (main_file == path || !HasContents(main_file)) return nullptr;
  const absl::StatusOr<InputFile> file = InputFile::Open(main_file);
  const Format* format = FormatOfPath(main_file);
  return file.ok() && FormatOfContents(*file) == format ? format : nullptr;
}

absl::StatusOr<const Format*> ChooseFormat(const std::string& path,
                                           const io::WriteOptions& options) {
  if (options.format == kFolderFormatName) {
    return Invalid("a folder is only read; name a file in it");
  }
  if (!options.format.empty()) return FormatNamed(options.format);
  if (path == "-") return &kTextFormat;
  if (const Format* format = FormatOfFileSet(path)) return format;
  if (const Format* format = FormatOfPath(path)) return format;
  return WithRemedy(Remedy::kOutputFormat,
                    Invalid("the name does not tell a format; name one of ",
                            absl::StrJoin(io::FormatNames(), ", ")));
}

// One call of Save.
class Saver {
 public:
  Saver(std::string path, const Format& format, const io::WriteOptions& options)
      : path_(std::move(path)),
        file_name_(path_ == "-" ? "<stdout>" : Printable(path_)),
        format_(format),
        options_(options) {}

  absl::Status Save(const io::Archive& archive,
                    const std::optional<std::string>& name) {
    if (options_.compress && !format_.Has(kCompression)) {
      return WithRemedy(
          Remedy::kCompress,
          Invalid(
              file_name_, ": the format ", format_.name,
              " has no compression; end the name in .gz, and ask for none"));
    }
    const Origin::Relation relation = RelationOf(archive);
    if (!name && relation == Origin::Relation::kOther) {
      return Refuse("it is a file of the input that the output would not hold");
    }
    if (!name && relation == Origin::Relation::kUnrelated) {
      return Write(archive, /*is_rewrite=*/false);
    }
    const FileLock lock = LockForSaving(path_, &format_);
    if (!name) return Rewrite(archive);
    TF_ASSIGN_OR_RETURN(const io::Archive merged, Merge(archive, *name));
    return merged.origin ? Rewrite(merged) : Write(merged, false);
  }

 private:
  // The file that the save replaces, or the main one of several.
  std::string Target() const {
    return WritesSet(format_) ? FindFile(path_).value_or(path_) : path_;
  }

  Origin::Relation RelationOf(const io::Archive& archive) const {
    return archive.origin == nullptr || path_ == "-"
               ? Origin::Relation::kUnrelated
               : archive.origin->RelationTo(Target());
  }

  absl::Status Refuse(absl::string_view cause) const {
    return absl::FailedPreconditionError(
        absl::StrCat(file_name_, ": not rewritten, since ", cause,
                     "; write to another file"));
  }
  absl::Status RefuseToLose(absl::string_view what) const {
    return Refuse(absl::StrCat("it would lose ", what));
  }

  // The file, if there is one, with `added`'s one entry as `name`.
  absl::StatusOr<io::Archive> Merge(const io::Archive& added,
                                    const std::string& name) const {
    if (!format_.Has(kManyEntries) || added.entries.size() != 1) {
      return Invalid(
          file_name_, ": cannot write the entry ", Quoted(name), ": ",
          added.entries.size() != 1
              ? absl::StrCat("there are ", added.entries.size(), " to write")
              : absl::StrCat("the format ", format_.name, " has no names"));
    }
    io::Entry entry = added.entries.front();
    const bool is_own_input = entry.name() == name &&
                              RelationOf(added) != Origin::Relation::kUnrelated;
    entry.set_name(name);
    if (!HasContents(Target())) {
      return io::Archive{.entries = {std::move(entry)},
                         .metadata = added.metadata,
                         .left_out = added.left_out};
    }
    io::ReadOptions read;
    read.format = std::string(format_.name);
    // Those that matter come back as the reason for a refusal.
    read.on_warning = [](const std::string&) {};
    TF_ASSIGN_OR_RETURN(io::Archive archive, io::Open(path_, read));
    std::map<std::string, size_t> places;
    for (size_t i = 0; i < archive.entries.size(); ++i) {
      places.emplace(archive.entries[i].name(), i);
    }
    TF_ASSIGN_OR_RETURN(auto parts, EntriesFor(format_, entry));
    for (io::Entry& part : parts) {
      const auto old = places.find(part.name());
      if (old == places.end()) {
        archive.entries.push_back(std::move(part));
      } else if (is_own_input &&
                 !Replaces(part, archive.entries[old->second])) {
        return RefuseToLose("a part of " + Quoted(name));
      } else {
        archive.entries[old->second] = std::move(part);
      }
    }
    return archive;
  }

  // Whether `entry`, which was made from `old`, has all its elements and bytes.
  static bool Replaces(const io::Entry& entry, const io::Entry& old) {
    if (!entry.shape().ok() || !old.shape().ok()) return true;
    return entry.kind() == old.kind() &&
           ShapeUtil::ElementsInRecursive(*entry.shape()) >=
               ShapeUtil::ElementsInRecursive(*old.shape());
  }

  // Saves an archive over the file that it came from, which is locked.
  absl::Status Rewrite(const io::Archive& archive) {
    if (!archive.left_out.empty()) return RefuseToLose(archive.left_out);
    if (archive.entries.size() > 1 && !format_.Has(kManyEntries)) {
      return RefuseToLose("all entries but one");
    }
    if (RelationOf(archive) == Origin::Relation::kChanged) {
      return Refuse("it has changed since it was read");
    }
    const absl::StatusOr<const Format*> old = FormatNamed(archive.format);
    if (old.ok() && (*old)->title_to_keep != nullptr) {
      TF_ASSIGN_OR_RETURN(const Source source,
                          Reading({}).OpenSource(Target()));
      absl::StatusOr<std::string> title = (*old)->title_to_keep(source.file);
      if (absl::IsFailedPrecondition(title.status())) {
        return RefuseToLose(title.status().message());
      }
      TF_ASSIGN_OR_RETURN(title_, std::move(title));
      if (!title_.empty() && *old != &format_) return RefuseToLose("its title");
    }
    options_.compress |= archive.compressed && format_.Has(kCompression);
    TF_RETURN_IF_ERROR(Write(archive, /*is_rewrite=*/true));
    archive.origin->SetFile(Target(), FileVersion::Of(Target()));
    return absl::OkStatus();
  }

  absl::Status Write(io::Archive archive, bool is_rewrite) const {
    // Warnings wait for the end, so that a failure gives its error alone.
    std::vector<std::string> warnings;
    std::vector<std::string> losses;
    const auto add_to = [](std::vector<std::string>& list) -> WarningCallback {
      return [&list](const std::string& message) { list.push_back(message); };
    };
    io::WriteOptions options = options_;
    // Whatever another format warns of, the old file had.
    options.on_warning = add_to(
        is_rewrite && archive.format != format_.name ? losses : warnings);
    const std::shared_ptr<Origin> origin = archive.origin;
    const auto may_commit = [&] {
      std::string loss = is_rewrite ? origin->doubt() : "";
      if (!losses.empty()) loss = losses.front();
      if (loss.empty()) return absl::OkStatus();
      return Refuse(absl::StrCat("data would be lost (",
                                 absl::StripPrefix(loss, file_name_ + ": "),
                                 ")"));
    };
    // Whoever asks to see one value does not expect the metadata with it.
    if (path_ == "-" && !format_.Has(kManyEntries)) archive.metadata.clear();
    TF_ASSIGN_OR_RETURN(
        archive, FitToFormat(std::move(archive), format_, file_name_, options,
                             is_rewrite ? add_to(losses) : nullptr));
    TF_RETURN_IF_ERROR(may_commit());
    TF_RETURN_IF_ERROR(
        WritesSet(format_)
            ? format_.files->Write(archive, path_, options, may_commit)
            : WriteFile(archive, options, may_commit));
    for (const std::string& warning : warnings)
      Warn(options_.on_warning, warning);
    return absl::OkStatus();
  }

  absl::Status WriteFile(const io::Archive& archive,
                         const io::WriteOptions& options,
                         absl::FunctionRef<absl::Status()> may_commit) const {
    TF_ASSIGN_OR_RETURN(OutputFile file,
                        internal::CreateCompressedByName(path_));
    TF_RETURN_IF_ERROR(file.Write(title_));
    TF_RETURN_IF_ERROR(format_.write(archive, file, options));
    TF_RETURN_IF_ERROR(may_commit());
    return file.Commit();
  }

  const std::string path_;
  const std::string file_name_;
  const Format& format_;
  io::WriteOptions options_;
  std::string title_;
};

}  // namespace

FileLock LockForSaving(const std::string& path, const Format* format) {
  if (format == nullptr) format = ChooseFormat(path, {}).value_or(&kTextFormat);
  return WritesSet(*format) ? FileLock::ForFolderOf(path)
                            : FileLock::ForFile(path);
}

}  // namespace internal

absl::Status io::Save(const LiteralBase& literal, absl::string_view location,
                      const WriteOptions& options) {
  return Save(internal::ArchiveOf(Entry::Borrow("", literal)), location,
              options);
}

absl::Status io::Save(const Archive& archive, absl::string_view location,
                      const WriteOptions& options) {
  const auto [path, name] =
      internal::ParseLocation(location, internal::AsksForNames(options));
  auto format = internal::ChooseFormat(path, options);
  // A file that is rewritten keeps its format, whatever its name suggests.
  if (options.format.empty() && archive.origin && path != "-" &&
      archive.origin->HasPath(path) &&
      internal::FormatNamed(archive.format).ok()) {
    format = internal::FormatNamed(archive.format);
  }
  TF_RETURN_IF_ERROR(
      internal::WithContext(internal::Printable(path), format.status()));
  return internal::Saver(path, **format, options).Save(archive, name);
}

}  // namespace xla
