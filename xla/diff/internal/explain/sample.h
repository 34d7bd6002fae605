// Two arrays that differ, with what the search for a cause needs to know of
// them: a few hundred elements to try hypotheses on, the size of their noise,
// and how likely a value is to turn up by chance.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_SAMPLE_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_SAMPLE_H_

#include <cfloat>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "xla/diff/internal/explain/noise.h"
#include "xla/diff/internal/measure/rule.h"
#include "xla/diff/internal/measure/values.h"

namespace xla::internal::diffing {

struct Probe {
  int64_t position;
  complex128 expected;
  complex128 actual;
  double floor;    // Of the NoiseFloor.
  double gap;      // The Distance of the two values.
  double share;    // The gap over the size of the expected value.
  bool is_random;  // And not chosen for its large share.

  bool is_finite() const { return IsFinite(expected) && IsFinite(actual); }
};

class Sample {
 public:
  // The arrays are row-major, not empty, and have as many elements. They and
  // `rule` must outlive this.
  Sample(const ArrayPair& arrays, const Rule& rule);

  // Both have the extents of actual.
  const ArrayPair& arrays() const { return arrays_; }
  const ArrayView& expected() const { return arrays_.expected; }
  const ArrayView& actual() const { return arrays_.actual; }
  const DimensionVector& extents() const { return arrays_.actual.extents; }
  int64_t count() const { return count_; }
  const Rule& rule() const { return rule_; }

  // Expected with its own extents.
  const ArrayView& original() const { return original_; }

  complex128 ExpectedAt(int64_t position) const {
    return ValueOf(expected().type,
                   expected().data + position * expected().element_bytes);
  }
  complex128 ActualAt(int64_t position) const {
    return ValueOf(actual().type,
                   actual().data + position * actual().element_bytes);
  }

  // By falling share. Every element of a small array is one.
  const std::vector<Probe>& probes() const { return probes_; }
  void AddProbes(absl::Span<const int64_t> positions, bool is_random);

  // The type whose noise may pass for no difference, by NoiseType.
  PrimitiveType noise_type() const { return noise_type_; }

  // The same, or a narrower type if actual has only values of that, as after
  // work in bf16 that was saved as f32. Its noise is set aside beside a cause.
  PrimitiveType apparent_type() const { return apparent_type_; }
  const NoiseLimits& limits() const { return limits_; }

  // The largest share that may remain beside a cause.
  double largest_remainder() const { return largest_remainder_; }

  const NoiseFloor& floor() const { return floor_; }

  // The size of `value`, with the floor of the whole array.
  template <typename Value>
  double Size(Value value) const {
    const double modulus = Modulus(value);
    return std::min((modulus <= DBL_MAX ? modulus : 0) + floor_.typical(),
                    DBL_MAX);
  }

  // About the largest error that the tolerance allows at a magnitude.
  double ToleranceAt(double magnitude) const {
    return absolute_tolerance_ + relative_tolerance_ * magnitude;
  }

  // Whether `distance` is a small remainder for `value`, or within tolerance.
  bool IsClose(double distance, complex128 value) const {
    return distance <= largest_remainder_ * Size(value) ||
           (IsFinite(value) && distance <= ToleranceAt(Modulus(value)));
  }

  // log2 of the error, in units of the last place of the probe's actual value.
  double ErrorBits(double distance, const Probe& probe) const;

  // The same for a probe that a hypothesis says nothing about, and for one that
  // it gets wrong, which is worse.
  double GapBits(const Probe& probe) const {
    return ErrorBits(Size(probe.actual), probe);
  }
  double MissBits(const Probe& probe) const {
    return GapBits(probe) + kMissBits;
  }
  static constexpr double kMissBits = 2;

  // -log2 of the chance that a value like the expected ones lies within
  // `window` of `value`.
  double Rarity(complex128 value, double window) const;

 private:
  PrimitiveType ApparentType() const;

  const ArrayView original_;
  const ArrayPair arrays_;
  const int64_t count_;
  const Rule& rule_;
  const Grid grid_;
  const PrimitiveType noise_type_;
  const NoiseFloor floor_;
  const PrimitiveType apparent_type_;
  const NoiseLimits limits_;
  double largest_remainder_ = 0;
  double absolute_tolerance_;
  double relative_tolerance_;
  std::vector<double> values_;  // Some expected ones, sorted.
  bool values_are_whole_ = true;
  std::vector<Probe> probes_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_SAMPLE_H_
