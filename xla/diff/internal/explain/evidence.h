// Judges a hypothesis on the probes. It is worth verifying if:
//
//   1. It predicts most of them up to a small remainder.
//   2. Each of its steps has witnesses: probes that are far off without it.
//   3. The matches are unlikely to be chance. Each counts in bits, by how rare
//      its value is, so a zero of a sparse array counts for nothing. The sum
//      must exceed log2 of the number of hypotheses tried, with a margin.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_EVIDENCE_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_EVIDENCE_H_

#include <vector>

#include "xla/diff/internal/explain/hypothesis.h"
#include "xla/diff/internal/explain/sample.h"

namespace xla::internal::diffing {

class Evidence {
 public:
  // Both must outlive this.
  Evidence(const Sample& sample, const Hypothesis& hypothesis);

  const std::vector<Residual>& residuals() const { return residuals_; }

  // Whether enough of the remainder is as small as rounding noise. Only then
  // can the rest be told from it, as outliers.
  bool has_noise_level() const { return has_noise_level_; }

  // The upper quartile of the shares that are small.
  double level() const { return level_; }

  // A larger share is an outlier.
  double threshold() const { return threshold_; }

  // The lower, the better the hypothesis fits, and the simpler it is.
  double Cost() const;

  // With the largest remaining share of the probes, or a larger one that the
  // whole arrays have shown.
  bool IsConvincing(double peak = 0) const;

 private:
  bool IsInlier(const Residual& residual) const;
  bool FollowsVariation() const;
  bool IsNeeded(const std::vector<Residual>& without, double peak,
                bool is_map) const;

  const Sample& sample_;
  const Hypothesis& hypothesis_;
  std::vector<Residual> residuals_;
  bool has_noise_level_ = false;
  double level_ = 0;
  double threshold_ = 0;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_EVIDENCE_H_
