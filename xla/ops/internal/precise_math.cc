// Each function reduces its argument to a small range, sums a Taylor series to
// about 62 bits in double-double arithmetic, and rounds once.

#include "xla/ops/internal/precise_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "absl/base/casts.h"
#include "absl/types/span.h"
#include "xla/ops/internal/series.h"
#include "xla/ops/internal/wide.h"

namespace xla::ops::internal::precise {
namespace {

// Below this, x is the nearest double to expm1(x), sin(x) and their like.
constexpr double kTiny = 0x1p-54;
// Above this, 1 vanishes beside e^x; and above its square, beside x^2.
constexpr double kLarge = 45;
constexpr double kHuge = 0x1p35;

// Only the first `wide` terms are large enough to need more than a double.
Wide SumSeries(absl::Span<const Wide> terms, size_t wide, Wide x) {
  double tail = 0;
  for (size_t n = terms.size(); n-- > wide;) {
    tail = tail * x.high + terms[n].high;
  }
  Wide sum = tail;
  for (size_t n = wide; n-- > 0;) sum = sum * x + terms[n];
  return sum;
}

// e^x = (1 + fraction) 2^exponent.
struct Power {
  Wide fraction;
  int exponent;
};

Power SplitExp(Wide x) {
  const double exponent = std::nearbyint(x.high / kLogOfTwo.high);
  const Wide rest = x - kLogOfTwo * exponent;
  return {rest * SumSeries(kExpm1Series, 4, rest), static_cast<int>(exponent)};
}

double RoundedExp(Wide x) {
  if (!(std::abs(x.high) < 800)) return x.high < 0 ? 0 : x.high + kInfinity;
  const Power power = SplitExp(x);
  return std::ldexp((power.fraction + 1).high, power.exponent);
}

// These two are for |x| up to twice kLarge.
Wide WideExp(Wide x) {
  const Power power = SplitExp(x);
  return Scaled(power.fraction + 1, power.exponent);
}

Wide WideExpm1(Wide x) {
  const Power power = SplitExp(x);
  if (power.exponent == 0) return power.fraction;
  return Scaled(power.fraction + 1, power.exponent) - 1;
}

// log(1 + x) = 2 atanh(x / (2 + x)), for 1 + x within a factor √2 of 1.
Wide LogNearOne(Wide x) {
  if (std::abs(x.high) < kTiny * kTiny) return x;
  const Wide ratio = x / (x + 2);
  return (ratio + ratio) * SumSeries(kAtanhSeries, 3, ratio * ratio);
}

// For a positive and finite x.
Wide WideLog(Wide x) {
  int exponent = 0;
  if (std::frexp(x.high, &exponent) < kRootOfHalf) --exponent;
  return kLogOfTwo * exponent + LogNearOne(Scaled(x, -exponent) - 1);
}

Wide WideLog1p(Wide x) {
  return std::abs(x.high) < 0.25 ? LogNearOne(x) : WideLog(x + 1);
}

// x = (angle + quadrant π/2) modulo 2π, where |angle| <= π/4.
struct Angle {
  Wide angle;
  int quadrant;
};

// The binary fraction of 2/π, after one word of zeros.
constexpr std::array<uint64_t, 21> kTwoOverPi = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
    0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab, 0xf0cfbc209af4361d};

// Payne and Hanek's method, for a finite x >= 0. The earlier bits of 2/π add
// only whole turns, and those after the next 192 too little to matter.
Angle ReduceAngle(double x) {
  using Word128 = unsigned __int128;
  if (x <= kHalfPi.high / 2) return {x, 0};
  const auto bits = absl::bit_cast<uint64_t>(x);
  const uint64_t significand = bits << 12 >> 12 | uint64_t{1} << 52;
  const int first = static_cast<int>(bits >> 52) - 1075 + 62;
  const auto part = [&](int word) {
    const uint64_t* pair = &kTwoOverPi[first / 64 + word];
    const Word128 window = (Word128{pair[0]} << 64 | pair[1]) << (first % 64);
    return (window >> 64) * significand;
  };
  const Word128 turns = (part(0) << 64) + part(1) + (part(2) >> 64);
  const auto fraction = static_cast<__int128>(turns << 2);
  const Word128 size = fraction < 0 ? -(turns << 2) : turns << 2;
  const auto piece = [&](int shift) {
    return static_cast<double>(static_cast<uint64_t>(size >> shift) &
                               ((uint64_t{1} << 43) - 1));
  };
  const Wide angle = (ExactSum(piece(86) * 0x1p-42, piece(43) * 0x1p-85) +
                      piece(0) * 0x1p-128) *
                     kHalfPi;
  return {fraction < 0 ? -angle : angle,
          static_cast<int>(turns >> 126) + (fraction < 0 ? 1 : 0)};
}

// The sine of the angle, turned by further quadrants.
Wide WideSin(const Angle& x, int quadrants = 0) {
  const int quadrant = x.quadrant + quadrants;
  const Wide square = -(x.angle * x.angle);
  const Wide value = quadrant % 2 == 0
                         ? x.angle * SumSeries(kSinSeries, 3, square)
                         : SumSeries(kCosSeries, 3, square);
  return quadrant % 4 < 2 ? value : -value;
}

// The angle of (x, y) for y >= 0. Neither is far above 1, and one is near it.
Wide WideAtan2(Wide y, Wide x) {
  const bool left = std::signbit(x.high);
  if (left) x = -x;
  const bool steep = y.high > x.high;
  Wide slope = steep ? x / y : y / x;
  // Each round halves the angle.
  for (int i = 0; i < 2; ++i) {
    slope = slope / (SquareRoot(slope * slope + 1) + 1);
  }
  Wide angle = slope * SumSeries(kAtanhSeries, 3, -(slope * slope)) * 4;
  if (steep) angle = kHalfPi - angle;
  return left ? kHalfPi * 2 - angle : angle;
}

// For |x| <= 1.
Wide OtherLeg(double x) { return SquareRoot(ExactSum(1, -x) * ExactSum(1, x)); }

// x^2 + y^2 = sum 4^exponent, for finite parts that are not both zero.
std::pair<Wide, int> SumOfSquares(Wide x, double y) {
  const int exponent = std::ilogb(std::max(std::abs(x.high), std::abs(y)));
  x = Scaled(x, -exponent);
  y = std::ldexp(y, -exponent);
  return {x * x + ExactProduct(y, y), exponent};
}

double LogOfNorm(Wide x, double y) {
  if (!std::isfinite(x.high) || !std::isfinite(y) || (x.high == 0 && y == 0)) {
    return Log(Hypot(x.high, y));
  }
  const auto [sum, exponent] = SumOfSquares(x, y);
  if (std::abs(exponent) < 4)
    return WideLog(Scaled(sum, 2 * exponent)).high / 2;
  return (WideLog(sum) * 0.5 + kLogOfTwo * exponent).high;
}

// For the odd functions: `value` belongs to |x|.
double WithSignOf(double x, double value) {
  return std::signbit(x) ? -value : value;
}

bool IsTinyOrNan(double x) { return !(std::abs(x) >= kTiny); }

}  // namespace

double Exp(double x) { return RoundedExp(x); }

double Expm1(double x) {
  if (IsTinyOrNan(x)) return x;
  return std::abs(x) > kLarge ? Exp(x) - 1 : WideExpm1(x).high;
}

double Log(double x) {
  if (x > 0) return x == kInfinity ? x : WideLog(x).high;
  return x == 0 ? -kInfinity : kNan;
}

double Log1p(double x) {
  if (IsTinyOrNan(x)) return x;
  return x > -1 && x < kInfinity ? WideLog1p(x).high : Log(x + 1);
}

double Pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (std::isnan(x) || std::isnan(y)) return kNan;
  const double size = std::abs(x);
  const bool is_whole = y == std::floor(y);
  const bool is_odd = is_whole && y / 2 != std::floor(y / 2);
  const double sign = std::signbit(x) && is_odd ? -1 : 1;
  if (x < 0 && size < kInfinity && !is_whole) return kNan;
  if (size == 1) return sign;
  if (size == 0 || size == kInfinity || std::abs(y) > 0x1p64) {
    return sign * ((size > 1) == (y > 0) ? kInfinity : 0);
  }
  return sign * RoundedExp(WideLog(size) * y);
}

double Cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  return WithSignOf(x, RoundedExp(WideLog(std::abs(x)) / 3));
}

double Rsqrt(double x) {
  if (!(x > 0 && x < kInfinity)) return 1 / std::sqrt(x);
  const int half = std::ilogb(x) / 2;
  return std::ldexp((1 / SquareRoot(std::ldexp(x, -2 * half))).high, -half);
}

double Logistic(double x) {
  if (!(x > -kLarge)) return Exp(x);
  return x > kLarge ? 1 : (1 / (WideExp(-x) + 1)).high;
}

double Erf(double x) {
  const double size = std::abs(x);
  if (!(size >= 0x1p-900)) return x * kTwoOverRootPi.high;
  if (size >= 6) return WithSignOf(x, 1);
  // The terms fall off as the tail of a Poisson distribution with mean x^2.
  const auto count = static_cast<size_t>(size * size + 9.5 * size + 12);
  const Wide square = ExactProduct(x, x);
  const Wide sum = SumSeries({kErfSeries.data(), count}, count - 6, square);
  return (kTwoOverRootPi * x * (WideExp(-square) * sum)).high;
}

double Sin(double x) {
  if (IsTinyOrNan(x)) return x;
  if (std::isinf(x)) return kNan;
  return WithSignOf(x, WideSin(ReduceAngle(std::abs(x))).high);
}

double Cos(double x) {
  return std::isfinite(x) ? WideSin(ReduceAngle(std::abs(x)), 1).high : kNan;
}

double Tan(double x) {
  if (IsTinyOrNan(x)) return x;
  if (std::isinf(x)) return kNan;
  const Angle angle = ReduceAngle(std::abs(x));
  return WithSignOf(x, (WideSin(angle) / WideSin(angle, 1)).high);
}

double Asin(double x) {
  if (IsTinyOrNan(x)) return x;
  if (std::abs(x) > 1) return kNan;
  return WithSignOf(x, WideAtan2(std::abs(x), OtherLeg(x)).high);
}

double Acos(double x) {
  return std::abs(x) <= 1 ? WideAtan2(OtherLeg(x), x).high : kNan;
}

double Atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNan;
  if (std::isinf(x) || std::isinf(y)) {
    x = std::copysign(std::isinf(x) ? 1 : 0, x);
    y = std::copysign(std::isinf(y) ? 1 : 0, y);
  }
  if (y == 0) x = std::copysign(1, x);
  if (x > 0 && std::abs(y / x) < kTiny) return y / x;
  const int exponent = -std::ilogb(std::max(std::abs(x), std::abs(y)));
  return WithSignOf(
      y, WideAtan2(std::ldexp(std::abs(y), exponent), std::ldexp(x, exponent))
             .high);
}

double Sinh(double x) {
  if (IsTinyOrNan(x)) return x;
  if (std::abs(x) > kLarge) return WithSignOf(x, Cosh(x));
  const Wide e = WideExpm1(std::abs(x));
  return WithSignOf(x, (e + e / (e + 1)).high / 2);
}

double Cosh(double x) {
  const double size = std::abs(x);
  if (!std::isfinite(x)) return size;
  if (size > kLarge) return RoundedExp(size - kLogOfTwo);
  const Wide e = WideExp(size);
  return (e + 1 / e).high / 2;
}

double Tanh(double x) {
  if (IsTinyOrNan(x)) return x;
  const Wide e = WideExpm1(2 * std::min(std::abs(x), kLarge));
  return WithSignOf(x, (e / (e + 2)).high);
}

double Asinh(double x) {
  if (IsTinyOrNan(x) || std::isinf(x)) return x;
  const double size = std::abs(x);
  if (size > kHuge) return WithSignOf(x, Acosh(size));
  const Wide square = ExactProduct(x, x);
  return WithSignOf(
      x, WideLog1p(square / (SquareRoot(square + 1) + 1) + size).high);
}

double Acosh(double x) {
  if (!(x >= 1)) return kNan;
  if (x > kHuge) return x == kInfinity ? x : (WideLog(x) + kLogOfTwo).high;
  const Wide excess = ExactSum(x, -1);
  return WideLog1p(excess + SquareRoot(excess * (excess + 2))).high;
}

double Atanh(double x) {
  if (IsTinyOrNan(x)) return x;
  const double size = std::abs(x);
  if (size >= 1) return size == 1 ? x * kInfinity : kNan;
  return WithSignOf(x, WideLog1p(2 * size / ExactSum(1, -size)).high / 2);
}

double Hypot(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) return kInfinity;
  if (std::isnan(x + y) || x == 0 || y == 0) return std::abs(x + y);
  const auto [sum, exponent] = SumOfSquares(x, y);
  return std::ldexp(SquareRoot(sum).high, exponent);
}

double LogHypot(double x, double y) { return LogOfNorm(x, y); }

double LogHypot1p(double x, double y) {
  if (!(std::abs(x) < 0.5 && std::abs(y) < 0.5)) {
    return LogOfNorm(ExactSum(1, x), y);
  }
  return WideLog1p(ExactSum(2, x) * x + ExactProduct(y, y)).high / 2;
}

}  // namespace xla::ops::internal::precise
