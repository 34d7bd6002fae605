// Conversions of single numbers that the language lacks or does slowly. They
// have no branches, so the compiler can vectorise a loop around them.

#ifndef XLA_KERNELS_CONVERT_ONE_H_
#define XLA_KERNELS_CONVERT_ONE_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "absl/base/casts.h"
#include "xla/numeric/float_format.h"

namespace xla::internal {

// Rounding "to odd" clears the low `kBits` and sets the next if any was set.
// The result still tells on which side of a coarser type's tie the value lay,
// so rounding it to nearest afterwards amounts to rounding once.
template <int kBits, typename Integer>
Integer RoundToOdd(Integer value) {
  using Unsigned = std::make_unsigned_t<Integer>;
  constexpr Unsigned kCut = (Unsigned{1} << kBits) - 1;
  const auto bits = static_cast<Unsigned>(value);
  return static_cast<Integer>((bits | ((bits & kCut) + kCut)) & ~kCut);
}

// `value` if it fits `kBits` bits and a sign, and else rounded to odd so that
// it has no more significant bits than that.
template <int kBits, typename Integer>
Integer KeepTopBits(Integer value) {
  using Unsigned = std::make_unsigned_t<Integer>;
  constexpr int kSign = std::is_signed_v<Integer> ? 1 : 0;
  const Unsigned raised =
      static_cast<Unsigned>(value) + (Unsigned{kSign} << kBits);
  return raised >> (kBits + kSign) == 0
             ? value
             : RoundToOdd<8 * sizeof(Integer) - kBits>(value);
}

// AVX2 cannot convert 64-bit integers. Each half is placed in the mantissa of a
// power of two instead; only the last addition rounds.
template <typename Number>
double ToDouble(Number value) {
  if constexpr (std::is_integral_v<Number> && sizeof(Number) == 8) {
    constexpr uint64_t kOffset =
        std::is_signed_v<Number> ? uint64_t{1} << 63 : 0;
    const uint64_t bits = static_cast<uint64_t>(value) ^ kOffset;
    const auto high =
        absl::bit_cast<double>(bits >> 32 | absl::bit_cast<uint64_t>(0x1p84));
    const auto low = absl::bit_cast<double>((bits & UINT32_MAX) |
                                            absl::bit_cast<uint64_t>(0x1p52));
    return (high - (0x1p84 + 0x1p52 + static_cast<double>(kOffset))) + low;
  } else {
    return static_cast<double>(value);
  }
}

template <typename Number>
float ToFloat(Number value) {
  // For this type the compiler would branch on the top bit.
  if constexpr (std::is_same_v<Number, uint64_t>) {
    return static_cast<float>(ToDouble(KeepTopBits<53>(value)));
  } else {
    return static_cast<float>(value);
  }
}

// A float that rounds to every narrower format as `value` does.
template <typename Number>
float ToFloatForNarrowing(Number value) {
  if constexpr (sizeof(Number) < 4 || std::is_same_v<Number, float>) {
    return value;
  } else if constexpr (sizeof(Number) == 4) {
    return static_cast<float>(KeepTopBits<24>(value));
  } else if constexpr (std::is_integral_v<Number>) {
    // Twelve bits of mantissa are two more than f16 has.
    const double exact = ToDouble(KeepTopBits<53>(value));
    return static_cast<float>(absl::bit_cast<double>(
        RoundToOdd<40>(absl::bit_cast<uint64_t>(exact))));
  } else {
    // Those twelve fit an f32 down to 2^-137. Below that all formats underflow;
    // it matters only that zero stays apart.
    constexpr double kTiny = 0x1p-137;
    const double odd =
        absl::bit_cast<double>(RoundToOdd<40>(absl::bit_cast<uint64_t>(value)));
    const double floor = value != 0 ? kTiny : 0;
    return static_cast<float>(
        std::copysign(std::max(std::abs(odd), floor), odd));
  }
}

// Drops the low `kBits` of a float's pattern, to nearest with ties to even.
template <int kBits, typename Word>
Word RoundPattern(Word pattern) {
  constexpr Word kUnderHalf = (Word{1} << (kBits - 1)) - 1;
  return static_cast<Word>(pattern + kUnderHalf + (pattern >> kBits & 1)) >>
         kBits;
}

// bf16 is the top half of f32.
inline float FromBf16(uint16_t pattern) {
  return absl::bit_cast<float>(uint32_t{pattern} << 16);
}

template <typename Number>
uint16_t ToBf16(Number value) {
  float rounded;
  if constexpr (std::is_same_v<Number, double>) {
    // bf16 has a zero, so a tiny value needs no care.
    rounded = static_cast<float>(absl::bit_cast<double>(
        RoundToOdd<40>(absl::bit_cast<uint64_t>(value))));
  } else {
    rounded = ToFloatForNarrowing(value);
  }
  auto bits = absl::bit_cast<uint32_t>(rounded);
  if (std::is_floating_point_v<Number> && std::isnan(rounded)) {
    bits = (bits & kF32Format.sign_mask()) | kF32Format.quiet_nan();
  }
  return static_cast<uint16_t>(RoundPattern<16>(bits));
}

// f8e5m2 is the top half of f16. Between these two XLA keeps a NaN's payload.
inline uint8_t F16ToF8E5M2(uint16_t pattern) {
  const auto magnitude =
      static_cast<int16_t>(pattern & kF16Format.magnitude_mask());
  const auto nan =
      static_cast<uint16_t>(pattern >> 8 | kF8E5M2Format.quiet_nan());
  return static_cast<uint8_t>(magnitude > int16_t{kF16Format.infinity()}
                                  ? nan
                                  : RoundPattern<8>(pattern));
}

}  // namespace xla::internal

#endif  // XLA_KERNELS_CONVERT_ONE_H_
