#include "xla/testing/internal/golden_update.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <optional>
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
#include "xla/io/internal/location.h"
#include "xla/io/io.h"
#include "xla/testing/internal/runfiles.h"

namespace xla::internal {
namespace {

class Updater {
 public:
  explicit Updater(const diff::Tolerance& tolerance) {
    options_.tolerance = tolerance;
    options_.find_causes = false;
  }

  int64_t changes() const { return changes_; }

  // Puts `entry` into `golden` as `name`, unless what is there matches it.
  absl::Status Put(const std::string& name, const io::Entry& entry,
                   io::Archive& golden) {
    const auto old = absl::c_find_if(
        golden.entries, [&](const io::Entry& e) { return e.name() == name; });
    if (old == golden.entries.end()) {
      golden.entries.push_back(entry);
      golden.entries.back().set_name(name);
      ++changes_;
      return absl::OkStatus();
    }
    TF_ASSIGN_OR_RETURN(const auto expected, old->View());
    TF_ASSIGN_OR_RETURN(const auto actual, entry.View());
    TF_ASSIGN_OR_RETURN(std::optional<Literal> merged,
                        Merge(*expected, *actual));
    if (!merged) return absl::OkStatus();
    io::Entry replacement(name, *std::move(merged));
    replacement.metadata() = old->metadata();
    *old = std::move(replacement);
    ++changes_;
    return absl::OkStatus();
  }

  // Makes the entries of `golden` those of `actual`.
  absl::Status PutAll(const io::Archive& actual, io::Archive& golden) {
    const auto gone =
        std::remove_if(golden.entries.begin(), golden.entries.end(),
                       [&](const io::Entry& entry) {
                         return !actual.Find(entry.name()).ok();
                       });
    changes_ += golden.entries.end() - gone;
    golden.entries.erase(gone, golden.entries.end());
    for (const io::Entry& entry : actual.entries) {
      TF_RETURN_IF_ERROR(Put(entry.name(), entry, golden));
    }
    return absl::OkStatus();
  }

 private:
  // `expected` with its failing members replaced, or nothing if none fails.
  absl::StatusOr<std::optional<Literal>> Merge(
      const LiteralBase& expected, const LiteralBase& actual) const {
    TF_ASSIGN_OR_RETURN(const diff::Report report,
                        diff::Compare(expected, actual, options_));
    if (report.equal()) return std::nullopt;
    if (!expected.shape().IsTuple() || !actual.shape().IsTuple() ||
        expected.shape().tuple_shapes().size() !=
            actual.shape().tuple_shapes().size()) {
      return actual.Clone();
    }
    std::vector<Literal> members;
    for (int64_t i = 0; i < ShapeUtil::TupleElementCount(expected.shape());
         ++i) {
      const LiteralSlice old(expected, {i});
      TF_ASSIGN_OR_RETURN(std::optional<Literal> member,
                          Merge(old, LiteralSlice(actual, {i})));
      members.push_back(member ? *std::move(member) : old.Clone());
    }
    return Literal::MoveIntoTuple(absl::MakeSpan(members));
  }

  diff::Options options_;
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
  absl::StatusOr<io::Archive> golden = io::Open(path, options);
  // A raw file opens only under a shape of its size, and holds nothing else.
  if (!golden.ok() && IsRaw(path, options)) return io::Archive();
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
  return {status.code(),
          absl::StrReplaceAll(status.message(),
                              {{Printable(copy), Printable(path)}})};
}

// OK if a test that reads `location` finds it to match `actual`.
absl::Status CheckReadsBack(const std::string& location,
                            const io::Archive& actual,
                            const diff::Tolerance& tolerance,
                            const io::ReadOptions& options) {
  constexpr absl::string_view kContext =
      "the file stays, since the new one would not pass";
  const absl::StatusOr<io::Archive> written = io::Open(location, options);
  TF_RETURN_IF_ERROR(WithContext(kContext, written.status()));
  const absl::StatusOr<diff::Report> report =
      diff::Compare(*written, actual, {tolerance});
  TF_RETURN_IF_ERROR(WithContext(kContext, report.status()));
  if (report->equal()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(kContext, ":\n", report->ToString()));
}

}  // namespace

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
                          const io::ReadOptions& options) {
  TF_RETURN_IF_ERROR(tolerance.Validate());
  TF_ASSIGN_OR_RETURN(const std::string in_tree, FindInSourceTree(location));
  const Location target = ParseLocation(in_tree);
  TF_ASSIGN_OR_RETURN(io::Archive golden, OpenIfWritten(target.path, options));
  TF_ASSIGN_OR_RETURN(const std::optional<std::string> name,
                      SingleName(target, actual, golden));
  Updater updater(tolerance);
  TF_RETURN_IF_ERROR(name ? updater.Put(*name, actual.entries[0], golden)
                          : updater.PutAll(actual, golden));
  if (updater.changes() == 0) return absl::OkStatus();
  io::WriteOptions write;
  write.format = golden.format.empty() ? options.format : golden.format;
  write.compress = golden.compressed;
  // A format may drop names, or be read under another shape than it is written.
  const std::string pick = name && !name->empty() ? ":" + *name : "";
  TF_RETURN_IF_ERROR(
      TrySaving(golden, target.path, write, [&](const std::string& copy) {
        return CheckReadsBack(copy + pick, actual, tolerance, options);
      }));
  TF_RETURN_IF_ERROR(io::Save(golden, target.path, write));
  std::cout << "Updated " << Counted(updater.changes(), "entry", "entries")
            << " of " << Printable(target.path) << std::endl;
  return absl::OkStatus();
}

}  // namespace xla::internal
