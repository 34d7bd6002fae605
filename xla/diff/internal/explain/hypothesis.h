// A hypothesis predicts the actual array from the expected one in two steps,
// of which either may be missing: a Movement takes each element from another
// place, and a ValueMap changes its value.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_HYPOTHESIS_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_HYPOTHESIS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "xla/diff/internal/explain/sample.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// Where a run of actual elements comes from.
struct Source {
  static constexpr int64_t kNone = -1;  // As in the gap that a shift leaves.

  int64_t position;    // Of the first, in expected.
  int64_t length = 1;  // So many follow each other in both arrays.
};

class Movement {
 public:
  virtual ~Movement() = default;

  virtual Source Locate(int64_t position) const = 0;

  // `noise` is the largest error that remains.
  virtual diff::Cause Describe(const Sample& sample, double noise) const = 0;

  // The moved elements, if they are a view of expected, which reads faster.
  virtual const ArrayView* view() const { return nullptr; }

  // If not zero, the bytes of each word of this width in actual are reversed.
  virtual int swapped_width() const { return 0; }

  double search_bits = 0;  // log2 of the number of movements as simple.
  double cost = 0;         // From thresholds.h.
};

// Consecutive elements on their way through a ValueMap.
struct Run {
  int64_t position;
  int64_t count;
  double* values;     // The expected ones, to be turned into predictions.
  double* imaginary;  // Their other parts, or null for real arrays.
  double* sizes;      // To be scaled with them.
  const double* actual;
};

struct ValueMap {
  diff::Cause cause;
  std::function<void(const Run&)> apply;
  double cost = 0;            // From thresholds.h.
  double fitted_numbers = 0;  // Each can be chosen to match one probe.

  // For a scale or an offset, about how much it multiplies values by.
  std::optional<double> gain;

  // For any other map, what each witness counts for. Such a map may look at
  // the actual value, as in "0 or unchanged", so a match is weaker evidence.
  double witness_bits = 0;

  // Whether an exact match is a witness, however small the change.
  bool is_exact = false;

  // Whether it changes so few channels that a region would say it better.
  bool is_local = false;
};

struct Hypothesis {
  std::shared_ptr<const Movement> movement;
  std::optional<ValueMap> map;

  bool is_identity() const { return !movement && !map; }
};

// How a hypothesis fares on one probe.
struct Residual {
  const Probe* probe;
  bool has_source;
  complex128 source;  // After the movement.
  complex128 predicted;
  complex128 actual;
  double distance;  // Between those two.
  double size;
  bool is_tolerated;

  double share() const { return distance / size; }
};

// One for each probe, in their order. Either step may be null.
std::vector<Residual> ResidualsOf(const Sample& sample,
                                  const Movement* movement,
                                  const ValueMap* map);

// An error up to this is allowed for under `map`, beside the tolerance: an
// integer may be a scaled value rounded either way.
double RoundingAllowance(const Sample& sample, const ValueMap* map);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_HYPOTHESIS_H_
