#include "xla/diff/diff.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/diff/internal/array_diff.h"
#include "xla/diff/internal/heat_map.h"
#include "xla/diff/internal/pairing.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/origin.h"
#include "xla/literal/literal_view.h"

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
    if (pair.is_opaque()) return AddOpaque(pair);
    if (pair.has_both()) {
      TF_RETURN_IF_ERROR(AddArrays(pair));
      return AddSurplus(pair);
    }
    EntryReport& entry = report_.entries.emplace_back();
    entry.name = pair.name;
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

  absl::Status AddArrays(const diffing::EntryPair& pair) {
    TF_ASSIGN_OR_RETURN(const bool is_same, HasSameBytes(pair));
    if (is_same) {
      const Shape& shape = *pair.expected->shape();
      EntryReport& entry = report_.entries.emplace_back();
      entry.name = pair.name;
      entry.expected_shape = entry.actual_shape =
          ShapeUtil::MakeShape(shape.element_type(), shape.dimensions());
      entry.elements = ShapeUtil::ElementsIn(shape);
      return absl::OkStatus();
    }
    TF_ASSIGN_OR_RETURN(const auto expected,
                        internal::ValuesOf(*pair.expected));
    TF_ASSIGN_OR_RETURN(const auto actual, internal::ValuesOf(*pair.actual));
    return AddValues(pair.name, *expected, *actual);
  }

  // Arrays that are copies of each other pass under any tolerance, and finding
  // that out takes no memory.
  absl::StatusOr<bool> HasSameBytes(const diffing::EntryPair& pair) const {
    if (options_.measure_passing || options_.heat_maps ||
        *pair.expected->shape() != *pair.actual->shape()) {
      return false;
    }
    TF_ASSIGN_OR_RETURN(const auto left, pair.expected->source()->PlainBytes());
    if (!left) return false;
    TF_ASSIGN_OR_RETURN(const auto right, pair.actual->source()->PlainBytes());
    if (!right) return false;
    TF_ASSIGN_OR_RETURN(const auto first,
                        internal::FindDifference(*left, *right));
    return !first;
  }

  absl::Status AddOpaque(const diffing::EntryPair& pair) {
    const internal::StoredForm& expected = *pair.expected->stored();
    const internal::StoredForm& actual = *pair.actual->stored();
    EntryReport entry = {pair.name, Outcome::kBytesDiffer};
    if (expected.encoding == actual.encoding &&
        expected.description == actual.description) {
      TF_ASSIGN_OR_RETURN(const internal::InputFile left, expected.data());
      TF_ASSIGN_OR_RETURN(const internal::InputFile right, actual.data());
      TF_ASSIGN_OR_RETURN(entry.first_different_byte,
                          internal::FindDifference(left, right));
      if (!entry.first_different_byte) entry.outcome = Outcome::kEqual;
    }
    // Numbers that only lack a type might be within the tolerance.
    for (const io::Entry* side : {pair.expected, pair.actual}) {
      const absl::Status& reason = side->shape().status();
      if (!entry.equal() && !absl::IsUnimplemented(reason)) return reason;
    }
    report_.entries.push_back(std::move(entry));
    return absl::OkStatus();
  }

  // It gets a line of its own only if it differs.
  absl::Status AddSurplus(const diffing::EntryPair& pair) {
    const auto surplus_of = [](const io::Entry* entry) -> const io::Entry* {
      return entry->stored() ? entry->stored()->surplus.get() : nullptr;
    };
    diffing::EntryPair rest = {"", surplus_of(pair.expected),
                               surplus_of(pair.actual)};
    if (rest.has_both() && rest.expected->kind() != rest.actual->kind()) {
      (rest.expected->shape().ok() ? rest.expected : rest.actual) = nullptr;
    }
    const io::Entry* either = rest.expected ? rest.expected : rest.actual;
    if (either == nullptr || (either->shape().ok() && !rest.has_both())) {
      return absl::OkStatus();
    }
    rest.name =
        absl::StrCat(pair.name, pair.name.empty() ? "" : " ", either->name());
    TF_RETURN_IF_ERROR(AddPair(rest));
    if (report_.entries.back().equal()) report_.entries.pop_back();
    return absl::OkStatus();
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
  for (const io::Archive* side : {&expected, &actual}) {
    const std::string doubt = side->origin ? side->origin->doubt() : "";
    if (!doubt.empty() && report.equal()) {
      return absl::DataLossError(
          "no difference was found, but not all was compared: " + doubt);
    }
  }
  report.expected_name = expected.name;
  report.actual_name = actual.name;
  return report;
}

}  // namespace xla::diff
