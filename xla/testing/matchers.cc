#include "xla/testing/matchers.h"

#include <ostream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/diff/diff.h"
#include "xla/io/internal/format.h"
#include "xla/io/io.h"
#include "xla/testing/internal/golden_update.h"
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

// GoogleTest first asks only whether a value matches, and asks again for the
// reason if the answer is not the one it wanted.
absl::StatusOr<bool> Check(const io::Archive& expected,
                           const io::Archive& actual,
                           const diff::Tolerance& tolerance,
                           std::ostream* out) {
  diff::Options options;
  options.tolerance = tolerance;
  options.find_causes = out != nullptr;
  TF_ASSIGN_OR_RETURN(diff::Report report,
                      diff::Compare(expected, actual, options));
  if (out == nullptr) return report.equal();
  *out << "compared as follows:\n\n" << report.ToString();
  if (!report.equal() && internal::CollectsOutputs()) {
    options.heat_maps = true;
    TF_ASSIGN_OR_RETURN(report, diff::Compare(expected, actual, options));
    *out << internal::SaveOutputs(actual, report);
  }
  return report.equal();
}

// An error is a failure of its own, so that Not() cannot turn it into a pass.
bool OrFail(const absl::StatusOr<bool>& matches, std::ostream* out) {
  if (matches.ok()) return *matches;
  if (out == nullptr) {
    ADD_FAILURE() << "Cannot compare: " << matches.status().message();
  } else {
    *out << "which cannot be compared: " << matches.status().message();
  }
  return false;
}

// The shape under which a raw file holds `entry`. It is row-major whatever the
// entry's layout, or the layout would decide what is expected.
absl::StatusOr<Shape> RawShapeOf(const io::Entry& entry) {
  TF_ASSIGN_OR_RETURN(const Shape shape, entry.shape());
  if (!shape.IsArray()) return shape;
  Shape raw = ShapeUtil::MakeShape(shape.element_type(), shape.dimensions());
  if (shape.is_static()) return raw;
  TF_ASSIGN_OR_RETURN(const auto values, entry.View());
  for (int d = 0; d < raw.dimensions_size(); ++d) {
    raw.set_dimensions(d, values->GetDynamicSize(d));
  }
  return raw;
}

absl::StatusOr<bool> CheckGolden(const std::string& location,
                                 const diff::Tolerance& tolerance,
                                 io::ReadOptions options,
                                 const io::Archive& actual, std::ostream* out) {
  if (actual.entries.size() == 1 && actual.entries[0].shape().ok()) {
    TF_ASSIGN_OR_RETURN(const Shape shape, RawShapeOf(actual.entries[0]));
    options = internal::WithShapeIfNeeded(options, location, shape);
  }
  if (internal::UpdatesGoldens()) {
    TF_RETURN_IF_ERROR(
        internal::UpdateGolden(location, actual, tolerance, options));
    return true;
  }
  std::vector<std::string> warnings;
  if (!options.on_warning) {
    options.on_warning = [&](const std::string& message) {
      warnings.push_back(message);
    };
  }
  const absl::StatusOr<std::string> path = internal::FindRunfile(location);
  if (!path.ok()) {
    return absl::NotFoundError(
        absl::StrCat(path.status().message(), "\n", internal::UpdateHint()));
  }
  TF_ASSIGN_OR_RETURN(io::Archive golden, io::Open(*path, options));
  golden.name = internal::Printable(location);
  TF_ASSIGN_OR_RETURN(const bool matches,
                      Check(golden, actual, tolerance, out));
  if (!warnings.empty()) {
    return absl::DataLossError("the golden file is suspect: " +
                               absl::StrJoin(warnings, "; "));
  }
  if (!matches && out != nullptr) *out << internal::UpdateHint();
  return matches;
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

bool DiffMatcher::MatchAndExplain(const LiteralBase& actual,
                                  std::ostream* out) const {
  return check_(ArchiveOf(io::Entry::Borrow("", actual)), out);
}

void DiffMatcher::DescribeTo(std::ostream* out) const {
  *out << "is " << relation_;
}
void DiffMatcher::DescribeNegationTo(std::ostream* out) const {
  *out << "is not " << relation_;
}

}  // namespace internal

namespace fixture {

internal::DiffMatcher Equals(const LiteralBase& expected) {
  return Near(expected, {});
}

internal::DiffMatcher Near(const LiteralBase& expected,
                           const diff::Tolerance& tolerance) {
  const io::Archive kept = internal::ArchiveOf(io::Entry("", expected.Clone()));
  return {absl::StrCat("equal to ", Summary(expected), Within(tolerance)),
          [=](const io::Archive& actual, std::ostream* out) {
            return OrFail(Check(kept, actual, tolerance, out), out);
          }};
}

internal::DiffMatcher MatchesGolden(absl::string_view location,
                                    const diff::Tolerance& tolerance,
                                    const io::ReadOptions& options) {
  return {absl::StrCat("equal to the golden file ",
                       internal::Printable(location), Within(tolerance)),
          [=, location = std::string(location)](const io::Archive& actual,
                                                std::ostream* out) {
            return OrFail(
                CheckGolden(location, tolerance, options, actual, out), out);
          }};
}

}  // namespace fixture
}  // namespace xla
