#include "xla/testing/internal/golden_update.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "xla/base/descriptor.h"
#include "xla/base/message.h"
#include "xla/diff/diff.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/location.h"
#include "xla/io/internal/open.h"
#include "xla/io/internal/save.h"
#include "xla/io/io.h"
#include "xla/testing/internal/runfiles.h"
#include "xla/testing/internal/settled_entries.h"

namespace xla::internal {
namespace {

// Changes the entries of a golden file in memory.
class Updater {
 public:
  Updater(const diff::Tolerance& tolerance, const SettledEntries& settled,
          io::Archive& golden)
      : options_(OptionsOfMatcher(tolerance)),
        settled_(settled),
        may_add_(!settled.AreNamesSettled(golden)),
        golden_(golden) {
    options_.find_causes = false;
    for (const io::Entry& entry : golden.entries) {
      places_.emplace(entry.name(), places_.size());
    }
  }

  int64_t changes() const { return changes_; }

  // Puts `entry` in as `name`, unless what is there matches it.
  absl::Status Put(const std::string& name, io::Entry entry) {
    entry.set_name(name);
    const auto place = places_.find(name);
    if (place == places_.end()) {
      if (!may_add_) return Conflict(entry);
      golden_.entries.push_back(std::move(entry));
      ++changes_;
      return absl::OkStatus();
    }
    io::Entry& old = golden_.entries[place->second];
    TF_ASSIGN_OR_RETURN(
        const diff::Report report,
        diff::Compare(ArchiveOf(old), ArchiveOf(entry), options_));
    if (report.equal()) return absl::OkStatus();
    if (settled_.IsSettled(old)) return Conflict(old);
    ++changes_;
    if (entry.stored() == nullptr) {
      // Bytes that follow an array are not the value's to replace.
      if (old.stored() && old.stored()->surplus &&
          !old.stored()->surplus->shape().ok()) {
        golden_.left_out = "the bytes after an array";
      }
      TF_ASSIGN_OR_RETURN(const auto expected, ValuesOf(old));
      TF_ASSIGN_OR_RETURN(const auto actual, ValuesOf(entry));
      TF_ASSIGN_OR_RETURN(Literal merged, Merge(*expected, *actual));
      entry = io::Entry(name, std::move(merged));
      entry.metadata() = old.metadata();
    }
    old = std::move(entry);
    return absl::OkStatus();
  }

  // Makes the entries those of `actual`. What is no array is never removed,
  // since no test could bring it back.
  absl::Status PutAll(const io::Archive& actual) {
    std::set<absl::string_view> names;
    for (const io::Entry& entry : actual.entries) {
      names.insert(entry.name());
      TF_RETURN_IF_ERROR(Put(entry.name(), entry));
    }
    std::vector<io::Entry>& entries = golden_.entries;
    const auto gone =
        absl::c_stable_partition(entries, [&](const io::Entry& entry) {
          return names.count(entry.name()) != 0 || !entry.shape().ok();
        });
    for (auto entry = gone; entry != entries.end(); ++entry, ++changes_) {
      if (settled_.IsSettled(*entry)) return Conflict(*entry);
    }
    entries.erase(gone, entries.end());
    if (!actual.extras.empty()) golden_.extras = actual.extras;
    return absl::OkStatus();
  }

 private:
  absl::Status Conflict(const io::Entry& entry) const {
    return absl::FailedPreconditionError(
        golden_.Describe(entry) +
        ": this run has already matched another value with it; give each value "
        "a golden file or an entry of its own");
  }

  // `expected` with its failing members replaced. Each keeps its element type.
  absl::StatusOr<Literal> Merge(const LiteralBase& expected,
                                const LiteralBase& actual) const {
    TF_ASSIGN_OR_RETURN(const diff::Report report,
                        diff::Compare(expected, actual, options_));
    if (report.equal()) return expected.Clone();
    const Shape& shape = expected.shape();
    if (shape.IsArray() && actual.shape().IsArray()) {
      return actual.Convert(shape.element_type());
    }
    if (!shape.IsTuple() || !actual.shape().IsTuple()) return actual.Clone();
    std::vector<Literal> members(ShapeUtil::TupleElementCount(actual.shape()));
    for (int64_t i = 0; i < static_cast<int64_t>(members.size()); ++i) {
      const LiteralSlice member(actual, {i});
      TF_ASSIGN_OR_RETURN(members[i],
                          i < ShapeUtil::TupleElementCount(shape)
                              ? Merge(LiteralSlice(expected, {i}), member)
                              : member.Clone());
    }
    return Literal::MoveIntoTuple(absl::MakeSpan(members));
  }

  diff::Options options_;
  const SettledEntries& settled_;
  const bool may_add_;
  io::Archive& golden_;
  std::map<std::string, size_t> places_;
  int64_t changes_ = 0;
};

// Bazel needs a data file to exist, so a new golden file starts out empty.
absl::StatusOr<io::Archive> OpenIfWritten(const std::string& path,
                                          const io::ReadOptions& options) {
  const std::optional<std::string> file = FindFile(path);
  std::error_code ignored;
  if (!file || std::filesystem::file_size(*file, ignored) == 0) {
    return io::Archive();
  }
  // The options may be meant for one entry alone.
  OptionUse unchecked;
  absl::StatusOr<io::Archive> golden = OpenWithUse(path, options, unchecked);
  // A raw file opens only under a shape of its size, and holds nothing else.
  if (!golden.ok() && options.shape && IsRaw(path, options))
    return io::Archive();
  return golden;
}

// The name under which a single value goes into `golden`, or nothing if
// `actual` stands for the whole file.
absl::StatusOr<std::optional<std::string>> SingleName(
    const Location& location, const io::Archive& actual,
    const io::Archive& golden) {
  const bool is_single = actual.entries.size() == 1;
  if (location.entry) {
    if (is_single && (!absl::EndsWith(*location.entry, "}") ||
                      golden.Find(*location.entry).ok())) {
      return location.entry;
    }
    return absl::InvalidArgumentError(absl::StrCat(
        Printable(location.path), ": cannot update ", Quoted(*location.entry),
        ": ",
        is_single
            ? "match the whole tuple, of which only failing members change"
            : "the value is a whole archive"));
  }
  if (!is_single || golden.entries.empty()) return std::nullopt;
  if (!actual.entries[0].name().empty() && !golden.entries[0].name().empty()) {
    return std::nullopt;
  }
  TF_ASSIGN_OR_RETURN(const io::Entry only, io::Archive(golden).OnlyEntry());
  return only.name();
}

// Saves `golden` in a scratch folder, and calls `check` with the path there.
// Errors speak of `path` instead.
absl::Status TrySaving(
    const io::Archive& golden, const std::string& path, io::WriteOptions write,
    absl::FunctionRef<absl::Status(const std::string&)> check) {
  std::string folder = TemporaryFolder() + "/xlit-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return FileError(folder, "create", errno);
  }
  const absl::Cleanup remove_folder = [&] {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  };
  // The end of the name may decide the format.
  const std::string copy = absl::StrCat(
      folder, "/new-", std::filesystem::path(path).filename().string());
  write.on_warning = [](const std::string&) {};
  absl::Status status = io::Save(golden, copy, write);
  if (status.ok()) status = check(copy);
  const absl::Status result(
      status.code(), absl::StrReplaceAll(status.message(),
                                         {{Printable(copy), Printable(path)}}));
  const std::optional<Remedy> remedy = RemedyOf(status);
  return remedy ? WithRemedy(*remedy, result) : result;
}

// OK if a test that reads `location` finds it to match `actual`.
absl::Status CheckMatches(const std::string& location,
                          const io::Archive& actual,
                          const diff::Tolerance& tolerance,
                          const io::ReadOptions& options, bool find_causes) {
  constexpr absl::string_view kContext =
      "the file stays, since the new one would not pass";
  const absl::StatusOr<io::Archive> written = io::Open(location, options);
  TF_RETURN_IF_ERROR(WithContext(kContext, written.status()));
  diff::Options comparing = OptionsOfMatcher(tolerance);
  comparing.find_causes = find_causes;
  const absl::StatusOr<diff::Report> report =
      diff::Compare(*written, actual, comparing);
  TF_RETURN_IF_ERROR(WithContext(kContext, report.status()));
  if (report->equal()) return absl::OkStatus();
  const bool is_type =
      report->FirstDifference()->outcome == diff::Outcome::kShapesDiffer;
  return absl::FailedPreconditionError(absl::StrCat(
      kContext, ":\n", report->ToString(),
      is_type
          ? "An update keeps the element type. To change it, empty the file "
            "first; to compare across types, give a tolerance."
          : ""));
}

// The entries `as_read` were opened with an `as` or a `shape`, which must not
// change how the file stores them.
absl::Status UndoReadOptions(const std::string& path, io::ReadOptions options,
                             const std::vector<io::Entry>& as_read,
                             io::Archive& golden) {
  options.as.reset();
  options.shape.reset();
  const absl::StatusOr<io::Archive> stored = io::Open(path, options);
  if (!stored.ok() || stored->entries.size() != as_read.size())
    return absl::OkStatus();
  std::map<std::string, size_t> places;
  for (const io::Entry& entry : as_read)
    places.emplace(entry.name(), places.size());
  for (io::Entry& entry : golden.entries) {
    const auto place = places.find(entry.name());
    if (place == places.end()) continue;
    const io::Entry& read = as_read[place->second];
    const io::Entry& old = stored->entries[place->second];
    if (entry.source() == read.source() && entry.stored() == read.stored()) {
      entry = old;
    } else if (old.shape().ok() && entry.shape().ok() &&
               entry.shape()->IsArray() &&
               old.shape()->element_type() != read.shape()->element_type()) {
      TF_ASSIGN_OR_RETURN(const Literal values, entry.Read());
      TF_ASSIGN_OR_RETURN(Literal bits,
                          values.BitcastConvert(ShapeUtil::ChangeElementType(
                              values.shape(), old.shape()->element_type())));
      entry = io::Entry(old.name(), std::move(bits));
      entry.metadata() = old.metadata();
    }
  }
  return absl::OkStatus();
}

// Replaces what fails in the file of `target`, which is locked.
absl::Status Rewrite(const Location& target, const io::Archive& actual,
                     const diff::Tolerance& tolerance,
                     const io::ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(io::Archive golden, OpenIfWritten(target.path, options));
  TF_ASSIGN_OR_RETURN(const std::optional<std::string> name,
                      SingleName(target, actual, golden));
  const std::vector<io::Entry> as_read = golden.entries;
  Updater updater(tolerance, SettledEntries::Of(target.path), golden);
  TF_RETURN_IF_ERROR(name ? updater.Put(*name, actual.entries[0])
                          : updater.PutAll(actual));
  if (options.as || options.shape) {
    TF_RETURN_IF_ERROR(UndoReadOptions(target.path, options, as_read, golden));
  }
  io::WriteOptions write;
  write.format = golden.format.empty() ? options.format : golden.format;
  write.compress = golden.compressed;
  // A format may drop names, or be read under another shape than it is written.
  const std::string pick = name && !name->empty() ? ":" + *name : "";
  TF_RETURN_IF_ERROR(
      TrySaving(golden, target.path, write, [&](const std::string& copy) {
        return CheckMatches(copy + pick, actual, tolerance, options,
                            /*find_causes=*/true);
      }));
  TF_RETURN_IF_ERROR(io::Save(golden, target.path, write));
  std::cout << "Updated " << Counted(updater.changes(), "entry", "entries")
            << " of " << Printable(target.path) << std::endl;
  return absl::OkStatus();
}

}  // namespace

diff::Options OptionsOfMatcher(const diff::Tolerance& tolerance) {
  diff::Options options = {tolerance};
  options.same_types = tolerance.is_exact() && tolerance.outliers == 0;
  return options;
}

bool UpdatesGoldens() {
  const std::string value = Environment("XLIT_UPDATE_GOLDENS");
  return value == "1" || absl::EqualsIgnoreCase(value, "true");
}

std::string UpdateHint() {
  const std::string target = Environment("TEST_TARGET");
  return absl::StrCat("If the actual value is right, ",
                      target.empty()
                          ? "run the test with XLIT_UPDATE_GOLDENS=1"
                          : "run:\n  XLIT_UPDATE_GOLDENS=1 bazel run ",
                      target);
}

absl::Status UpdateGolden(absl::string_view location, const io::Archive& actual,
                          const diff::Tolerance& tolerance,
                          io::ReadOptions options) {
  TF_RETURN_IF_ERROR(tolerance.Validate());
  // A comparison or a save fails over any warning that matters.
  options.on_warning = [](const std::string&) {};
  TF_ASSIGN_OR_RETURN(const std::string in_tree, FindInSourceTree(location));
  Location target = ParseLocation(in_tree);
  const FileLock lock =
      LockForSaving(target.path, FormatNamed(options.format).value_or(nullptr));
  if (!CheckMatches(in_tree, actual, tolerance, options, /*find_causes=*/false)
           .ok()) {
    // A short name, such as the tag of a log, means the entry that it reads.
    if (const auto entry = io::OpenEntry(in_tree, options);
        entry.ok() && target.entry) {
      target.entry = entry->name();
    }
    TF_RETURN_IF_ERROR(Rewrite(target, actual, tolerance, options));
  }
  TF_ASSIGN_OR_RETURN(const io::Archive golden, io::Open(in_tree, options));
  SettledEntries& settled = SettledEntries::Of(target.path);
  for (const io::Entry& entry : golden.entries) {
    TF_RETURN_IF_ERROR(settled.Settle(entry));
  }
  if (!target.entry) settled.SettleNames(golden);
  return absl::OkStatus();
}

}  // namespace xla::internal
