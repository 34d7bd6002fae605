// Double-double arithmetic: a number of about 106 bits as the sum of two
// doubles. It uses only operations that IEEE 754 defines exactly, so it gives
// the same bits everywhere. Magnitudes must stay below 2^995.

#ifndef XLA_OPS_INTERNAL_WIDE_H_
#define XLA_OPS_INTERNAL_WIDE_H_

#include <cmath>

namespace xla::ops::internal {

struct Wide {
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr Wide(double high = 0, double low = 0) : high(high), low(low) {}

  double high;  // The nearest double.
  double low;
};

constexpr Wide ExactSum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

// The same in fewer steps, if `small` is not the larger.
constexpr Wide OrderedSum(double large, double small) {
  const double sum = large + small;
  return {sum, small - (sum - large)};
}

// Dekker's method: halves of 26 bits multiply without rounding.
constexpr Wide ExactProduct(double a, double b) {
  constexpr double kSplitter = 0x1p27 + 1;
  const double a_top = kSplitter * a - (kSplitter * a - a);
  const double b_top = kSplitter * b - (kSplitter * b - b);
  const double a_rest = a - a_top;
  const double b_rest = b - b_top;
  return {a * b, (a_top * b_top - a * b) + a_top * b_rest + a_rest * b_top +
                     a_rest * b_rest};
}

constexpr Wide operator-(Wide a) { return {-a.high, -a.low}; }

constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = ExactSum(a.high, b.high);
  return OrderedSum(sum.high, sum.low + (a.low + b.low));
}

constexpr Wide operator-(Wide a, Wide b) { return a + -b; }

constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = ExactProduct(a.high, b.high);
  return OrderedSum(product.high,
                    product.low + (a.high * b.low + a.low * b.high));
}

constexpr Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return OrderedSum(quotient, (a - b * quotient).high / b.high);
}

inline Wide SquareRoot(Wide a) {
  if (a.high == 0) return 0;
  const double root = std::sqrt(a.high);
  return OrderedSum(root, (a - ExactProduct(root, root)).high / (2 * root));
}

// Times 2^`exponent`.
inline Wide Scaled(Wide a, int exponent) {
  return {std::ldexp(a.high, exponent), std::ldexp(a.low, exponent)};
}

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_WIDE_H_
