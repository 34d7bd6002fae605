// Tests one hypothesis of the form "actual is expected, rearranged or
// rescaled". It holds if it meets three conditions:
//
//   1. Every element is as predicted, within the tolerance or up to noise. The
//      noise is measured, and is at most a few percent.
//   2. Some elements, the witnesses, are several times further from the
//      expected value than that noise.
//   3. The matches are unlikely to be chance. Each counts in bits, by how rare
//      its value is, so a zero of a sparse array counts for nothing. The sum
//      must exceed log2 of the number of hypotheses tried, with a margin.
//
// Screen checks them on the probes, which rejects a wrong hypothesis after one
// or two. Verify then checks them on the whole arrays.

#ifndef XLA_DIFF_INTERNAL_HYPOTHESIS_H_
#define XLA_DIFF_INTERNAL_HYPOTHESIS_H_

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/diff/internal/case.h"

namespace xla::internal::diffing {

// Evidence beyond the cost of the search: a coincidence of 1 in 2^15.
inline constexpr double kMarginBits = 15;

// How many times the noise a witness is off.
inline constexpr double kWitnessFactor = 4;

struct Hypothesis {
  double search_bits = 0;  // log2 of the number of hypotheses like it.
  int fitted_numbers = 0;  // Each can be chosen to match one element.
  Affine map;
};

// actual = map(source) is claimed of these.
struct Reading {
  complex128 source;
  complex128 actual;
};

// How closely a hypothesis holds.
struct Fit {
  double level = 0;    // The largest residual as a share of its Case::Scale.
  double largest = 0;  // The largest residual.

  void Raise(const Fit& other) {
    level = std::max(level, other.level);
    largest = std::max(largest, other.largest);
  }

  // "" or ", up to differences of 3e-07".
  std::string Qualifier() const;
};

class HypothesisTest {
 public:
  HypothesisTest(const Case& subject, const Hypothesis& hypothesis)
      : case_(&subject), hypothesis_(hypothesis) {}

  // `read` gives nothing for a probe of which the hypothesis does not speak. A
  // level of noise above `ceiling` fails, as when a better hypothesis is known.
  bool Screen(absl::FunctionRef<std::optional<Reading>(const Probe&)> read,
              double ceiling = HUGE_VAL);

  // After Screen. `pieces` hold the source and the actual value of every
  // element of which the hypothesis speaks.
  bool Verify(absl::Span<const ArrayPair> pieces);

  const Fit& fit() const { return fit_; }

  // The mean residual of the probes, by which hypotheses compete.
  double misfit() const { return misfit_; }

 private:
  struct Observation {
    complex128 source;
    double residual;
    double gap;
  };

  bool IsConvincing() const;
  bool FollowsVariation() const;

  const Case* case_;
  Hypothesis hypothesis_;
  std::vector<Observation> observations_;
  Fit fit_;
  double misfit_ = 0;
};

// How closely `map` predicts all of `arrays`, or nothing if it does not.
// `finite_only` passes over pairs with a NaN or an infinity.
std::optional<Fit> MeasureFit(const Case& subject, const Affine& map,
                              const ArrayPair& arrays,
                              bool finite_only = false);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_HYPOTHESIS_H_
