#include "xla/io/internal/folder.h"

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/foreign_files.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/identify.h"
#include "xla/io/internal/natural_order.h"
#include "xla/io/internal/other_files.h"
#include "xla/tensorboard/internal/formats.h"
#include "xla/tensorflow/internal/checkpoint_list.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;

// The set of that format in `folder`, if there is one.
absl::StatusOr<std::optional<io::Archive>> OpenSet(const Format& format,
                                                   const std::string& folder,
                                                   Reading& reading) {
  const std::string& named = reading.options.format;
  if (format.files == nullptr ||
      (!named.empty() && !absl::EqualsIgnoreCase(named, format.name))) {
    return std::nullopt;
  }
  const std::vector<std::string> files = format.files->Find(folder);
  if (files.empty()) return std::nullopt;
  return format.files->Open(folder, files, reading);
}

// An ending starts with a letter, so "step.10" has none.
std::string WithoutEnding(std::string path) {
  static const LazyRE2 kEnding = {
      R"((?i)([^/])(\.safetensors\.index[^/]*|\.[a-z][^./]*(\.gz)?)$)",
      RE2::Latin1};
  RE2::Replace(&path, *kEnding, "\\1");
  return path;
}

std::string Joined(absl::string_view prefix, absl::string_view name) {
  return absl::StrCat(prefix, name.empty() ? "" : "/", name);
}

// Whether `name` is `prefix`, or an entry or a tuple's member under it.
bool IsUnder(absl::string_view name, absl::string_view prefix) {
  return absl::ConsumePrefix(&name, prefix) &&
         (name.empty() || name[0] == '/' || name[0] == '{');
}

// A file, or the event files of a folder below.
struct Member {
  std::string path;
  std::string relative;
  std::string stem;
  const Format* by_name = nullptr;
  bool is_log = false;
  bool keeps_ending = false;
  std::optional<io::Archive> archive = {};

  const std::string& prefix() const { return keeps_ending ? relative : stem; }
};

class FolderReader {
 public:
  FolderReader(std::string folder, Reading& reading)
      : folder_(std::move(folder)), reading_(reading) {}

  absl::StatusOr<io::Archive> Read() && {
    if (!reading_.options.format.empty()) {
      TF_ASSIGN_OR_RETURN(named_, FormatNamed(reading_.options.format));
    }
    const std::vector<std::string> files = FilesBelow(folder_, reading_);
    ListMembers(files);
    if (reading_.wanted) KeepWanted(*reading_.wanted);
    // An index or a model goes before the files that hold its data.
    for (const bool is_first : {true, false}) {
      for (Member& member : members_) {
        if (GoesFirst(member) == is_first) Open(member);
      }
    }
    AvoidClashes();
    io::Archive archive = Gather();
    if (archive.entries.empty() && archive.extras.empty()) return Nothing();
    if (!reading_.wanted) {
      for (const std::string& path : files) {
        if (others_.count(path) != 0 || !reading_.origin->HasPath(path)) {
          archive.extras.push_back(OtherFileEntry(folder_, path));
        }
      }
    }
    // No archive of the folder may replace one of its files.
    for (const std::string& path : files) {
      if (!reading_.wanted || reading_.origin->HasPath(path)) {
        reading_.origin->AddOtherFile(path);
      }
    }
    return archive;
  }

 private:
  // Hidden files are those of other programs, such as .git or ._x.npy.
  void ListMembers(const std::vector<std::string>& files) {
    std::set<std::string> logs;
    std::map<std::tuple<std::string, std::string>, Member> sorted;
    for (const std::string& path : files) {
      const std::string relative = fs::path(path).lexically_relative(folder_);
      if (absl::StrContains("/" + relative, "/.")) continue;
      Member member = {path, relative, WithoutEnding(relative),
                       FormatOfPath(path)};
      if (member.by_name == &kEventsFormat) {
        const std::string log = fs::path(relative).parent_path();
        if (log.empty() || !logs.insert(log).second) continue;
        member = {fs::path(path).parent_path(), log, log, &kEventsFormat,
                  /*is_log=*/true};
      }
      sorted.emplace(std::tuple(NaturalKey(member.stem), member.relative),
                     member);
    }
    for (auto& [key, member] : sorted) members_.push_back(std::move(member));
  }

  // If nothing can have that name, all stays, for the error to list.
  void KeepWanted(const std::string& wanted) {
    std::vector<Member> kept;
    for (Member member : members_) {
      member.keeps_ending = IsUnder(wanted, member.relative);
      if (member.keeps_ending || IsUnder(wanted, member.stem)) {
        kept.push_back(std::move(member));
      }
    }
    is_narrowed_ = !kept.empty();
    if (is_narrowed_) members_ = std::move(kept);
  }

  static bool GoesFirst(const Member& member) {
    return member.by_name != nullptr && member.by_name->names_other_files;
  }

  // Whether the member is worth opening.
  bool MayHoldArrays(const Member& member) const {
    const Format* format = member.by_name;
    // A list only repeats a checkpoint, and any archive may be gzipped.
    if (format == nullptr) {
      return !IsCheckpointList(member.path) &&
             !absl::EndsWithIgnoreCase(member.path, ".gz");
    }
    return named_ == nullptr || format == named_ || HasCommonEnding(*format);
  }

  void Open(Member& member) {
    if (reading_.origin->HasPath(member.path) || !MayHoldArrays(member)) return;
    Reading own = reading_;
    own.used.clear();
    own.wanted.reset();
    absl::StatusOr<std::optional<io::Archive>> archive =
        member.is_log ? OpenLog(member, own) : OpenFile(member, own);
    if (!archive.ok()) {
      member.archive = ArchiveOf(io::Entry::Unreadable("", archive.status()));
    } else if (archive->has_value()) {
      member.archive = *std::move(archive);
      reading_.used.insert(own.used.begin(), own.used.end());
    } else {
      others_.insert(member.path);
    }
  }

  // A bare tag stands for its last step here too.
  absl::StatusOr<std::optional<io::Archive>> OpenLog(const Member& member,
                                                     Reading& own) {
    const bool is_picked = is_narrowed_ && members_.size() == 1 &&
                           reading_.wanted->size() > member.stem.size() + 1;
    if (is_picked) own.wanted = reading_.wanted->substr(member.stem.size() + 1);
    auto log = OpenSet(kEventsFormat, member.path, own);
    if (is_picked) {
      reading_.wanted = Joined(member.stem, log.ok() ? *own.wanted : "");
    }
    return log;
  }

  // Nothing for a file of another kind; an error for a damaged one.
  absl::StatusOr<std::optional<io::Archive>> OpenFile(const Member& member,
                                                      Reading& own) {
    const bool is_named =
        member.by_name != nullptr && !HasCommonEnding(*member.by_name);
    // Opening a pipe would wait for ever.
    if (!FileVersion::Of(member.path)) {
      if (!is_named) return std::nullopt;
      return absl::FailedPreconditionError(
          Printable(member.path) +
          ": not a regular file, or a link that leads nowhere");
    }
    TF_ASSIGN_OR_RETURN(const Identified file, Identify(member.path, own));
    absl::StatusOr<io::Archive> archive = OpenIdentified(file, own);
    if (archive.ok()) return *std::move(archive);
    if (is_named || file.evidence == Evidence::kContents ||
        (file.format == &kTextFormat && HasTextHeader(file.source.file)) ||
        (named_ != nullptr && IsBinary(file.source.file))) {
      return ExplainRefusal(file, archive.status());
    }
    if (!first_refusal_ ||
        (!is_refusal_binary_ && IsBinary(file.source.file))) {
      is_refusal_binary_ = IsBinary(file.source.file);
      first_refusal_ = ExplainRefusal(file, archive.status());
    }
    return std::nullopt;
  }

  // Files that would give the same name keep their endings. Should that make
  // another pair the same, all do.
  void AvoidClashes() {
    for (const bool is_last : {false, true}) {
      std::map<std::string, Member*> owners;
      std::set<Member*> clashing;
      for (Member& member : members_) {
        if (!member.archive) continue;
        for (const std::string& name : NamesOf(member)) {
          Member* owner = owners.try_emplace(name, &member).first->second;
          if (owner != &member) clashing.insert({owner, &member});
        }
      }
      if (clashing.empty()) return;
      for (Member& member : members_) {
        member.keeps_ending |= is_last || clashing.count(&member) != 0;
      }
    }
  }

  // Those of its entries, and then those of its extras.
  static std::vector<std::string> NamesOf(const Member& member) {
    std::vector<std::string> names;
    for (const io::Entry& entry : member.archive->entries) {
      names.push_back(Joined(member.prefix(), entry.name()));
    }
    for (const io::Entry& extra : member.archive->extras) {
      names.push_back(absl::StrCat("(", member.prefix(), "/",
                                   absl::StripPrefix(extra.name(), "(")));
    }
    return names;
  }

  io::Archive Gather() {
    io::Archive all;
    all.name = Printable(folder_);
    all.format = std::string(kFolderFormatName);
    for (Member& member : members_) {
      if (!member.archive) continue;
      io::Archive& own = *member.archive;
      std::vector<std::string> names = NamesOf(member);
      // A file of arrays that has none must still be seen.
      if (names.empty()) others_.insert(member.path);
      auto name = names.begin();
      for (const auto list : {&io::Archive::entries, &io::Archive::extras}) {
        for (io::Entry& entry : own.*list) {
          entry.set_name(std::move(*name++));
          (all.*list).push_back(std::move(entry));
        }
      }
      for (auto& [key, value] : own.metadata) {
        all.metadata[Joined(member.prefix(), key)] = std::move(value);
      }
    }
    return all;
  }

  absl::Status Nothing() const {
    if (is_narrowed_ && first_refusal_) return *first_refusal_;
    const std::string nothing = absl::StrCat(
        Printable(folder_), ": a folder, without any file of ",
        named_ == nullptr ? "arrays"
                          : absl::StrCat("the format ", named_->name),
        is_narrowed_ ? " under that name" : "");
    return first_refusal_ ? WithContext(nothing, *first_refusal_)
                          : absl::FailedPreconditionError(nothing);
  }

  const std::string folder_;
  Reading& reading_;
  const Format* named_ = nullptr;
  std::vector<Member> members_;
  bool is_narrowed_ = false;      // To the members that may have `wanted`.
  std::set<std::string> others_;  // Opened, but without entries.
  // Why the first of those has none. A binary file is likelier to be meant.
  std::optional<absl::Status> first_refusal_;
  bool is_refusal_binary_ = false;
};

}  // namespace

// Of several formats with a set in the folder, the last in the table wins.
absl::StatusOr<io::Archive> OpenFolder(const std::string& folder,
                                       Reading& reading) {
  const absl::Span<const Format* const> formats = AllFormats();
  for (auto format = formats.rbegin(); format != formats.rend(); ++format) {
    TF_ASSIGN_OR_RETURN(std::optional<io::Archive> set,
                        OpenSet(**format, folder, reading));
    if (!set) continue;
    set->format = std::string((*format)->name);
    if (!reading.wanted) AddOtherFiles(folder, reading, *set);
    return *std::move(set);
  }
  // An index spells the paths of its files with a single slash.
  const size_t last = folder.find_last_not_of('/');
  return FolderReader(
             last == std::string::npos ? "/" : folder.substr(0, last + 1),
             reading)
      .Read();
}

}  // namespace xla::internal
