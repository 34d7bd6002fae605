// Binary floating-point formats as data, and the one rounding routine that
// serves them all:
//
//   uint64_t bits = EncodeFloat(kF8E4M3FNFormat, 0.3);  // 0x2a
//   float value = DecodeNarrowFloat(kF8E4M3FNFormat, bits);  // 0.3125
//
// Everything is inline, so that a constant format folds into the code.

#ifndef XLA_NUMERIC_FLOAT_FORMAT_H_
#define XLA_NUMERIC_FLOAT_FORMAT_H_

#include <algorithm>
#include <cstdint>

#include "absl/base/casts.h"

namespace xla::internal {

// Which bit patterns of a format are not ordinary numbers.
enum class SpecialValues : uint8_t {
  kNone,             // Every pattern is finite, and overflow saturates.
  kIeee,             // The top exponent holds infinity and the NaNs.
  kAllOnesNan,       // "fn": no infinity; one NaN of each sign.
  kNegativeZeroNan,  // "fnuz": no infinity; the only NaN replaces -0.
  kUnsignedNan,      // "fnu": no sign, zero or infinity; all ones is NaN.
};

// A "magnitude" below is a bit pattern without its sign. Finite magnitudes
// ascend with the values that they stand for.
struct FloatFormat {
  int exponent_bits = 0;
  int mantissa_bits = 0;
  int bias = 0;
  SpecialValues specials = SpecialValues::kNone;
  // The precision of "%g" that tells any two values apart.
  int printed_digits = 0;

  constexpr bool has_sign() const {
    return specials != SpecialValues::kUnsignedNan;
  }
  constexpr bool has_zero() const { return has_sign(); }
  constexpr bool has_negative_zero() const {
    return has_zero() && specials != SpecialValues::kNegativeZeroNan;
  }
  constexpr bool has_infinity() const {
    return specials == SpecialValues::kIeee;
  }
  constexpr bool has_nan() const { return specials != SpecialValues::kNone; }

  constexpr int bits() const {
    return (has_sign() ? 1 : 0) + exponent_bits + mantissa_bits;
  }
  constexpr uint64_t mantissa_mask() const {
    return (uint64_t{1} << mantissa_bits) - 1;
  }
  constexpr uint64_t magnitude_mask() const {
    return (uint64_t{1} << (exponent_bits + mantissa_bits)) - 1;
  }
  constexpr uint64_t sign_mask() const {
    return has_sign() ? magnitude_mask() + 1 : 0;
  }

  // The magnitude of infinity, in a format that has one.
  constexpr uint64_t infinity() const {
    return magnitude_mask() - mantissa_mask();
  }
  // The magnitude of the largest finite value.
  constexpr uint64_t largest() const {
    if (has_infinity()) return infinity() - 1;
    const bool all_ones_is_nan = specials == SpecialValues::kAllOnesNan ||
                                 specials == SpecialValues::kUnsignedNan;
    return magnitude_mask() - (all_ones_is_nan ? 1 : 0);
  }
  // The quiet NaN without a payload; zero in a format that has no NaN.
  constexpr uint64_t quiet_nan() const {
    if (has_infinity()) return infinity() + (mantissa_mask() + 1) / 2;
    if (specials == SpecialValues::kNegativeZeroNan) return sign_mask();
    return has_nan() ? magnitude_mask() : 0;
  }
  // What stands in for a positive value beyond largest(): infinity, else NaN,
  // else largest() itself.
  constexpr uint64_t overflow() const {
    return has_nan() ? largest() + 1 : largest();
  }

  // floor(log2(x)) of the smallest normal and of the largest finite value.
  constexpr int min_exponent() const { return (has_zero() ? 1 : 0) - bias; }
  constexpr int max_exponent() const {
    return static_cast<int>(largest() >> mantissa_bits) - bias;
  }

  constexpr bool IsNegative(uint64_t pattern) const {
    return (pattern & sign_mask()) != 0;
  }
  constexpr bool IsInfinite(uint64_t pattern) const {
    return has_infinity() && (pattern & magnitude_mask()) == infinity();
  }
  constexpr bool IsNan(uint64_t pattern) const {
    if (specials == SpecialValues::kNegativeZeroNan) {
      return pattern == sign_mask();
    }
    return (pattern & magnitude_mask()) > largest() && !IsInfinite(pattern);
  }
};

// clang-format off
//                                                 exponent, mantissa, bias, specials, digits
inline constexpr FloatFormat kF64Format           {11, 52, 1023, SpecialValues::kIeee,            17};
inline constexpr FloatFormat kF32Format           { 8, 23,  127, SpecialValues::kIeee,             9};
inline constexpr FloatFormat kF16Format           { 5, 10,   15, SpecialValues::kIeee,             5};
inline constexpr FloatFormat kBF16Format          { 8,  7,  127, SpecialValues::kIeee,             4};
inline constexpr FloatFormat kF8E5M2Format        { 5,  2,   15, SpecialValues::kIeee,             2};
inline constexpr FloatFormat kF8E4M3Format        { 4,  3,    7, SpecialValues::kIeee,             3};
inline constexpr FloatFormat kF8E3M4Format        { 3,  4,    3, SpecialValues::kIeee,             3};
inline constexpr FloatFormat kF8E4M3FNFormat      { 4,  3,    7, SpecialValues::kAllOnesNan,       3};
inline constexpr FloatFormat kF8E4M3FNUZFormat    { 4,  3,    8, SpecialValues::kNegativeZeroNan,  3};
inline constexpr FloatFormat kF8E5M2FNUZFormat    { 5,  2,   16, SpecialValues::kNegativeZeroNan,  2};
inline constexpr FloatFormat kF8E4M3B11FNUZFormat { 4,  3,   11, SpecialValues::kNegativeZeroNan,  3};
inline constexpr FloatFormat kF8E8M0FNUFormat     { 8,  0,  127, SpecialValues::kUnsignedNan,      2};
inline constexpr FloatFormat kF6E3M2FNFormat      { 3,  2,    3, SpecialValues::kNone,             2};
inline constexpr FloatFormat kF6E2M3FNFormat      { 2,  3,    1, SpecialValues::kNone,             3};
inline constexpr FloatFormat kF4E2M1FNFormat      { 2,  1,    1, SpecialValues::kNone,             2};
// clang-format on

// floor(`exponent` * log10(2)), for exponents within +-1650.
constexpr int FloorLog10OfPowerOfTwo(int exponent) {
  return (exponent * 78913) >> 18;
}

// `value` / 2^`shift`, to nearest with ties to even. `shift` is positive.
constexpr uint64_t ShiftRightRounded(uint64_t value, int shift) {
  if (shift > 64) return 0;
  const uint64_t half = uint64_t{1} << (shift - 1);
  const uint64_t kept = value >> (shift - 1) >> 1;
  const uint64_t dropped = value & (half + (half - 1));
  return kept + (dropped > half - (kept & 1) ? 1 : 0);
}

// The magnitude nearest to `significand` * 2^`exponent`, ties to even. It
// exceeds format.largest() on overflow. `significand` is not zero.
constexpr uint64_t RoundToMagnitude(const FloatFormat& format,
                                    uint64_t significand, int exponent) {
  const int top = 63 - __builtin_clzll(significand) + exponent;
  if (top > format.max_exponent()) return format.largest() + 1;
  const int binade = top > format.min_exponent() ? top : format.min_exponent();
  const int shift = binade - format.mantissa_bits - exponent;
  const uint64_t steps =
      shift > 0 ? ShiftRightRounded(significand, shift) : significand << -shift;
  // The leading one of `steps`, and any carry, add to the exponent field.
  const uint64_t magnitude =
      (static_cast<uint64_t>(binade - format.min_exponent())
       << format.mantissa_bits) +
      steps;
  // Without a zero, the patterns start one value higher.
  return format.has_zero() || magnitude == 0 ? magnitude : magnitude - 1;
}

// The pattern for a result of RoundToMagnitude and its sign.
constexpr uint64_t ComposeFloat(const FloatFormat& format, bool negative,
                                uint64_t magnitude) {
  if (negative && !format.has_sign()) return format.quiet_nan();
  if (magnitude > format.largest()) magnitude = format.overflow();
  if (magnitude == 0 && !format.has_negative_zero()) return 0;
  return magnitude | (negative ? format.sign_mask() : 0);
}

// The pattern nearest to +-`significand` * 2^`exponent`. A value that the
// format has no place for becomes overflow(), or NaN if it is not positive.
constexpr uint64_t EncodeFloat(const FloatFormat& format, bool negative,
                               uint64_t significand, int exponent) {
  if (significand == 0) {
    return format.has_zero() ? ComposeFloat(format, negative, 0)
                             : format.quiet_nan();
  }
  return ComposeFloat(format, negative,
                      RoundToMagnitude(format, significand, exponent));
}

// As in XLA, a NaN keeps the top of its payload in f16 and wider mantissas.
constexpr bool KeepsNanPayload(const FloatFormat& format) {
  return format.mantissa_bits >= kF16Format.mantissa_bits;
}

// The number `significand` * 2^`exponent`.
struct BinaryNumber {
  uint64_t significand;
  int exponent;
};

// The absolute value of an f64 pattern. Infinity reads as 2^1024, which
// overflows every format.
constexpr BinaryNumber DecomposeF64(uint64_t pattern) {
  constexpr int kShift = kF64Format.mantissa_bits;
  const auto field =
      static_cast<int>((pattern & kF64Format.magnitude_mask()) >> kShift);
  const uint64_t leading_one = field == 0 ? 0 : uint64_t{1} << kShift;
  return {leading_one | (pattern & kF64Format.mantissa_mask()),
          (field == 0 ? 1 : field) - kF64Format.bias - kShift};
}

// The largest finite value of `format`.
inline double LargestFinite(const FloatFormat& format) {
  const uint64_t exponent = format.max_exponent() + kF64Format.bias;
  const uint64_t mantissa = format.largest() & format.mantissa_mask();
  return absl::bit_cast<double>(
      (exponent << format.mantissa_bits | mantissa)
      << (kF64Format.mantissa_bits - format.mantissa_bits));
}

// The pattern nearest to `value`. A NaN becomes a quiet NaN of the same sign,
// or that zero in a format without NaN.
inline uint64_t EncodeFloat(const FloatFormat& format, double value) {
  const auto pattern = absl::bit_cast<uint64_t>(value);
  const bool negative = kF64Format.IsNegative(pattern);
  if (kF64Format.IsNan(pattern)) {
    const uint64_t payload = (pattern & kF64Format.mantissa_mask()) >>
                             (kF64Format.mantissa_bits - format.mantissa_bits);
    return format.quiet_nan() | (KeepsNanPayload(format) ? payload : 0) |
           (negative ? format.sign_mask() : 0);
  }
  const BinaryNumber number = DecomposeF64(pattern);
  return EncodeFloat(format, negative, number.significand, number.exponent);
}

// The value itself, or its neighbour whose last bit is set. That is never a tie
// of a narrower format, and so rounds to it as the value would.
inline double RoundToOdd(long double value) {
  const auto nearest = static_cast<double>(value);
  const auto pattern = absl::bit_cast<uint64_t>(nearest);
  const bool inexact = nearest < value || nearest > value;  // False for NaN.
  if (!inexact || pattern % 2 != 0) return nearest;
  const bool too_small = (nearest < value) == (value > 0);
  return absl::bit_cast<double>(too_small ? pattern + 1 : pattern - 1);
}

// To nearest, with ties to even.
constexpr uint32_t ShiftRightRounded(uint32_t steps, uint32_t shift) {
  return (steps + (1U << (shift - 1)) - 1 + (steps >> shift & 1)) >> shift;
}

// EncodeFloat for a `format` of at most 16 bits, in fewer steps.
[[gnu::always_inline]] inline uint64_t EncodeNarrowFloat(
    const FloatFormat& format, float value) {
  constexpr int kShift = kF32Format.mantissa_bits;
  constexpr uint32_t kInfinity = kF32Format.infinity();
  const auto bits = absl::bit_cast<uint32_t>(value);
  const uint32_t size = bits & kF32Format.magnitude_mask();
  const uint32_t dropped = kShift - format.mantissa_bits;
  const uint32_t least = kF32Format.bias + format.min_exponent();
  const uint32_t sign = bits >> 31 << (format.bits() - 1);
  // Subnormals are rare in f16, but too common in 8 bits to branch on them.
  if (format.bits() == 16 && format.bias != kF32Format.bias) {
    const uint32_t range = format.max_exponent() - format.min_exponent() + 1;
    const uint32_t above_least = size - (least << kShift);
    if (__builtin_expect(above_least < range << kShift, 1)) {
      return sign | ShiftRightRounded(above_least + (1 << kShift), dropped);
    }
  }
  if (!format.has_sign() || __builtin_expect(2 * bits > 2 * kInfinity, 0)) {
    return EncodeFloat(format, value);
  }
  if (format.bias == kF32Format.bias) return ShiftRightRounded(bits, dropped);
  const uint32_t field = std::min(size >> kShift, least);
  const uint32_t magnitude = std::min<uint32_t>(
      ShiftRightRounded(size - ((field - 1) << kShift),
                        std::min(dropped + least - field, 31U)),
      format.overflow());
  return magnitude | (format.has_negative_zero() || magnitude != 0 ? sign : 0);
}

// The f32 pattern of a pattern of at most 16 bits. As in XLA, a bf16 NaN keeps
// all its bits, an f16 NaN its payload, and any other NaN its sign.
[[gnu::always_inline]] constexpr uint32_t WidenPattern(
    const FloatFormat& format, uint64_t pattern) {
  constexpr int kShift = kF32Format.mantissa_bits;
  const int added = kShift - format.mantissa_bits;
  const auto rebias = static_cast<uint32_t>(kF32Format.bias - format.bias);
  if (rebias == 0 && format.has_infinity()) return pattern << added;
  const uint32_t sign = (pattern & format.sign_mask()) << (32 - format.bits());
  const uint32_t magnitude = pattern & format.magnitude_mask();
  const uint32_t aligned = magnitude << added;
  const uint32_t least_normal = format.mantissa_mask() + 1;
  const uint32_t largest = format.largest();
  if (__builtin_expect(magnitude - least_normal <= largest - least_normal, 1)) {
    return sign | (aligned + (rebias << kShift));
  }
  if (format.IsNan(pattern)) {
    return sign | kF32Format.quiet_nan() |
           (KeepsNanPayload(format) ? aligned : 0);
  }
  if (format.IsInfinite(pattern)) return sign | kF32Format.infinity();
  const uint64_t steps = format.has_zero() ? magnitude : 1;
  return sign | EncodeFloat(kF32Format, /*negative=*/false, steps,
                            format.min_exponent() - format.mantissa_bits);
}

// Its exact value.
inline float DecodeNarrowFloat(const FloatFormat& format, uint64_t pattern) {
  return absl::bit_cast<float>(WidenPattern(format, pattern));
}

}  // namespace xla::internal

#endif  // XLA_NUMERIC_FLOAT_FORMAT_H_
