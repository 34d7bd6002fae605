#include "xla/diff/internal/array_diff.h"

#include <utility>

#include "xla/base/buffer.h"
#include "xla/base/status_macros.h"
#include "xla/diff/internal/explain/causes.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/measure/survey.h"

namespace xla::internal::diffing {
namespace {

using diff::EntryReport;
using diff::Outcome;

// Both arrays in row-major order, which gives each element a position.
struct OrderedPair {
  ArrayPair arrays;
  Buffer storage[2];
};

absl::StatusOr<OrderedPair> Order(const ArrayPair& arrays) {
  OrderedPair ordered;
  TF_ASSIGN_OR_RETURN(ordered.arrays.expected,
                      InRowMajorOrder(arrays.expected, ordered.storage[0]));
  TF_ASSIGN_OR_RETURN(ordered.arrays.actual,
                      InRowMajorOrder(arrays.actual, ordered.storage[1]));
  return ordered;
}

bool AreOutliersAllowed(const EntryReport& entry) {
  // A quotient, since 0.29 * 100 falls short of 29 but 29 / 100.0 is 0.29.
  return entry.non_finite_mismatches == 0 &&
         static_cast<double>(entry.mismatches) / entry.elements <=
             entry.tolerance.outliers;
}

// For arrays that do not match in row-major order.
absl::Status DescribeMismatches(const ArrayPair& arrays, const Rule& rule,
                                bool find_causes, EntryReport& entry) {
  Marks marks(arrays.count());
  const Norms norms = Survey(arrays, rule, &marks, entry);
  const Footprint footprint = TraceFootprint(marks, arrays.actual.extents);
  entry.profiles = footprint.profiles;
  if (!find_causes) return absl::OkStatus();
  TF_ASSIGN_OR_RETURN(const OrderedPair ordered, Order(arrays));
  Explanation explanation =
      Explain(ordered.arrays, rule,
              {marks, footprint, norms, entry.non_finite_mismatches});
  const DimensionVector& extents = arrays.expected.extents;
  if (explanation.causes.empty() && extents != arrays.actual.extents) {
    // A flat result may hide the rows and channels that its reference shows.
    ArrayPair reshaped = ordered.arrays;
    reshaped.actual =
        RowMajorView(arrays.actual.type, extents, reshaped.actual.data);
    explanation = Explain(reshaped, rule,
                          {marks, TraceFootprint(marks, extents), norms,
                           entry.non_finite_mismatches});
    if (!explanation.causes.empty()) {
      explanation.causes[0].text.insert(0, "in the shape of expected, ");
    }
  }
  entry.causes = std::move(explanation.causes);
  entry.noise_type = explanation.noise_type;
  return absl::OkStatus();
}

// For arrays of different extents, but as many elements.
absl::Status DescribeShapes(const ArrayPair& arrays, const Rule& rule,
                            EntryReport& entry) {
  if (rule.AllMatch(arrays)) {
    entry.is_reshaped = true;
    entry.elements = arrays.count();
    Survey(arrays, rule, /*marks=*/nullptr, entry);
    if (auto moved = FindMovedUnitDimensions(arrays)) entry.causes = {*moved};
    return absl::OkStatus();
  }
  EntryReport measured = entry;
  measured.elements = arrays.count();
  TF_RETURN_IF_ERROR(
      DescribeMismatches(arrays, rule, /*find_causes=*/true, measured));
  // After a transposition, errors in row-major order mean nothing.
  if (!measured.causes.empty() &&
      measured.causes[0].kind == diff::CauseKind::kTransposed) {
    entry.causes = std::move(measured.causes);
  } else {
    entry = std::move(measured);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<EntryReport> CompareArrays(const ArrayView& expected,
                                          const ArrayView& actual,
                                          const ArrayOptions& options) {
  EntryReport entry;
  entry.tolerance = options.tolerance.For(expected.type, actual.type);
  const diff::Tolerance& tolerance = entry.tolerance;
  if ((tolerance.bitwise || options.same_types) &&
      expected.type != actual.type) {
    entry.outcome = Outcome::kShapesDiffer;
    return entry;
  }
  const ArrayPair arrays = {expected, actual};
  const Rule rule(expected.type, actual.type, tolerance);
  if (expected.extents != actual.extents) {
    entry.outcome = Outcome::kShapesDiffer;
    if (options.find_causes && expected.count() == actual.count() &&
        actual.count() > 0) {
      TF_RETURN_IF_ERROR(DescribeShapes(arrays, rule, entry));
    }
    return entry;
  }
  entry.elements = arrays.count();
  if (!rule.AllMatch(arrays)) {
    // Only the search for causes can tell noise from a small fault.
    TF_RETURN_IF_ERROR(DescribeMismatches(
        arrays, rule, options.find_causes || tolerance.allow_noise, entry));
    if (!AreOutliersAllowed(entry) &&
        !(tolerance.allow_noise && entry.is_noise())) {
      entry.outcome = Outcome::kValuesDiffer;
    }
  } else if (options.passing != Measure::kNothing &&
             (tolerance.is_exact() || entry.elements == 0)) {
    entry.similarity.emplace();
    if (options.passing == Measure::kAll) entry.max_errors.emplace();
  } else if (options.passing == Measure::kAll) {
    Survey(arrays, rule, /*marks=*/nullptr, entry);
  } else if (options.passing == Measure::kSimilarity) {
    entry.similarity = Norms::Of(arrays).ToSimilarity();
  }
  return entry;
}

}  // namespace xla::internal::diffing
