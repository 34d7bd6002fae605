// Tests one claim of the form "actual is expected, rearranged or rescaled".
//
// A claim must pass three tests:
//
//   It fits.       Every element is as predicted, within the tolerance or up to
//                  noise. The noise is measured, and is at most a few percent.
//   It explains.   Some elements, the witnesses, are several times further from
//                  the expected value than that noise.
//   It surprises.  Matches are weighed in bits, by how rare their values are. A
//                  zero of a sparse array is worth nothing. The sum must cover
//                  the cost of the search for the claim, with a margin.
//
// Screen applies them to the probes, which rejects a wrong claim after one or
// two. Verify then applies them to the whole arrays.

#ifndef XLA_DIFF_INTERNAL_TRIAL_H_
#define XLA_DIFF_INTERNAL_TRIAL_H_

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

struct Claim {
  double search_bits = 0;  // log2 of the number of claims like it.
  int fitted_numbers = 0;  // Each can be chosen to match one element.
  Affine map;
};

// actual = map(source) is claimed of these.
struct Reading {
  complex128 source;
  complex128 actual;
};

// How closely a claim holds.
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

class Trial {
 public:
  Trial(const Case& subject, const Claim& claim)
      : case_(&subject), claim_(claim) {}

  // `read` gives nothing for a probe of which the claim does not speak. A level
  // of noise above `ceiling` fails, as when a better claim is known.
  bool Screen(absl::FunctionRef<std::optional<Reading>(const Probe&)> read,
              double ceiling = HUGE_VAL);

  // After Screen. `pieces` hold the source and the actual value of every
  // element of which the claim speaks.
  bool Verify(absl::Span<const ArrayPair> pieces);

  const Fit& fit() const { return fit_; }

  // The mean residual of the probes, by which claims compete.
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
  Claim claim_;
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

#endif  // XLA_DIFF_INTERNAL_TRIAL_H_
