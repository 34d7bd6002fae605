// Applies a hypothesis to the whole arrays, and measures what it leaves.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_REMAINDER_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_REMAINDER_H_

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "xla/diff/internal/explain/hypothesis.h"
#include "xla/diff/internal/explain/sample.h"
#include "xla/diff/internal/measure/marks.h"

namespace xla::internal::diffing {

// The parts of one side's values that are not finite, and have no match.
struct NonFiniteCount {
  int64_t nans = 0;
  int64_t infinities = 0;
};

struct RemainderTotals {
  // Of all finite pairs, as shares. Pairs of zeros do not count for the RMS.
  double peak = 0;
  double sum_of_squares = 0;
  int64_t counted = 0;
  double largest = 0;  // As a distance.

  // Finite pairs beyond both the threshold and the tolerance.
  int64_t outliers = 0;
  double peak_of_outliers = 0;

  // Of the other finite pairs.
  double peak_of_inliers = 0;
  double largest_inlier = 0;

  int64_t non_finite = 0;  // Pairs.
  NonFiniteCount in_expected;
  NonFiniteCount in_actual;
  // The range of the finite magnitudes that were predicted for those in actual.
  double least_lost = HUGE_VAL;
  double greatest_lost = 0;

  bool has_gaps = false;    // Some elements have no source.
  bool is_inexact = false;  // Doubles cannot tell some integers apart.

  double rms() const { return std::sqrt(sum_of_squares / counted); }
  void Merge(const RemainderTotals& other);
};

struct Remainder : RemainderTotals {
  Marks outlier_marks;
  Marks non_finite_marks;
};

Remainder MeasureRemainder(const Sample& sample, const Hypothesis& hypothesis,
                           double threshold);

// The positions of a hundred or so elements that differ by the largest shares,
// and of the first few that differ and are not finite.
std::vector<int64_t> FindLargestShares(const Sample& sample);

// "" or ", up to differences of 3e-07".
std::string RemainderText(double largest);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_REMAINDER_H_
