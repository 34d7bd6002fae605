// The one template behind half, bfloat16 and the 8-bit and 4-bit floats. Use it
// through the names in xla/types.h:
//
//   bfloat16 x(0.3);       // Explicit, and rounded once from any number.
//   float y = x;           // Implicit, because it is exact.
//   bfloat16 z = x * x;    // Correctly rounded.
//
// A value that the format has no place for becomes infinity, else NaN, else the
// largest value.

#ifndef XLA_NUMERIC_NARROW_FLOAT_H_
#define XLA_NUMERIC_NARROW_FLOAT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>
#include <typeindex>  // The lightest header that declares std::hash.
#include <utility>

#include "xla/numeric/float_format.h"

namespace xla::internal {

// WidenPattern of each byte.
template <const FloatFormat& kFormat>
inline constexpr auto kWidenedBytes = [] {
  std::array<uint32_t, 256> patterns = {};
  for (size_t i = 0; i < patterns.size(); ++i) {
    patterns[i] = WidenPattern(kFormat, i);
  }
  return patterns;
}();

template <const FloatFormat& kFormat>
class NarrowFloat {
 public:
  using Rep = std::conditional_t<(kFormat.bits() > 8), uint16_t, uint8_t>;

  // All bits zero.
  constexpr NarrowFloat() = default;

  // From any number, the other narrow types included.
  template <typename T,
            typename = decltype(static_cast<double>(std::declval<const T&>()))>
  [[gnu::always_inline]] explicit constexpr NarrowFloat(const T& value)
      : rep_(static_cast<Rep>(Encode(value))) {}

  static constexpr const FloatFormat& format() { return kFormat; }

  // To and from the bit pattern.
  constexpr Rep rep() const { return rep_; }
  static constexpr NarrowFloat FromRep(Rep rep) {
    NarrowFloat result;
    result.rep_ = rep;
    return result;
  }

  // Comparisons and mixed arithmetic work through this conversion.
  // NOLINTNEXTLINE(google-explicit-constructor)
  [[gnu::always_inline]] operator float() const {
    if constexpr (sizeof(Rep) == 1) {
      return absl::bit_cast<float>(kWidenedBytes<kFormat>[rep_]);
    } else {
      return absl::bit_cast<float>(WidenPattern(kFormat, rep_));
    }
  }

  constexpr NarrowFloat operator+() const { return *this; }
  constexpr NarrowFloat operator-() const {
    if (!kFormat.has_sign()) return FromRep(kFormat.quiet_nan());
    if (!kFormat.has_negative_zero() && magnitude() == 0) return *this;
    return FromRep(static_cast<Rep>(rep_ ^ kFormat.sign_mask()));
  }

  // A float has two more than twice the digits of any of these formats, so
  // rounding its result again gives what rounding the exact result would.
  [[gnu::always_inline]] friend NarrowFloat operator+(NarrowFloat a,
                                                      NarrowFloat b) {
    return Rounded(a.wide() + b.wide());
  }
  [[gnu::always_inline]] friend NarrowFloat operator-(NarrowFloat a,
                                                      NarrowFloat b) {
    return Rounded(a.wide() - b.wide());
  }
  [[gnu::always_inline]] friend NarrowFloat operator*(NarrowFloat a,
                                                      NarrowFloat b) {
    return Rounded(a.wide() * b.wide());
  }
  [[gnu::always_inline]] friend NarrowFloat operator/(NarrowFloat a,
                                                      NarrowFloat b) {
    return Rounded(a.wide() / b.wide());
  }
  NarrowFloat& operator+=(NarrowFloat other) { return *this = *this + other; }
  NarrowFloat& operator-=(NarrowFloat other) { return *this = *this - other; }
  NarrowFloat& operator*=(NarrowFloat other) { return *this = *this * other; }
  NarrowFloat& operator/=(NarrowFloat other) { return *this = *this / other; }
  NarrowFloat& operator++() { return *this += NarrowFloat(1); }
  NarrowFloat& operator--() { return *this -= NarrowFloat(1); }
  NarrowFloat operator++(int) { return std::exchange(*this, ++FromRep(rep_)); }
  NarrowFloat operator--(int) { return std::exchange(*this, --FromRep(rep_)); }

  // Found by argument-dependent lookup. Their namesakes in std work as well,
  // through the conversion to float.
  friend constexpr bool isnan(NarrowFloat x) { return kFormat.IsNan(x.rep_); }
  friend constexpr bool isinf(NarrowFloat x) {
    return kFormat.IsInfinite(x.rep_);
  }
  friend constexpr bool isfinite(NarrowFloat x) {
    return !isnan(x) && !isinf(x);
  }
  friend constexpr NarrowFloat abs(NarrowFloat x) {
    return kFormat.IsNegative(x.rep_) ? -x : x;
  }

  template <typename Char, typename Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(
      std::basic_ostream<Char, Traits>& stream, NarrowFloat x) {
    return stream << static_cast<float>(x);
  }

  template <typename State>
  friend State AbslHashValue(State state, NarrowFloat x) {
    return State::combine(std::move(state), static_cast<float>(x));
  }

 private:
  template <typename T>
  [[gnu::always_inline]] static constexpr uint64_t Encode(const T& value) {
    if constexpr (std::is_integral_v<T>) {
      // A 64-bit integer would be rounded twice on its way through a double.
      const auto bits = static_cast<uint64_t>(+value);
      const bool negative = std::is_signed_v<T> && (bits >> 63) != 0;
      return EncodeFloat(kFormat, negative, negative ? 0 - bits : bits, 0);
    } else if constexpr (std::is_same_v<T, long double>) {
      return EncodeFloat(kFormat, RoundToOdd(value));
    } else if constexpr (std::is_same_v<T, float>) {
      return EncodeNarrowFloat(kFormat, value);
    } else {
      return EncodeFloat(kFormat, static_cast<double>(value));
    }
  }

  // Arithmetic on two bf16 gives no NaN with a bit set in its low half, so
  // rounding leaves every NaN as it is.
  template <typename Wide>
  [[gnu::always_inline]] static NarrowFloat Rounded(Wide result) {
    if constexpr (kFormat.bits() == 16 && kFormat.bias == kF32Format.bias) {
      return FromRep(ShiftRightRounded(absl::bit_cast<uint32_t>(result), 16U));
    } else {
      return NarrowFloat(result);
    }
  }

  constexpr uint64_t magnitude() const {
    return rep_ & kFormat.magnitude_mask();
  }
  // The products of f8e8m0fnu would underflow in a float.
  [[gnu::always_inline]] std::conditional_t<kFormat.has_sign(), float, double>
  wide() const {
    return static_cast<float>(*this);
  }

  Rep rep_ = 0;
};

template <typename T>
inline constexpr bool kIsNarrowFloat = false;
template <const FloatFormat& kFormat>
inline constexpr bool kIsNarrowFloat<NarrowFloat<kFormat>> = true;

}  // namespace xla::internal

// NOLINTBEGIN(readability-identifier-naming): the standard's names.
template <const xla::internal::FloatFormat& kFormat>
struct std::numeric_limits<xla::internal::NarrowFloat<kFormat>> {
 private:
  using T = xla::internal::NarrowFloat<kFormat>;

  static constexpr T FromPattern(uint64_t pattern) {
    return T::FromRep(static_cast<typename T::Rep>(pattern));
  }
  static constexpr T PowerOfTwo(int exponent) {
    return FromPattern(xla::internal::EncodeFloat(kFormat, false, 1, exponent));
  }

 public:
  static constexpr bool is_specialized = true;
  static constexpr bool is_signed = kFormat.has_sign();
  static constexpr bool is_integer = false;
  static constexpr bool is_exact = false;
  static constexpr bool is_bounded = true;
  static constexpr bool is_modulo = false;
  static constexpr bool is_iec559 = kFormat.has_infinity();
  static constexpr bool has_infinity = kFormat.has_infinity();
  static constexpr bool has_quiet_NaN = kFormat.has_nan();
  static constexpr bool has_signaling_NaN = kFormat.has_infinity();
  static constexpr bool has_denorm_loss = false;
  static constexpr float_denorm_style has_denorm =
      kFormat.has_zero() ? denorm_present : denorm_absent;
  static constexpr float_round_style round_style = round_to_nearest;
  static constexpr bool traps = false;
  static constexpr bool tinyness_before = false;

  static constexpr int radix = 2;
  static constexpr int digits = kFormat.mantissa_bits + 1;
  static constexpr int digits10 =
      xla::internal::FloorLog10OfPowerOfTwo(digits - 1);
  static constexpr int max_digits10 = kFormat.printed_digits;
  static constexpr int min_exponent = kFormat.min_exponent() + 1;
  static constexpr int max_exponent = kFormat.max_exponent() + 1;
  static constexpr int min_exponent10 =
      -xla::internal::FloorLog10OfPowerOfTwo(1 - min_exponent);
  static constexpr int max_exponent10 =
      xla::internal::FloorLog10OfPowerOfTwo(max_exponent);

  static constexpr T min() { return PowerOfTwo(kFormat.min_exponent()); }
  static constexpr T max() { return FromPattern(kFormat.largest()); }
  static constexpr T lowest() { return is_signed ? -max() : min(); }
  static constexpr T denorm_min() {
    return PowerOfTwo(kFormat.min_exponent() - kFormat.mantissa_bits);
  }
  static constexpr T epsilon() { return PowerOfTwo(-kFormat.mantissa_bits); }
  static constexpr T round_error() { return PowerOfTwo(-1); }
  // What converting a float's infinity gives, in a format that has none.
  static constexpr T infinity() { return FromPattern(kFormat.overflow()); }
  static constexpr T quiet_NaN() { return FromPattern(kFormat.quiet_nan()); }
  static constexpr T signaling_NaN() {
    return has_signaling_NaN ? FromPattern(kFormat.infinity() +
                                           (kFormat.mantissa_mask() + 1) / 4)
                             : quiet_NaN();
  }
};
// NOLINTEND(readability-identifier-naming)

template <const xla::internal::FloatFormat& kFormat>
struct std::hash<xla::internal::NarrowFloat<kFormat>> {
  size_t operator()(xla::internal::NarrowFloat<kFormat> x) const {
    return x == 0.0F ? 0 : x.rep();  // The two zeros are equal.
  }
};

#endif  // XLA_NUMERIC_NARROW_FLOAT_H_
