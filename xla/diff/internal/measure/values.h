// Elements of any type as numbers. A single one is a complex128, so that one
// piece of code serves every type.

#ifndef XLA_DIFF_INTERNAL_MEASURE_VALUES_H_
#define XLA_DIFF_INTERNAL_MEASURE_VALUES_H_

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <vector>

#include "absl/base/optimization.h"
#include "xla/diff/internal/measure/batches.h"
#include "xla/kernels/convert.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// std::abs, without its cost where the squares neither overflow nor vanish.
inline double Modulus(double value) { return std::abs(value); }
inline double Modulus(complex128 value) {
  if (value.imag() == 0) return std::abs(value.real());
  const double square =
      value.real() * value.real() + value.imag() * value.imag();
  return square > 1e-290 && square < 1e290 ? std::sqrt(square)
                                           : std::abs(value);
}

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

// |a - b|. It is infinite only if a NaN or an infinity has no match.
template <typename Value>
double Distance(Value a, Value b) {
  const double distance = Modulus(a - b);
  if (ABSL_PREDICT_TRUE(std::isfinite(distance))) return distance;
  if (IsFinite(a) && IsFinite(b)) return DBL_MAX;
  return IsSame(a, b) ? 0 : HUGE_VAL;
}

// A finite real number by which equal values sort together.
inline double SortKey(complex128 value) {
  constexpr double kFar = 1e300;
  const double key = value.real() + 0.618 * value.imag();
  return std::isnan(key) ? kFar : std::clamp(key, -kFar, kFar);
}

complex128 ValueOf(PrimitiveType type, const char* element);

// The element of `view` at a position in its row-major order.
complex128 ValueAt(const ArrayView& view, int64_t position);

inline bool HasComplex(const ArrayPair& arrays) {
  return ElementTypeOf(arrays.expected.type).is_complex() ||
         ElementTypeOf(arrays.actual.type).is_complex();
}

// Calls `visit(expected, actual, count)` with the batch as doubles. If either
// side is complex, each element is two of them.
template <typename Visitor>
auto VisitParts(const ArrayPair& arrays, const Batch& batch, Visitor visit) {
  const bool is_complex = HasComplex(arrays);
  const PrimitiveType type = is_complex ? C128 : F64;
  double expected[2 * kBatchSize];
  double actual[2 * kBatchSize];
  ConvertElements(arrays.expected.type, type, batch.expected, expected,
                  batch.count);
  ConvertElements(arrays.actual.type, type, batch.actual, actual, batch.count);
  return visit(expected, actual, batch.count * (is_complex ? 2 : 1));
}

// All positions below `count` if there are few, else one in each of `wanted`
// equal parts. The place within a part varies, so that no stride is favoured.
std::vector<int64_t> SpreadPositions(int64_t count, int64_t wanted);

// About the median of the magnitudes that are finite and not zero. The huge
// values of a mask do not raise it, even as a majority. Zero if there are fewer
// than `least_distinct`.
double TypicalMagnitude(std::vector<double> magnitudes, int least_distinct = 1);

// The same for a sample of an array.
double TypicalMagnitude(const ArrayView& view);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_VALUES_H_
