// The numbers that decide whether a hypothesis is reported. Errors are shares:
// a distance over the size of the value, which is its magnitude plus a typical
// one. noise.h has the limits of rounding noise.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_THRESHOLDS_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_THRESHOLDS_H_

#include <cstdint>

namespace xla::internal::diffing {

// What may remain of an element's error once a cause is taken out, whatever
// the types. It is ample for a long sum in bf16.
inline constexpr double kLargestRemainder = 1.0 / 16;

// Errors up to this may be set aside beside a region, even if they are too
// large for noise of the types. Products in tf32 leave such errors in f32.
inline constexpr double kFaintError = 1.0 / 256;

// A witness is an element that a hypothesis predicts, and that is this many
// times further off without it than the largest remaining error.
inline constexpr double kWitnessFactor = 3;

// The evidence that must be left after paying for the search, in bits: a
// coincidence of 1 in 2^15. Witnesses must supply a part of it.
inline constexpr double kMarginBits = 15;
inline constexpr double kWitnessMarginBits = 7;

// The most that one value counts for, however rare it is.
inline constexpr double kMaxBits = 16;

// What it counts for that an element equals a constant, such as a fill or a
// bound, or that a small integer matches. Without the latter, no cause could be
// named for a 2 x 2 example.
inline constexpr double kEqualValueBits = 5;

// A prediction must follow the variation of the data this many times more
// closely than a constant would. Any two arrays of values near 1000 agree
// within a few percent.
inline constexpr double kVariationFactor = 5;

// A movement, a scale or an offset also counts if it divides the mean error by
// this.
inline constexpr double kClearlyBetter = 2;

// A region leaves at least one element in so many outside it.
inline constexpr int64_t kLeastShareOutside = 20;

// Hypotheses compete by their mean error in bits, plus one of these, so that
// the simpler one wins unless the other fits clearly better. A shift or a table
// often restates another cause: on a ramp, a shift is an offset.
inline constexpr double kPlainMapCost = 0.1;
inline constexpr double kRegroupingCost = 0.2;
inline constexpr double kShiftCost = 0.3;
inline constexpr double kTableCost = 0.4;
inline constexpr double kScaleAndOffsetCost = 1;
inline constexpr double kPerChannelCost = 1.2;

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_THRESHOLDS_H_
