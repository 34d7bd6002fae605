// The commonest functions for f64, within 1 ULP. The first terms of each series
// are kept as the sum of two doubles, so that only the last addition rounds by
// much. As in fast_math.h there are no branches, and NaN asks for the function
// of precise_math.h.

#ifndef XLA_OPS_INTERNAL_FAST_MATH_F64_H_
#define XLA_OPS_INTERNAL_FAST_MATH_F64_H_

#include <cmath>
#include <cstdint>
#include <limits>

#include "xla/ops/internal/fast_math.h"

namespace xla::ops::internal::fast_f64 {

using fast::kRounder;
using fast::Polynomial;

inline Wide Product(double a, double b) {
  return {a * b, std::fma(a, b, -(a * b))};
}

inline Wide Quotient(Wide a, Wide b) {
  const double inverse = 1 / b.high;
  const double high = a.high * inverse;
  return {high,
          (std::fma(-high, b.high, a.high) + std::fma(-high, b.low, a.low)) *
              inverse};
}

inline double Rounded(Wide a) { return a.high + a.low; }

// Up to here, no part of e^x overflows or is subnormal.
inline constexpr double kExpLimit = 660;

// e^x = (1 + fraction) scale.
struct Power {
  Wide fraction;
  double scale;
};

inline Power SplitExp(double x) {
  const double shifted = std::fma(x, 1 / kLogOfTwo.high, kRounder);
  const double rest =
      std::fma(kRounder - shifted, kLogOfTwo.high, x);  // Exact.
  const Wide second = Product(rest, 0.5 * rest);
  const Wide head = OrderedSum(rest, second.high);
  const double tail =
      rest * rest * rest * Polynomial<12>(&kExpm1Series[2], rest);
  const double low =
      std::fma((kRounder - shifted) * kLogOfTwo.low, 1 + (head.high + tail),
               head.low + (second.low + tail));
  return {OrderedSum(head.high, low), fast::PowerOfTwo(shifted)};
}

inline Wide WideExp(double x) {
  const auto [fraction, scale] = SplitExp(x);
  const Wide sum = OrderedSum(1, fraction.high);
  return {sum.high * scale, (sum.low + fraction.low) * scale};
}

inline Wide WideExpm1(double x) {
  const auto [fraction, scale] = SplitExp(x);
  return ExactSum(scale, -1) +
         Wide(fraction.high * scale, fraction.low * scale);
}

inline double Exp(double x) {
  // A masked logit is far below where the result underflows.
  const double outside = x < -750 ? 0 : kNan;
  const double inside = Rounded(WideExp(x));
  return std::abs(x) < kExpLimit ? inside : outside;
}

inline double Expm1(double x) {
  const double inside = std::copysign(WideExpm1(x).high, x);
  return std::abs(x) < kExpLimit ? inside : kNan;
}

inline double Logistic(double x) {
  const double inside = Rounded(Quotient(1, WideExp(-x) + 1));
  return std::abs(x) < kExpLimit ? inside : kNan;
}

inline double Tanh(double x) {
  // From here on, tanh rounds to 1.
  const Wide e = WideExpm1(std::abs(x) > 30 ? 60 : 2 * std::abs(x));
  return std::copysign(Rounded(Quotient(e, e + 2)), x);
}

// log(x) + `small`.
inline double LogPlus(double x, double small) {
  const auto [near_one, exponent] = fast::SplitLog(x);
  const Wide ratio = Quotient(near_one - 1, ExactSum(near_one, 1));
  const double square = ratio.high * ratio.high;
  const double tail = std::fma(
      square,
      std::fma(ratio.high, Polynomial<11>(&kAtanhSeries[1], square), ratio.low),
      ratio.low);
  const Wide whole = Product(exponent, kLogOfTwo.high);
  const Wide head = ExactSum(whole.high, 2 * ratio.high);
  const double result =
      head.high + (std::fma(exponent, kLogOfTwo.low, whole.low) + head.low +
                   small + 2 * tail);
  const double if_normal =
      x >= std::numeric_limits<double>::min() ? result : kNan;
  return x < kInfinity ? if_normal : kNan;
}

inline double Log(double x) { return LogPlus(x, 0); }

inline double Log1p(double x) {
  const Wide sum = ExactSum(1, x);
  const double far = LogPlus(sum.high, sum.low / sum.high);
  const double near = std::fma(x * x, std::fma(x, 1.0 / 3, -0.5), x);
  return std::abs(x) < 0x1p-20 ? near : far;
}

inline double Rsqrt(double x) {
  const double guess = 1 / std::sqrt(x);
  const Wide root = Product(x, guess);
  const double miss =
      std::fma(-root.low, guess, std::fma(-root.high, guess, 1));
  return std::fma(0.5 * guess, miss, guess);
}

inline double TurnedSin(double x, uint64_t quadrants) {
  using fast::kHalfPiParts;
  const double shifted = std::fma(x, 1 / kHalfPi.high, kRounder);
  const double turns = shifted - kRounder;
  const Wide near =
      ExactSum(std::fma(-turns, kHalfPiParts[0], x), -turns * kHalfPiParts[1]);
  const auto [angle, low] =
      OrderedSum(near.high, std::fma(-turns, kHalfPiParts[2], near.low));
  const Wide second = Product(angle, -0.5 * angle);
  const double square = 2 * second.high;
  const double sine =
      angle + std::fma(angle * square, Polynomial<9>(&kSinSeries[1], square),
                       std::fma(low, second.high, low));
  const Wide head = OrderedSum(1, second.high);
  const double cosine =
      head.high + std::fma(square * square,
                           Polynomial<8>(&kCosSeries[2], square),
                           std::fma(-angle, low, head.low + second.low));
  const double result =
      fast::Turned(sine, cosine, fast::Bits(shifted) + quadrants);
  // Very near a multiple of π/2, its three parts are too few.
  const double if_small =
      std::abs(angle) >= std::abs(turns) * 0x1p-50 ? result : kNan;
  return std::abs(x) < 0x1p20 ? if_small : kNan;
}

inline double Sin(double x) {
  const double sine = TurnedSin(x, 0);
  return x == 0 ? x : sine;
}

inline double Cos(double x) { return TurnedSin(x, 1); }

}  // namespace xla::ops::internal::fast_f64

#endif  // XLA_OPS_INTERNAL_FAST_MATH_F64_H_
