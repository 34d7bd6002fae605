#include "xla/diff/internal/array_diff.h"

#include <utility>

#include "xla/base/buffer.h"
#include "xla/diff/internal/causes.h"
#include "xla/diff/internal/footprint.h"
#include "xla/diff/internal/rule.h"
#include "xla/diff/internal/survey.h"

namespace xla::internal::diffing {
namespace {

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

bool IsForgiven(const diff::EntryReport& entry, double outliers) {
  // A quotient, since 0.29 * 100 falls short of 29 but 29 / 100.0 is 0.29.
  return entry.non_finite_mismatches == 0 &&
         static_cast<double>(entry.mismatches) / entry.elements <= outliers;
}

absl::Status DescribeMismatches(const ArrayPair& arrays, const Rule& rule,
                                bool find_causes, diff::EntryReport& entry) {
  TF_ASSIGN_OR_RETURN(const OrderedPair ordered, Order(arrays));
  TF_ASSIGN_OR_RETURN(const Buffer marks, AllocateBuffer(entry.elements));
  Survey(ordered.arrays, rule, marks.get(), entry);
  if (!IsForgiven(entry, rule.tolerance().outliers)) {
    entry.outcome = diff::Outcome::kValuesDiffer;
  }
  const Footprint footprint =
      TraceFootprint(marks.get(), arrays.expected.extents);
  entry.profiles = footprint.profiles;
  if (find_causes) {
    entry.causes = ExplainValues(Case(ordered.arrays, rule),
                                 {entry, footprint, marks.get()});
  }
  return absl::OkStatus();
}

absl::Status DescribeShapes(const ArrayPair& arrays, const Rule& rule,
                            diff::EntryReport& entry) {
  if (arrays.expected.count() != arrays.actual.count() || arrays.count() == 0) {
    return absl::OkStatus();
  }
  TF_ASSIGN_OR_RETURN(const OrderedPair ordered, Order(arrays));
  entry.is_reshaped = rule.AllMatch(ordered.arrays);
  entry.causes = ExplainShapes(Case(ordered.arrays, rule));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<diff::EntryReport> CompareArrays(const ArrayView& expected,
                                                const ArrayView& actual,
                                                const diff::Options& options) {
  diff::EntryReport entry;
  if ((options.tolerance.bitwise || options.same_types) &&
      expected.type != actual.type) {
    entry.outcome = diff::Outcome::kShapesDiffer;
    return entry;
  }
  const ArrayPair arrays = {expected, actual};
  const Rule rule(expected.type, actual.type, options.tolerance);
  if (expected.extents != actual.extents) {
    entry.outcome = diff::Outcome::kShapesDiffer;
    if (options.find_causes) {
      TF_RETURN_IF_ERROR(DescribeShapes(arrays, rule, entry));
    }
    return entry;
  }
  entry.elements = arrays.count();
  if (!rule.AllMatch(arrays)) {
    TF_RETURN_IF_ERROR(
        DescribeMismatches(arrays, rule, options.find_causes, entry));
  } else if (options.measure_passing) {
    Survey(arrays, rule, /*marks=*/nullptr, entry);
  }
  return entry;
}

}  // namespace xla::internal::diffing
