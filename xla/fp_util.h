// Classifies, rounds and splits floats of any width, and measures between them:
//
//   CalculateDistanceInFloats(bfloat16(1), bfloat16(2));  // 128
//   RoundToPrecision<float>(0.3, /*precision=*/2);        // 0.25

#ifndef XLA_FP_UTIL_H_
#define XLA_FP_UTIL_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "absl/base/casts.h"
#include "xla/util.h"  // IWYU pragma: export

namespace xla {

// IEEE 754's operations of these names.
template <typename T>
constexpr bool IsZero(T x) {
  return static_cast<double>(x) == 0;
}
template <typename T>
constexpr bool IsSignMinus(T x) {
  // Clang does not take __builtin_signbit in a constant expression.
  return __builtin_copysign(1, static_cast<double>(x)) < 0;
}
template <typename T>
constexpr T Abs(T x) {
  return IsSignMinus(x) ? -x : x;
}
template <typename T>
constexpr bool IsNaN(T x) {
  return __builtin_isnan(static_cast<double>(x));
}
template <typename T>
constexpr bool IsInfinite(T x) {
  return __builtin_isinf(static_cast<double>(x));
}
template <typename T>
constexpr bool IsFinite(T x) {
  return !IsInfinite(x) && !IsNaN(x);
}
template <typename T>
constexpr bool IsNormal(T x) {
  return IsFinite(x) && std::numeric_limits<T>::min() <= Abs(x);
}
template <typename T>
constexpr bool IsSubnormal(T x) {
  return IsFinite(x) && !IsNormal(x) && !IsZero(x);
}

namespace internal {

// std::ldexp for constant expressions. The power is applied in three parts, of
// which only the last can round.
constexpr double TimesPowerOfTwo(double x, int exponent) {
  exponent = std::clamp(exponent, -2200, 2200);
  const int last = std::clamp(exponent, -1022, 1023);
  const int rest = exponent - last;
  for (const int part : {rest / 2, rest - rest / 2, last}) {
    x *= IPow(part < 0 ? 0.5 : 2.0, part < 0 ? -part : part);
  }
  return x;
}

}  // namespace internal

// `x` times 2^`exponent`.
template <typename T>
constexpr T ScaleBase(T x, int exponent) {
  return static_cast<T>(
      internal::TimesPowerOfTwo(static_cast<double>(x), exponent));
}

// floor(log2(|x|)), unless `x` is zero or not finite.
template <typename T>
constexpr std::optional<int> LogBase(T x) {
  if (IsZero(x) || !IsFinite(x)) return std::nullopt;
  double rest = Abs(static_cast<double>(x));
  int exponent = 0;
  for (; rest < 1; rest *= 2) --exponent;
  for (; rest >= 2; rest /= 2) ++exponent;
  return exponent;
}

// The distance between the floats around `x`. At a power of two, it is that to
// the next one of greater magnitude.
template <typename T>
constexpr T GoldbergUlp(T x) {
  using Limits = std::numeric_limits<T>;
  if (!IsFinite(x)) return Abs(x);
  const int least = Limits::min_exponent - 1;
  return ScaleBase(
      T(1), std::max(LogBase(x).value_or(least), least) + 1 - Limits::digits);
}

enum class RoundingDirection { kRoundTiesToEven, kRoundTowardsZero };

// `x` as a To whose last bits are zero, all but `precision` of a normal value.
template <typename To, typename From>
constexpr To RoundToPrecision(
    From x, int precision = std::numeric_limits<To>::digits,
    RoundingDirection direction = RoundingDirection::kRoundTiesToEven) {
  const std::optional<int> exponent = LogBase(x);
  if (!exponent) return static_cast<To>(x);
  const int unit =
      std::max(*exponent, std::numeric_limits<To>::min_exponent - 1) + 1 -
      precision;
  const double units =
      internal::TimesPowerOfTwo(Abs(static_cast<double>(x)), -unit);
  auto whole = static_cast<int64_t>(units);
  const double rest = units - static_cast<double>(whole);
  if (direction == RoundingDirection::kRoundTiesToEven &&
      (rest > 0.5 || (rest == 0.5 && whole % 2 != 0))) {
    ++whole;
  }
  const double size =
      internal::TimesPowerOfTwo(static_cast<double>(whole), unit);
  return static_cast<To>(IsSignMinus(x) ? -size : size);
}

// `x` as a high and a low part, whose sum is nearer to it than one To can be.
// The high part ends in `zero_bits` zeros. Both are NaN unless `x` is finite.
template <typename To, typename From>
constexpr std::pair<To, To> SplitToFpPair(
    From x, int zero_bits,
    RoundingDirection direction = RoundingDirection::kRoundTiesToEven) {
  using Limits = std::numeric_limits<To>;
  if (!IsFinite(x)) return {Limits::quiet_NaN(), Limits::quiet_NaN()};
  const To high =
      RoundToPrecision<To>(x, Limits::digits - zero_bits, direction);
  return {high,
          static_cast<To>(static_cast<double>(x) - static_cast<double>(high))};
}

// That split of ln(2).
template <typename To>
constexpr std::pair<To, To> Log2FloatPair(int zero_bits) {
  return SplitToFpPair<To>(0x1.62e42fefa39efp-1, zero_bits);
}

// How many values of T lie from `a` to `b`, with the two zeros as one. A count
// above 2^63 - 1 gives that.
template <typename T>
int64_t CalculateDistanceInFloats(T a, T b) {
  const auto [a_sign, a_size] = SignAndMagnitude(a);
  const auto [b_sign, b_size] = SignAndMagnitude(b);
  const uint64_t low = std::min(a_size, b_size);
  const uint64_t high = std::max(a_size, b_size);
  return std::min<uint64_t>(a_sign == b_sign ? high - low : high + low,
                            INT64_MAX);
}

// The same, or nothing for a NaN, or an infinity against another value.
template <typename T>
std::optional<int64_t> UlpDistance(T actual, T expected) {
  if (actual != expected && !(IsFinite(actual) && IsFinite(expected))) {
    return std::nullopt;
  }
  return CalculateDistanceInFloats(actual, expected);
}

// Two floats, each cut to a bf16, in the low and the high half of a 32-bit T.
template <typename T>
T PackFloatPairAsBf16(float low, float high) {
  return absl::bit_cast<T>(absl::bit_cast<uint32_t>(low) >> 16 |
                           absl::bit_cast<uint32_t>(high) >> 16 << 16);
}
template <typename T>
std::pair<float, float> UnpackFloatPairAsBf16(T packed) {
  const auto word = absl::bit_cast<uint32_t>(packed);
  return {absl::bit_cast<float>(word << 16),
          absl::bit_cast<float>(word >> 16 << 16)};
}

}  // namespace xla

#endif  // XLA_FP_UTIL_H_
