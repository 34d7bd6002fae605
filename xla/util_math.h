// Integer rounding and bit counting. Part of xla/util.h.

#ifndef XLA_UTIL_MATH_H_
#define XLA_UTIL_MATH_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "absl/numeric/bits.h"
#include "xla/numeric/unaligned.h"

namespace xla {

// The quotient rounded down or up, for operands of either sign. No
// intermediate value can overflow.
template <typename T>
constexpr T FloorOfRatio(T dividend, T divisor) {
  const T rest = dividend % divisor;
  const bool negative = rest != 0 && (rest > 0) != (divisor > 0);
  return dividend / divisor - (negative ? 1 : 0);
}
template <typename T>
constexpr T CeilOfRatio(T dividend, T divisor) {
  return FloorOfRatio(dividend, divisor) + (dividend % divisor != 0 ? 1 : 0);
}

// The nearest multiple of `divisor` above or below: 16 and 8 for (13, 8).
template <typename T>
constexpr T RoundUpTo(T value, T divisor) {
  return divisor * CeilOfRatio(value, divisor);
}
template <typename T>
constexpr T RoundDownTo(T value, T divisor) {
  return divisor * FloorOfRatio(value, divisor);
}

template <typename T>
struct DivMod {
  T quotient;
  T modulo;
};

// Python's divmod: {-3, 2} for (-7, 3).
template <typename T>
constexpr DivMod<T> FloorDivMod(T dividend, T divisor) {
  const T quotient = FloorOfRatio(dividend, divisor);
  const T lent = quotient == dividend / divisor ? 0 : divisor;
  return {quotient, static_cast<T>(dividend % divisor + lent)};
}

// The number whose lowest `width` bits are ones.
template <typename T>
constexpr T LsbMask(int width) {
  static_assert(std::is_unsigned_v<T>);
  return width >= std::numeric_limits<T>::digits
             ? std::numeric_limits<T>::max()
             : static_cast<T>((T{1} << width) - 1);
}
template <typename T>
constexpr T KeepLowerBits(T value, int width) {
  return LsbMask<T>(width) & value;
}

// The binary logarithm of an unsigned number, rounded. Both give -1 for zero.
template <typename T>
constexpr int Log2Floor(T x) {
  return static_cast<int>(absl::bit_width(x)) - 1;
}
template <typename T>
constexpr int Log2Ceiling(T x) {
  return Log2Floor(x) + (absl::popcount(x) > 1 ? 1 : 0);
}

constexpr bool IsPowerOf2(size_t x) { return absl::has_single_bit(x); }

// How many of the top bits equal the sign bit, itself included.
template <typename T>
constexpr int CountLeadingSignBits(T x) {
  static_assert(std::is_signed_v<T>);
  return absl::countl_zero(
      static_cast<std::make_unsigned_t<T>>(x < 0 ? ~x : x));
}

// `base` to an integer power, which may be negative for a floating-point base.
template <typename T, typename Exponent>
constexpr T IPow(T base, Exponent exponent) {
  static_assert(std::numeric_limits<Exponent>::is_integer);
  T power(1);
  for (Exponent rest = exponent; rest != 0; rest /= 2) {
    if (rest != exponent) base *= base;
    if (rest % 2 != 0) power *= base;
  }
  return exponent >= 1 || exponent == 0 ? power : T(1) / power;
}

template <typename T>
constexpr bool IsInt32(T x) {
  return static_cast<T>(static_cast<int32_t>(x)) == x;
}

template <typename Enum>
constexpr std::underlying_type_t<Enum> to_underlying(Enum value) noexcept {
  return static_cast<std::underlying_type_t<Enum>>(value);
}

// The integer types of 1, 2, 4 or 8 bytes.
template <size_t kBytes>
struct UnsignedIntegerTypeForSize {
  static_assert(absl::has_single_bit(kBytes) && kBytes <= 8);
  using type = internal::UnsignedOfSize<kBytes>;
};
template <size_t kBytes>
using UnsignedIntegerTypeForSizeType =
    typename UnsignedIntegerTypeForSize<kBytes>::type;
template <size_t kBytes>
using SignedIntegerTypeForSizeType =
    std::make_signed_t<UnsignedIntegerTypeForSizeType<kBytes>>;

}  // namespace xla

#endif  // XLA_UTIL_MATH_H_
