// Two arrays that differ, with what the search for a cause needs to know of
// them: a few hundred probes to try ideas on, the size of a typical value, and
// how likely a value is to turn up by chance.
//
// Values are complex throughout, so that one search serves every type.

#ifndef XLA_DIFF_INTERNAL_CASE_H_
#define XLA_DIFF_INTERNAL_CASE_H_

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <vector>

#include "xla/diff/internal/batches.h"
#include "xla/diff/internal/rule.h"
#include "xla/kernels/convert.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// No value is taken to be rarer than 2^-kMaxBits.
inline constexpr double kMaxBits = 16;

inline bool IsFinite(double value) { return std::isfinite(value); }
inline bool IsFinite(complex128 value) {
  return IsFinite(value.real()) && IsFinite(value.imag());
}

inline bool IsSame(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}
inline bool IsSame(complex128 a, complex128 b) {
  return IsSame(a.real(), b.real()) && IsSame(a.imag(), b.imag());
}

// |a - b|, but zero or infinite where a value is not finite.
template <typename Value>
double Distance(Value a, Value b) {
  const double distance = Modulus(a - b);
  if (ABSL_PREDICT_TRUE(std::isfinite(distance))) return distance;
  return IsSame(a, b) ? 0 : HUGE_VAL;
}

// The element of `view` at a position in its row-major order.
complex128 ValueAt(const ArrayView& view, int64_t position);
complex128 ValueOf(PrimitiveType type, const char* element);

// Calls `visit(expected, actual)` with the batch as arrays of doubles, or of
// complex128 if either side is complex.
template <typename Visitor>
auto VisitValues(const ArrayPair& arrays, const Batch& batch, Visitor visit) {
  const auto widen = [&](PrimitiveType type, auto zero) {
    decltype(zero) expected[kBatchSize];
    decltype(zero) actual[kBatchSize];
    ConvertElements(arrays.expected.type, type, batch.expected, expected,
                    batch.count);
    ConvertElements(arrays.actual.type, type, batch.actual, actual,
                    batch.count);
    return visit(expected, actual);
  };
  const bool is_complex = ElementTypeOf(arrays.expected.type).is_complex() ||
                          ElementTypeOf(arrays.actual.type).is_complex();
  return is_complex ? widen(C128, complex128()) : widen(F64, 0.0);
}

// A prediction of the actual value: scale * source + offset.
struct Affine {
  complex128 scale = 1;
  complex128 offset = 0;

  bool is_identity() const { return scale == 1.0 && offset == 0.0; }

  // A complex product would turn an infinite part into two NaNs.
  complex128 operator()(complex128 source) const {
    return (scale.imag() == 0 ? scale.real() * source : scale * source) +
           offset;
  }
};

// How far the actual values of a batch lie from their predictions.
struct Residuals {
  double distances[kBatchSize];
  double shares[kBatchSize];     // Each distance over its Case::Scale.
  double predicted[kBatchSize];  // As a modulus.
};

struct Probe {
  int64_t position;
  complex128 expected;
  complex128 actual;
  double gap;        // Their Distance.
  double departure;  // The gap, over the Scale of the expected value.
  bool is_random;    // And not chosen for its large departure.
};

class Case {
 public:
  // The arrays are row-major and not empty. They and `rule` must outlive this.
  Case(const ArrayPair& arrays, const Rule& rule);

  const ArrayPair& arrays() const { return arrays_; }
  const ArrayView& expected() const { return arrays_.expected; }
  const ArrayView& actual() const { return arrays_.actual; }
  const Rule& rule() const { return rule_; }

  complex128 ExpectedAt(int64_t position) const {
    return ValueOf(expected().type,
                   expected().data + position * expected().element_bytes);
  }

  // By falling departure. Every element of a small array is one.
  const std::vector<Probe>& probes() const { return probes_; }

  // What rounding noise at `value` is proportional to. The noise of a sum
  // follows its terms and not its result, hence the typical value in it.
  template <typename Value>
  double Scale(Value value) const {
    const double modulus = Modulus(value);
    return (modulus <= DBL_MAX ? modulus : 0) + typical_;
  }

  // The same for a prediction from `source`.
  double Scale(complex128 source, const Affine& map) const {
    return std::clamp(Modulus(map.scale) * Scale(source) + Modulus(map.offset),
                      DBL_MIN, DBL_MAX);
  }

  // Takes `arrays.expected` for the sources.
  void Measure(const ArrayPair& arrays, const Batch& batch, const Affine& map,
               Residuals& residuals) const;

  // The largest share of Scale that can still be called noise.
  double noise_limit() const { return noise_limit_; }

  // Whether `distance` from `predicted` is within the tolerance, or is the
  // rounding of a fraction to an integer type.
  bool IsWithinTolerance(double distance, double predicted_modulus) const;

  // -log2 of the chance that a value like the expected ones lies within
  // `window` of `value`.
  double Rarity(complex128 value, double window) const;

 private:
  void StudyExpected();
  void AddProbe(int64_t position, bool is_random);
  std::vector<int64_t> FindLargestDepartures() const;

  const ArrayPair arrays_;
  const Rule& rule_;
  const Grid grid_;
  const bool actual_is_whole_;
  const double noise_limit_;
  double typical_ = 1;
  std::vector<double> sample_;  // Of the expected values, sorted.
  double sample_range_ = 0;
  bool sample_is_whole_ = true;
  std::vector<Probe> probes_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_CASE_H_
