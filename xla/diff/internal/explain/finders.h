// The searches for causes other than movements. Those that return a ValueMap
// only propose it, from the probes; the others have seen the whole arrays.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_FINDERS_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_FINDERS_H_

#include <optional>
#include <string>
#include <vector>

#include "xla/diff/internal/explain/hypothesis.h"
#include "xla/diff/internal/explain/remainder.h"
#include "xla/diff/internal/explain/sample.h"
#include "xla/diff/internal/measure/norms.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// A scale, an offset or both, for the whole array or for each channel, that
// turn the moved elements into the actual ones. `movement` may be null.
std::vector<ValueMap> FitAffineMaps(const Sample& sample,
                                    const Movement* movement,
                                    bool per_channel = true);

// Clamping, flushing, wrapping and truncation, of either side.
std::vector<ValueMap> FitRangeMaps(const Sample& sample);

struct Rounding {
  diff::Cause cause;
  // Rounding to nearest, in the type whose noise is allowed for.
  bool is_noise;
};

// One side is the other, rounded once to a narrow float.
std::optional<Rounding> FindRounded(const Sample& sample);

// One side is close to the other, and has only the values of a narrow float.
std::optional<Rounding> FindNarrowValues(const Sample& sample);

// For the remainder of the arrays as they are, whose upper quartile is `level`.
std::optional<diff::Cause> FindNoise(const Sample& sample,
                                     const Remainder& remainder, double level);

// For a remainder with pairs that are not finite. `is_halved` says that it is
// that of a scale by 1/2.
diff::Cause DescribeNonFinite(const Sample& sample, const Remainder& remainder,
                              bool is_halved);

// [1,5] against [5,1], for arrays that match in row-major order. No element
// moves, so the shapes are all the evidence.
std::optional<diff::Cause> FindMovedUnitDimensions(const ArrayPair& arrays);

// Both arrays have the same elements, perhaps scaled, in an order that has no
// pattern. Empty if not.
std::vector<diff::Cause> FindShuffled(const Sample& sample, const Norms& norms);

std::optional<diff::Cause> FindUnrelated(const Sample& sample);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_FINDERS_H_
