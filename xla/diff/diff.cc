#include "xla/diff/diff.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/diff/internal/array_diff.h"
#include "xla/diff/internal/heat_map.h"
#include "xla/diff/internal/pairing.h"
#include "xla/internal/literal_view.h"

namespace xla::diff {
namespace {

namespace diffing = internal::diffing;

// Once the heat maps have this many cells, later entries get none.
constexpr int64_t kHeatMapCells = 250000;

// False for an array that is unknown, or that was made without storage.
bool HasValues(const LiteralBase& leaf) {
  return !leaf.shape().IsArray() || leaf.untyped_data() != nullptr;
}

Shape CurrentShape(const LiteralBase& literal) {
  if (!literal.shape().IsArray() || !HasValues(literal)) return literal.shape();
  return ShapeUtil::MakeShape(literal.shape().element_type(),
                              internal::ViewOf(literal).extents);
}

class ReportBuilder {
 public:
  // With `draw_all`, arrays that match get heat maps too.
  ReportBuilder(const Options& options, bool draw_all)
      : options_(options), draw_all_(draw_all) {
    report_.tolerance = options.tolerance;
  }

  // Adds an entry for each array of a tuple, and for each member whose
  // structure differs.
  absl::Status AddValues(const std::string& name, const LiteralBase& expected,
                         const LiteralBase& actual, ShapeIndex index = {}) {
    const LiteralSlice left(expected, index);
    const LiteralSlice right(actual, index);
    const size_t members = MemberCount(left.shape());
    if (members == 0 || members != MemberCount(right.shape())) {
      return AddLeaf(index.empty() ? name : name + index.ToString(), left,
                     right);
    }
    index.push_back(0);
    for (size_t i = 0; i < members; ++i, ++index.back()) {
      TF_RETURN_IF_ERROR(AddValues(name, expected, actual, index));
    }
    return absl::OkStatus();
  }

  absl::Status AddPair(const diffing::EntryPair& pair) {
    if (pair.has_both() && !pair.is_foreign()) {
      TF_ASSIGN_OR_RETURN(const auto expected, pair.expected->View());
      TF_ASSIGN_OR_RETURN(const auto actual, pair.actual->View());
      return AddValues(pair.name, *expected, *actual);
    }
    EntryReport& entry = report_.entries.emplace_back();
    entry.name = pair.name;
    if (pair.is_foreign()) {
      entry.outcome = Outcome::kNotCompared;
      return absl::OkStatus();
    }
    const bool in_expected = pair.expected != nullptr;
    entry.outcome =
        in_expected ? Outcome::kOnlyInExpected : Outcome::kOnlyInActual;
    const auto& shape = (in_expected ? pair.expected : pair.actual)->shape();
    if (shape.ok()) {
      (in_expected ? entry.expected_shape : entry.actual_shape) = *shape;
    }
    return absl::OkStatus();
  }

  Report Finish() && { return std::move(report_); }

 private:
  static size_t MemberCount(const Shape& shape) {
    return shape.IsTuple() ? shape.tuple_shapes().size() : 0;
  }

  absl::Status AddLeaf(std::string name, const LiteralBase& expected,
                       const LiteralBase& actual) {
    EntryReport entry;
    if (expected.shape().IsArray() && actual.shape().IsArray()) {
      TF_ASSIGN_OR_RETURN(entry, CompareLeaves(expected, actual));
    } else if (!ShapeUtil::Compatible(expected.shape(), actual.shape())) {
      entry.outcome = Outcome::kShapesDiffer;
    }
    entry.name = std::move(name);
    entry.expected_shape = CurrentShape(expected);
    entry.actual_shape = CurrentShape(actual);
    report_.entries.push_back(std::move(entry));
    return absl::OkStatus();
  }

  absl::StatusOr<EntryReport> CompareLeaves(const LiteralBase& expected,
                                            const LiteralBase& actual) {
    if (!HasValues(expected) || !HasValues(actual)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cannot compare: the values of the ",
          HasValues(expected) ? "actual" : "expected", " array are not known"));
    }
    const internal::ArrayView left = internal::ViewOf(expected);
    const internal::ArrayView right = internal::ViewOf(actual);
    TF_ASSIGN_OR_RETURN(EntryReport entry,
                        diffing::CompareArrays(left, right, options_));
    if (options_.heat_maps && entry.elements > 0 && cells_ < kHeatMapCells &&
        (draw_all_ || entry.mismatches > 0)) {
      for (diffing::HeatMap& map : diffing::MakeHeatMaps(
               left, right, options_.tolerance, entry.worst)) {
        cells_ += map.cells.size();
        entry.heat_maps.push_back(
            std::make_shared<diffing::HeatMap>(std::move(map)));
      }
    }
    return entry;
  }

  const Options& options_;
  const bool draw_all_;
  int64_t cells_ = 0;
  Report report_;
};

}  // namespace

absl::StatusOr<Report> Compare(const LiteralBase& expected,
                               const LiteralBase& actual,
                               const Options& options) {
  TF_RETURN_IF_ERROR(options.tolerance.Validate());
  ReportBuilder builder(options, /*draw_all=*/expected.shape().IsArray());
  TF_RETURN_IF_ERROR(builder.AddValues("", expected, actual));
  return std::move(builder).Finish();
}

absl::StatusOr<Report> Compare(const io::Archive& expected,
                               const io::Archive& actual,
                               const Options& options) {
  TF_RETURN_IF_ERROR(options.tolerance.Validate());
  TF_ASSIGN_OR_RETURN(const std::vector<diffing::EntryPair> pairs,
                      diffing::PairEntries(expected, actual, options.only));
  ReportBuilder builder(options, /*draw_all=*/pairs.size() == 1);
  for (const diffing::EntryPair& pair : pairs) {
    TF_RETURN_IF_ERROR(builder.AddPair(pair));
  }
  Report report = std::move(builder).Finish();
  report.expected_name = expected.name;
  report.actual_name = actual.name;
  return report;
}

}  // namespace xla::diff
