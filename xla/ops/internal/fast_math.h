// The common elementary functions for types of up to 32 bits. They compute in
// doubles to about 43 bits, so that rounding the result is nearly always
// correct. They have no branches, and the compiler vectorises loops of them.
//
// Outside its usual range a function returns NaN. The caller then asks the
// function of the same name in precise_math.h.

#ifndef XLA_OPS_INTERNAL_FAST_MATH_H_
#define XLA_OPS_INTERNAL_FAST_MATH_H_

#include <array>
#include <cmath>
#include <cstdint>

#include "absl/base/casts.h"
#include "xla/ops/internal/series.h"

namespace xla::ops::internal::fast {

// Estrin's scheme, whose halves do not wait for each other.
template <size_t kTerms, size_t kStep = 1>
inline double Polynomial(const Wide* terms, double x) {
  if constexpr (kTerms == 1) {
    return terms->high;
  } else {
    return std::fma(x, Polynomial<kTerms / 2, 2 * kStep>(terms + kStep, x * x),
                    Polynomial<(kTerms + 1) / 2, 2 * kStep>(terms, x * x));
  }
}

// Adding this rounds to a whole number, which the low bits then hold.
inline constexpr double kRounder = 0x1.8p52;

inline uint64_t Bits(double x) { return absl::bit_cast<uint64_t>(x); }
inline double FromBits(uint64_t bits) { return absl::bit_cast<double>(bits); }

// Of the whole number that was added to kRounder.
inline double PowerOfTwo(double shifted) {
  return FromBits((Bits(shifted) + 1023) << 52);
}

// A positive normal number is `near_one` times 2^`exponent`.
struct Factors {
  double near_one;
  double exponent;
};

inline Factors SplitLog(double x) {
  const uint64_t field = (Bits(x) + (Bits(1) - Bits(kRootOfHalf))) >> 52;
  return {FromBits(Bits(x) - (field << 52) + Bits(1)),
          FromBits(Bits(kRounder) + field) - (kRounder + 1023)};
}

// π/2 in parts so short that their multiples are exact.
inline constexpr std::array<double, 3> kHalfPiParts = {
    0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};

// The sine of an angle that lies `quadrant` quarter turns further.
inline double Turned(double sine, double cosine, uint64_t quadrant) {
  const uint64_t odd = 0 - (quadrant & 1);
  return FromBits(((Bits(sine) & ~odd) | (Bits(cosine) & odd)) ^
                  (quadrant >> 1 << 63));
}

// e^x = (1 + fraction) scale.
struct Power {
  double fraction;
  double scale;
};

inline Power SplitExp(double x) {
  // Beyond this, every type has overflowed or underflowed.
  constexpr double kLimit = 120;
  x = x > kLimit ? kLimit : x;
  x = x < -kLimit ? -kLimit : x;
  const double shifted = std::fma(x, 1 / kLogOfTwo.high, kRounder);
  const double rest = std::fma(kRounder - shifted, kLogOfTwo.high, x);
  return {rest * Polynomial<11>(kExpm1Series.data(), rest),
          PowerOfTwo(shifted)};
}

inline double Exp(double x) {
  const Power power = SplitExp(x);
  return std::fma(power.fraction, power.scale, power.scale);
}

inline double Expm1(double x) {
  const Power power = SplitExp(x);
  return std::copysign(std::fma(power.fraction, power.scale, power.scale - 1),
                       x);
}

inline double Log(double x) {
  const auto [near_one, exponent] = SplitLog(x);
  const double ratio = (near_one - 1) / (near_one + 1);
  const double result =
      exponent * kLogOfTwo.high +
      2 * ratio * Polynomial<9>(kAtanhSeries.data(), ratio * ratio);
  const double if_positive = x > 0 ? result : kNan;
  return x < kInfinity ? if_positive : kNan;
}

inline double Log1p(double x) {
  const double sum = 1 + x;
  return std::copysign(Log(sum) + (x - (sum - 1)) / sum, x);
}

inline double Pow(double x, double y) {
  // A power can be exactly a tie of the result's type. Rounding to 40 bits
  // removes the error that would decide it.
  const double near = Exp(y * Log(std::abs(x)));
  const double size = near * 0x1.0008p13 - (near * 0x1.0008p13 - near);
  const double if_whole = y / 2 == std::floor(y / 2) ? size : -size;
  const double if_negative = y == std::floor(y) ? if_whole : kNan;
  return x < 0 ? if_negative : size;
}

inline double Cbrt(double x) {
  return std::copysign(Exp(Log(std::abs(x)) * (1.0 / 3)), x);
}

inline double Rsqrt(double x) { return 1 / std::sqrt(x); }

inline double Logistic(double x) { return 1 / (1 + Exp(-x)); }

inline double Tanh(double x) {
  const double e = Expm1(2 * std::abs(x));
  return std::copysign(e / (e + 2), x);
}

inline double Erf(double x) {
  // From here on, erf rounds to 1.
  const double size = std::abs(x) > 4 ? 4 : std::abs(x);
  const double square = size * size;
  return std::copysign(kTwoOverRootPi.high * size * Exp(-square) *
                           Polynomial<56>(kErfSeries.data(), square),
                       x);
}

// The sine of x, turned by further quadrants.
inline double TurnedSin(double x, uint64_t quadrants) {
  const double shifted = std::fma(x, 1 / kHalfPi.high, kRounder);
  const double turns = shifted - kRounder;
  double angle = x;
  for (const double part : kHalfPiParts) angle = std::fma(-turns, part, angle);
  const double square = -(angle * angle);
  const double result = Turned(angle * Polynomial<7>(kSinSeries.data(), square),
                               Polynomial<8>(kCosSeries.data(), square),
                               Bits(shifted) + quadrants);
  return std::abs(x) < 0x1p20 ? result : kNan;
}

inline double Sin(double x) { return TurnedSin(x, 0); }
inline double Cos(double x) { return TurnedSin(x, 1); }
inline double Tan(double x) { return Sin(x) / Cos(x); }

}  // namespace xla::ops::internal::fast

#endif  // XLA_OPS_INTERNAL_FAST_MATH_H_
