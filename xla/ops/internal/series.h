// The constants and Taylor series of the elementary functions.

#ifndef XLA_OPS_INTERNAL_SERIES_H_
#define XLA_OPS_INTERNAL_SERIES_H_

#include <array>
#include <cstddef>
#include <limits>

#include "xla/ops/internal/wide.h"

namespace xla::ops::internal {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

inline constexpr Wide kLogOfTwo = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
inline constexpr Wide kHalfPi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
inline constexpr Wide kTwoOverRootPi = {0x1.20dd750429b6dp+0,
                                        0x1.1ae3a914fed80p-56};
inline constexpr double kRootOfHalf = 0x1.6a09e667f3bcdp-1;

// Coefficient 0 is 1, and each next is the last times `ratio(n)`.
template <size_t kTerms, typename Ratio>
constexpr std::array<Wide, kTerms> Coefficients(Ratio ratio) {
  std::array<Wide, kTerms> terms = {Wide(1)};
  for (size_t n = 1; n < kTerms; ++n) {
    terms[n] = terms[n - 1] * ratio(static_cast<double>(n));
  }
  return terms;
}

// (e^x - 1) / x, in powers of x.
inline constexpr auto kExpm1Series =
    Coefficients<16>([](double n) { return Wide(1) / (n + 1); });

// sin(x) / x and cos(x), in powers of -x^2.
inline constexpr auto kSinSeries =
    Coefficients<11>([](double n) { return Wide(1) / (2 * n * (2 * n + 1)); });
inline constexpr auto kCosSeries =
    Coefficients<11>([](double n) { return Wide(1) / (2 * n * (2 * n - 1)); });

// atanh(x) / x in powers of x^2, and atan(x) / x in powers of -x^2.
inline constexpr auto kAtanhSeries =
    Coefficients<15>([](double n) { return Wide(2 * n - 1) / (2 * n + 1); });

// erf(x) / (kTwoOverRootPi x e^(-x^2)), in powers of x^2. No term is negative.
inline constexpr auto kErfSeries =
    Coefficients<106>([](double n) { return Wide(2) / (2 * n + 1); });

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_SERIES_H_
