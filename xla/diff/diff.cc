#include "xla/diff/diff.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/diff/internal/array_diff.h"
#include "xla/diff/internal/pairing.h"
#include "xla/diff/internal/render/heat_map.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/origin.h"
#include "xla/literal/literal_view.h"

namespace xla::diff {
namespace {

namespace diffing = internal::diffing;

// Once the heat maps take this many bytes, later entries get none, but for the
// first that diverges.
constexpr int64_t kHeatMapBytes = 3 << 20;

// Later entries that differ keep only their totals and causes.
constexpr int64_t kEntriesInDetail = 1000;

// False for an array that is unknown, or that was made without storage.
bool HasValues(const LiteralBase& leaf) {
  return !leaf.shape().IsArray() || leaf.untyped_data() != nullptr;
}

Shape CurrentShape(const LiteralBase& literal) {
  if (!literal.shape().IsArray() || !HasValues(literal)) return literal.shape();
  return ShapeUtil::MakeShape(literal.shape().element_type(),
                              internal::ViewOf(literal).extents);
}

// Chooses the tolerance of an entry by its name.
class Tolerances {
 public:
  static absl::StatusOr<Tolerances> Of(const Options& options) {
    TF_RETURN_IF_ERROR(options.tolerance.Validate());
    Tolerances tolerances(options);
    for (const NamedTolerance& named : options.tolerances) {
      TF_RETURN_IF_ERROR(named.tolerance.Validate());
      TF_ASSIGN_OR_RETURN(tolerances.names_.emplace_back(),
                          diffing::CompileNames(named.names));
    }
    return tolerances;
  }

  const Tolerance& For(const std::string& name) const {
    for (size_t i = 0; i < names_.size(); ++i) {
      if (RE2::PartialMatch(name, *names_[i])) {
        return options_->tolerances[i].tolerance;
      }
    }
    return options_->tolerance;
  }

  absl::Status CheckAllAreUsed(const Report& report) const {
    for (const std::unique_ptr<RE2>& names : names_) {
      if (absl::c_none_of(report.entries, [&](const EntryReport& entry) {
            return RE2::PartialMatch(entry.name, *names);
          })) {
        return absl::NotFoundError(absl::StrCat(
            "there is a tolerance for ", internal::Quoted(names->pattern()),
            ", but no name that is compared matches it"));
      }
    }
    return absl::OkStatus();
  }

 private:
  explicit Tolerances(const Options& options) : options_(&options) {}

  const Options* options_;
  std::vector<std::unique_ptr<RE2>> names_;
};

class ReportBuilder {
 public:
  // There will be about `count` entries.
  ReportBuilder(const Options& options, const Tolerances& tolerances,
                size_t count)
      : options_(options), tolerances_(tolerances), is_alone_(count == 1) {
    report_.tolerance = options.tolerance;
    report_.entries.reserve(count);
  }

  size_t size() const { return report_.entries.size(); }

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
      const size_t first = size();
      TF_RETURN_IF_ERROR(AddArrays(pair));
      if (pair.actual->name() != pair.name && !pair.expected->name().empty()) {
        for (size_t i = first; i < size(); ++i) {
          report_.entries[i].actual_name = pair.actual->name();
        }
      }
      return AddSurplus(pair);
    }
    EntryReport& entry = report_.entries.emplace_back();
    entry.name = pair.name;
    entry.tolerance = tolerances_.For(pair.name);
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
      entry.similarity.emplace();
      entry.tolerance = tolerances_.For(pair.name).For(shape.element_type(),
                                                       shape.element_type());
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
    entry.tolerance = tolerances_.For(name);
    if (expected.shape().IsArray() && actual.shape().IsArray()) {
      TF_ASSIGN_OR_RETURN(entry,
                          CompareLeaves(expected, actual, entry.tolerance));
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
                                            const LiteralBase& actual,
                                            const Tolerance& tolerance) {
    if (!HasValues(expected) || !HasValues(actual)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cannot compare: the values of the ",
          HasValues(expected) ? "actual" : "expected", " array are not known"));
    }
    const internal::ArrayView left = internal::ViewOf(expected);
    const internal::ArrayView right = internal::ViewOf(actual);
    using diffing::Measure;
    const Measure passing = options_.measure_passing ? Measure::kAll
                            : options_.find_causes && !is_alone_
                                ? Measure::kSimilarity
                                : Measure::kNothing;
    TF_ASSIGN_OR_RETURN(
        EntryReport entry,
        diffing::CompareArrays(
            left, right,
            {tolerance, options_.same_types, options_.find_causes, passing}));
    if (options_.heat_maps && entry.elements > 0 && drawn_ < kHeatMapBytes &&
        (is_alone_ || entry.mismatches > 0)) {
      entry.heat_maps = diffing::MakeHeatMaps({left, right}, entry, is_alone_);
      for (const auto& map : entry.heat_maps) drawn_ += map->bytes();
    }
    if (entry.mismatches > 0 && ++differing_ > kEntriesInDetail) {
      entry.worst = {entry.worst[0]};
      entry.worst.shrink_to_fit();
      entry.histogram = std::vector<HistogramBin>();
      entry.profiles = std::vector<DimensionProfile>();
    }
    return entry;
  }

  const Options& options_;
  const Tolerances& tolerances_;
  const bool is_alone_;
  int64_t drawn_ = 0;  // The bytes of the heat maps.
  int64_t differing_ = 0;
  Report report_;
};

// Gives the entry that diverges first all its details and pictures. `starts`
// has the place in the report of each pair's first entry.
absl::Status DetailFirstDivergence(const std::vector<diffing::EntryPair>& pairs,
                                   const std::vector<size_t>& starts,
                                   const Options& options,
                                   const Tolerances& tolerances,
                                   Report& report) {
  const EntryReport* const first = report.FirstDivergence();
  if (first == nullptr || first->mismatches == 0 || pairs.size() == 1 ||
      (!options.heat_maps && !first->profiles.empty())) {
    return absl::OkStatus();
  }
  const size_t place = first - report.entries.data();
  const size_t pair = absl::c_upper_bound(starts, place) - starts.begin() - 1;
  ReportBuilder builder(options, tolerances, /*count=*/1);
  TF_RETURN_IF_ERROR(builder.AddPair(pairs[pair]));
  report.entries[place] =
      std::move(builder).Finish().entries.at(place - starts[pair]);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Report> Compare(const LiteralBase& expected,
                               const LiteralBase& actual,
                               const Options& options) {
  TF_ASSIGN_OR_RETURN(const Tolerances tolerances, Tolerances::Of(options));
  ReportBuilder builder(options, tolerances,
                        ShapeUtil::GetLeafCount(expected.shape()));
  TF_RETURN_IF_ERROR(builder.AddValues("", expected, actual));
  Report report = std::move(builder).Finish();
  TF_RETURN_IF_ERROR(tolerances.CheckAllAreUsed(report));
  return report;
}

absl::StatusOr<Report> Compare(const io::Archive& expected,
                               const io::Archive& actual,
                               const Options& options) {
  TF_ASSIGN_OR_RETURN(const Tolerances tolerances, Tolerances::Of(options));
  TF_ASSIGN_OR_RETURN(const diffing::Pairing pairing,
                      diffing::PairEntries(expected, actual, options));
  ReportBuilder builder(options, tolerances, pairing.pairs.size());
  std::vector<size_t> starts;
  for (const diffing::EntryPair& pair : pairing.pairs) {
    starts.push_back(builder.size());
    TF_RETURN_IF_ERROR(builder.AddPair(pair));
  }
  Report report = std::move(builder).Finish();
  report.is_in_name_order = pairing.is_in_name_order;
  TF_RETURN_IF_ERROR(tolerances.CheckAllAreUsed(report));
  TF_RETURN_IF_ERROR(DetailFirstDivergence(pairing.pairs, starts, options,
                                           tolerances, report));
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
