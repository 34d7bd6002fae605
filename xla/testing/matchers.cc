#include "xla/testing/matchers.h"

#include <mutex>
#include <optional>
#include <ostream>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/diff/diff.h"
#include "xla/io/internal/format.h"
#include "xla/io/io.h"
#include "xla/testing/internal/golden_update.h"
#include "xla/testing/internal/hints.h"
#include "xla/testing/internal/outputs.h"
#include "xla/testing/internal/runfiles.h"

namespace xla {
namespace {

constexpr int64_t kMostElementsPrinted = 32;

std::string Summary(const LiteralBase& literal) {
  const bool is_small =
      ShapeUtil::ElementsInRecursive(literal.shape()) <= kMostElementsPrinted;
  return is_small ? literal.ToStringOneline()
                  : internal::Abbreviated(literal.shape().ToString(), 200);
}

std::string Within(const diff::Tolerance& tolerance) {
  const std::string text = tolerance.ToString();
  return text == diff::Tolerance().ToString() ? ""
                                              : absl::StrCat(" (", text, ")");
}

bool DiffersInTypeAlone(const diff::EntryReport& entry) {
  return entry.outcome == diff::Outcome::kShapesDiffer &&
         ShapeUtil::CompatibleIgnoringElementType(*entry.expected_shape,
                                                  *entry.actual_shape);
}

// GoogleTest first asks only whether a value matches, and asks again for the
// reason if the answer is not the one it wanted.
absl::StatusOr<bool> Check(const io::Archive& expected,
                           const io::Archive& actual,
                           const diff::Tolerance& tolerance,
                           std::ostream* out) {
  diff::Options options = internal::OptionsOfMatcher(tolerance);
  options.find_causes = out != nullptr;
  TF_ASSIGN_OR_RETURN(diff::Report report,
                      diff::Compare(expected, actual, options));
  if (out == nullptr) return report.equal();
  *out << "compared as follows:\n\n" << report.ToString();
  if (options.same_types &&
      absl::c_any_of(report.entries, DiffersInTypeAlone)) {
    *out << "To compare across types, give a tolerance, such as "
            "diff::Tolerance().Ulps(0).\n";
  }
  if (!report.equal() && internal::CollectsOutputs()) {
    options.heat_maps = true;
    TF_ASSIGN_OR_RETURN(report, diff::Compare(expected, actual, options));
    *out << internal::SaveOutputs(actual, report);
  }
  return report.equal();
}

absl::StatusOr<bool> CheckGolden(const std::string& location,
                                 const diff::Tolerance& tolerance,
                                 io::ReadOptions options,
                                 const io::Archive& actual, std::ostream* out) {
  // The comparison fails over any warning that matters.
  if (!options.on_warning) options.on_warning = [](const std::string&) {};
  const absl::StatusOr<std::string> path = internal::FindRunfile(location);
  if (!path.ok()) {
    return absl::NotFoundError(
        absl::StrCat(path.status().message(), "\n", internal::UpdateHint()));
  }
  TF_ASSIGN_OR_RETURN(io::Archive golden, io::Open(*path, options));
  golden.name = internal::Printable(location);
  TF_ASSIGN_OR_RETURN(const bool matches,
                      Check(golden, actual, tolerance, out));
  if (!matches && out != nullptr) *out << internal::UpdateHint();
  return matches;
}

// The value that is matched may be gone before its golden file is written.
absl::StatusOr<io::Archive> CopyOf(io::Archive archive) {
  for (io::Entry& entry : archive.entries) {
    if (entry.kind() != io::EntryKind::kArray) continue;
    TF_ASSIGN_OR_RETURN(Literal values, entry.Read());
    io::Entry copy(entry.name(), std::move(values));
    copy.metadata() = std::move(entry.metadata());
    entry = std::move(copy);
  }
  return archive;
}

}  // namespace

void PrintTo(const LiteralBase& literal, std::ostream* out) {
  *out << Summary(literal);
}
void PrintTo(const Literal& literal, std::ostream* out) {
  *out << Summary(literal);
}
void PrintTo(const LiteralSlice& literal, std::ostream* out) {
  *out << Summary(literal);
}
void PrintTo(const BorrowingLiteral& literal, std::ostream* out) {
  *out << Summary(literal);
}
void PrintTo(const MutableBorrowingLiteral& literal, std::ostream* out) {
  *out << Summary(literal);
}

void io::PrintTo(const Archive& archive, std::ostream* out) {
  *out << "an archive of "
       << internal::Counted(archive.entries.size(), "entry", "entries");
}

namespace internal {

class DiffMatcher::Reference {
 public:
  struct Terms {
    std::string relation;  // It follows "is" or "is not".
    diff::Tolerance tolerance;
    SourceLine caller;
    std::optional<io::Archive> expected = {};
    // Without that, the golden file.
    std::string location = {};
    io::ReadOptions options = {};
  };

  Reference(Terms terms, bool may_update)
      : terms_(std::move(terms)), may_update_(may_update) {}
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  ~Reference() {
    for (const io::Archive& actual : pending_) {
      const absl::Status updated = UpdateGolden(
          terms_.location, actual, terms_.tolerance, terms_.options);
      if (!updated.ok()) Fail("Cannot update the golden file: ", updated);
    }
  }

  const Terms& terms() const { return terms_; }

  // An error is a failure of its own, so that Not() cannot turn it into a pass.
  bool Matches(const io::Archive& actual, std::ostream* out) {
    const absl::StatusOr<bool> matches = Compare(actual, out);
    if (matches.ok()) return *matches;
    if (out == nullptr) {
      Fail("Cannot compare: ", matches.status());
    } else {
      *out << "which cannot be compared: "
           << MessageWithOption(matches.status());
    }
    return false;
  }

  // Not() shows itself to a matcher deeper down only by asking for its negated
  // description, after the match. That is why an update waits.
  void CancelUpdates() {
    const std::lock_guard<std::mutex> lock(mutex_);
    may_update_ = false;
    pending_.clear();
  }

 private:
  absl::StatusOr<bool> Compare(const io::Archive& actual, std::ostream* out) {
    if (terms_.expected) {
      return Check(*terms_.expected, actual, terms_.tolerance, out);
    }
    if (const std::lock_guard<std::mutex> lock(mutex_);
        may_update_ && UpdatesGoldens()) {
      TF_ASSIGN_OR_RETURN(io::Archive copy, CopyOf(actual));
      pending_.push_back(std::move(copy));
      return true;
    }
    return CheckGolden(terms_.location, terms_.tolerance, terms_.options,
                       actual, out);
  }

  void Fail(const char* what, const absl::Status& error) const {
    ADD_FAILURE_AT(terms_.caller.file, terms_.caller.line)
        << what << MessageWithOption(error);
  }

  const Terms terms_;
  std::mutex mutex_;
  bool may_update_;
  std::vector<io::Archive> pending_;
};

bool DiffMatcher::MatchAndExplain(const LiteralBase& actual,
                                  std::ostream* out) const {
  return reference_->Matches(ArchiveOf(io::Entry::Borrow("", actual)), out);
}
bool DiffMatcher::MatchAndExplain(const io::Archive& actual,
                                  std::ostream* out) const {
  return reference_->Matches(actual, out);
}

void DiffMatcher::DescribeTo(std::ostream* out) const {
  *out << "is " << reference_->terms().relation;
}
void DiffMatcher::DescribeNegationTo(std::ostream* out) const {
  reference_->CancelUpdates();
  *out << "is not " << reference_->terms().relation;
}

DiffMatcher DiffMatcher::WithoutUpdates() const {
  return DiffMatcher(
      std::make_shared<Reference>(reference_->terms(), /*may_update=*/false));
}

}  // namespace internal

namespace fixture {

using internal::DiffMatcher;

DiffMatcher Equals(const LiteralBase& expected, internal::SourceLine caller) {
  return Near(expected, {}, caller);
}

DiffMatcher Near(const LiteralBase& expected, const diff::Tolerance& tolerance,
                 internal::SourceLine caller) {
  return DiffMatcher(std::make_shared<DiffMatcher::Reference>(
      DiffMatcher::Reference::Terms{
          absl::StrCat("equal to ", Summary(expected), Within(tolerance)),
          tolerance, caller, internal::ArchiveOf({"", expected.Clone()})},
      /*may_update=*/false));
}

DiffMatcher MatchesGolden(absl::string_view location,
                          const diff::Tolerance& tolerance,
                          const io::ReadOptions& options,
                          internal::SourceLine caller) {
  return DiffMatcher(std::make_shared<DiffMatcher::Reference>(
      DiffMatcher::Reference::Terms{
          absl::StrCat("equal to the golden file ",
                       internal::Printable(location), Within(tolerance)),
          tolerance, caller, std::nullopt, std::string(location), options},
      /*may_update=*/true));
}

}  // namespace fixture
}  // namespace xla
