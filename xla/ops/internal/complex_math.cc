// The inverse functions and tanh follow Kahan's "Branch Cuts for Complex
// Elementary Functions", whose formulas do not cancel.

#include "xla/ops/internal/complex_math.h"

#include <algorithm>
#include <cmath>

#include "xla/ops/internal/precise_math.h"
#include "xla/ops/internal/series.h"

namespace xla::ops::internal {
namespace {

constexpr Complex128 kOne = {1, 0};

// Above this, e^x overflows although a part of the result may not.
constexpr double kLargeExponent = 700;

bool IsInfinite(Complex128 z) { return std::isinf(z.re) || std::isinf(z.im); }
bool IsFinite(Complex128 z) {
  return std::isfinite(z.re) && std::isfinite(z.im);
}
double LargerPart(Complex128 z) {
  return std::max(std::abs(z.re), std::abs(z.im));
}

Complex128 Scaled(Complex128 z, int exponent) {
  return {std::ldexp(z.re, exponent), std::ldexp(z.im, exponent)};
}
Complex128 TimesI(Complex128 z) { return {-z.im, z.re}; }
Complex128 OverI(Complex128 z) { return {z.im, -z.re}; }

// The direction of an infinite number, with parts of 0 and 1.
Complex128 Direction(Complex128 z) {
  return {std::copysign(std::isinf(z.re) ? 1 : 0, z.re),
          std::copysign(std::isinf(z.im) ? 1 : 0, z.im)};
}

// A product in which an exact zero wins over an overflow.
double Times(double size, double factor) {
  return factor == 0 ? std::copysign(1, size) * factor : size * factor;
}

// `scale` e^z.
Complex128 ScaledExp(Complex128 z, double scale) {
  if (z.re == -kInfinity && !std::isfinite(z.im)) return {0, 0};
  const bool split = z.re > kLargeExponent;
  const double size = precise::Exp(split ? z.re / 2 : z.re);
  const double rest = split ? size * scale : scale;
  return {size * precise::Cos(z.im) * rest,
          Times(rest, Times(size, precise::Sin(z.im)))};
}

// The roots of 1 - z and 1 + z, with the signs of zeros that Kahan's need.
Complex128 RootBelow(Complex128 z) { return complex::Sqrt({1 - z.re, -z.im}); }
Complex128 RootAbove(Complex128 z) { return complex::Sqrt({1 + z.re, z.im}); }

// Where 1 vanishes beside z^2, acosh(z) is log(2z).
bool IsHuge(Complex128 z) { return LargerPart(z) > 0x1p35; }

}  // namespace

// Smith's method, with the infinities and zeros of C's Annex G.
Complex128 operator/(Complex128 a, Complex128 b) {
  if (b.re == 0 && b.im == 0) {
    const double infinity = std::copysign(kInfinity, b.re);
    return {a.re * infinity, a.im * infinity};
  }
  if (IsInfinite(a) && IsFinite(b)) {
    const Complex128 direction = Direction(a) * Complex128{b.re, -b.im};
    return {direction.re * kInfinity, direction.im * kInfinity};
  }
  if (IsFinite(a) && IsInfinite(b)) {
    const Complex128 direction = Scaled(a, -1) * Direction({b.re, -b.im});
    return {direction.re * 0, direction.im * 0};
  }
  const double larger = std::max(LargerPart(a), LargerPart(b));
  if (larger > 0x1p1022 || larger < 0x1p-900) {
    a = Scaled(a, larger > 1 ? -1 : 200);
    b = Scaled(b, larger > 1 ? -1 : 200);
  }
  if (std::abs(b.re) < std::abs(b.im)) {
    a = OverI(a);
    b = OverI(b);
  }
  const double ratio = b.im / b.re;
  const double divisor = b.re + b.im * ratio;
  return {(a.re + a.im * ratio) / divisor, (a.im - a.re * ratio) / divisor};
}

namespace complex {

double Abs(Complex128 z) { return precise::Hypot(z.re, z.im); }

Complex128 Sign(Complex128 z) {
  if (std::isnan(z.re) || std::isnan(z.im)) return {kNan, kNan};
  if (LargerPart(z) == 0) return {0, 0};
  if (IsFinite(z)) z = Scaled(z, -std::ilogb(LargerPart(z)));
  const double size = Abs(z);
  return {z.re / size, z.im / size};
}

Complex128 Sqrt(Complex128 z) {
  if (std::isinf(z.im)) return {kInfinity, z.im};
  if (z.re == 0 && z.im == 0) return {0, z.im};
  const int half = IsFinite(z) ? std::ilogb(LargerPart(z)) / 2 : 0;
  const Complex128 near_one = Scaled(z, -2 * half);
  const double larger =
      std::ldexp(std::sqrt((std::abs(near_one.re) + Abs(near_one)) / 2), half);
  const double smaller = z.im / (2 * larger);
  if (z.re >= 0) return {larger, smaller};
  return {std::abs(smaller), std::copysign(larger, z.im)};
}

Complex128 Rsqrt(Complex128 z) { return kOne / Sqrt(z); }

Complex128 Cbrt(Complex128 z) {
  const double size = LargerPart(z) > 1 ? 2 * precise::Cbrt(Abs(Scaled(z, -3)))
                                        : precise::Cbrt(Abs(z));
  const double angle = precise::Atan2(z.im, z.re) / 3;
  return {size * precise::Cos(angle), Times(size, precise::Sin(angle))};
}

Complex128 Exp(Complex128 z) { return ScaledExp(z, 1); }

Complex128 Expm1(Complex128 z) {
  const Complex128 power = Exp(z);
  if (!(std::abs(z.re) < 1)) return {power.re - 1, power.im};
  const double half_sine = precise::Sin(z.im / 2);
  return {precise::Expm1(z.re) * precise::Cos(z.im) - 2 * half_sine * half_sine,
          power.im};
}

Complex128 Log(Complex128 z) {
  return {precise::LogHypot(z.re, z.im), precise::Atan2(z.im, z.re)};
}

Complex128 Log1p(Complex128 z) {
  return {precise::LogHypot1p(z.re, z.im), precise::Atan2(z.im, 1 + z.re)};
}

Complex128 Pow(Complex128 base, Complex128 exponent) {
  if (exponent == Complex128{0, 0} || base == kOne) return kOne;
  if (base == Complex128{0, 0} && exponent.re > 0) return {0, 0};
  if (exponent.im == 0 && base.im == 0 && base.re > 0) {
    return {precise::Pow(base.re, exponent.re), 0};
  }
  // Multiplying keeps small whole powers exact: (1 + i)^2 is 2i.
  if (exponent.im == 0 && std::abs(exponent.re) <= 16 &&
      exponent.re == std::floor(exponent.re)) {
    Complex128 power = base;
    for (int i = 1; i < std::abs(exponent.re); ++i) power = power * base;
    if (IsFinite(power)) return exponent.re > 0 ? power : kOne / power;
  }
  return Exp(exponent * Log(base));
}

Complex128 Logistic(Complex128 z) {
  if (z.re >= 0) return kOne / (kOne + Exp(-z));
  const Complex128 power = Exp(z);
  return power / (kOne + power);
}

Complex128 Sinh(Complex128 z) {
  if (z.re > kLargeExponent) return ScaledExp(z, 0.5);
  if (z.re < -kLargeExponent) return -ScaledExp(-z, 0.5);
  return {precise::Sinh(z.re) * precise::Cos(z.im),
          precise::Cosh(z.re) * precise::Sin(z.im)};
}

Complex128 Cosh(Complex128 z) {
  if (std::abs(z.re) > kLargeExponent) return ScaledExp(z.re > 0 ? z : -z, 0.5);
  return {precise::Cosh(z.re) * precise::Cos(z.im),
          precise::Sinh(z.re) * precise::Sin(z.im)};
}

Complex128 Tanh(Complex128 z) {
  if (std::abs(z.re) > 22) {
    const double angle = std::isinf(z.re) && !std::isfinite(z.im) ? 0 : z.im;
    return {std::copysign(1, z.re), 4 * precise::Sin(angle) *
                                        precise::Cos(angle) *
                                        precise::Exp(-2 * std::abs(z.re))};
  }
  const double tangent = precise::Tan(z.im);
  const double secant_squared = 1 + tangent * tangent;
  const double sinh = precise::Sinh(z.re);
  const double divisor = 1 + secant_squared * sinh * sinh;
  return {secant_squared * precise::Cosh(z.re) * sinh / divisor,
          tangent / divisor};
}

Complex128 Sin(Complex128 z) { return OverI(Sinh(TimesI(z))); }
Complex128 Cos(Complex128 z) { return Cosh(TimesI(z)); }
Complex128 Tan(Complex128 z) { return OverI(Tanh(TimesI(z))); }

Complex128 Asin(Complex128 z) {
  if (IsHuge(z)) {
    return {precise::Atan2(z.re, std::abs(z.im)),
            std::copysign(Acosh(z).re, z.im)};
  }
  const Complex128 below = RootBelow(z);
  const Complex128 above = RootAbove(z);
  return {precise::Atan2(z.re, below.re * above.re - below.im * above.im),
          precise::Asinh(below.re * above.im - below.im * above.re)};
}

Complex128 Acos(Complex128 z) {
  const double angle =
      IsHuge(z) ? precise::Atan2(std::abs(z.im), z.re)
                : 2 * precise::Atan2(RootBelow(z).re, RootAbove(z).re);
  return {angle, -Asin(z).im};
}

Complex128 Atan2(Complex128 y, Complex128 x) {
  const double larger = std::max(LargerPart(x), LargerPart(y));
  if (x.im == 0 && y.im == 0) return {precise::Atan2(y.re, x.re), 0};
  if (larger > 0 && larger < kInfinity) {
    x = Scaled(x, -std::ilogb(larger));
    y = Scaled(y, -std::ilogb(larger));
  }
  return OverI(Log((x + TimesI(y)) / Sqrt(x * x + y * y)));
}

Complex128 Asinh(Complex128 z) { return OverI(Asin(TimesI(z))); }

Complex128 Acosh(Complex128 z) {
  if (IsHuge(z)) return Log(z) + Complex128{kLogOfTwo.high, -0.0};
  const Complex128 acos = Acos(z);
  return {std::abs(acos.im), std::copysign(acos.re, z.im)};
}

Complex128 Atanh(Complex128 z) {
  if (std::signbit(z.re)) return -Atanh(-z);
  if (IsHuge(z)) {
    return kOne / z + Complex128{0, std::copysign(kHalfPi.high, z.im)};
  }
  const double distance = precise::Hypot(1 - z.re, z.im);
  const double re = distance < 0x1p-100
                        ? (kLogOfTwo.high - precise::Log(distance)) / 2
                        : precise::Log1p(4 * z.re / distance / distance) / 4;
  return {re,
          precise::Atan2(2 * z.im, (1 - z.re) * (1 + z.re) - z.im * z.im) / 2};
}

}  // namespace complex
}  // namespace xla::ops::internal
