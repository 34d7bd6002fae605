// Reads a short decimal such as `-0.123456791` or `1.5e-07` with no branch on
// its sign or its length, which vary too much to be predicted.

#ifndef XLA_NUMERIC_SHORT_DECIMAL_H_
#define XLA_NUMERIC_SHORT_DECIMAL_H_

#include <cstdint>

#include "absl/base/attributes.h"
#include "absl/base/optimization.h"
#include "xla/numeric/digits.h"
#include "xla/numeric/powers_of_ten.h"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

namespace xla::internal {

// The bytes that ReadShortDecimal may look at.
inline constexpr int kShortDecimalRoom = 24;

struct ShortDecimal {
  // After three roundings, fewer than kError doubles away from the truth.
  static constexpr int kError = 4;
  double absolute_value;
  bool negative;
  const char* end;
};

#ifdef __x86_64__

// One bit for each byte of a comparison's result.
inline uint32_t ByteMask(__m128i comparison) {
  return static_cast<uint32_t>(_mm_movemask_epi8(comparison));
}

// All ones in the first `count` bytes.
inline __m128i FirstBytes(int count) {
  alignas(32) static constexpr int64_t kOnesThenZeros[] = {-1, -1, 0, 0};
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(
      reinterpret_cast<const char*>(kOnesThenZeros) + 16 - count));
}

// Where the parts of a decimal end, from masks with a bit for each byte of its
// text. `negative` is 1 for a leading minus, which counts as a zero.
template <typename Mask>
struct DecimalMarks {
  ABSL_ATTRIBUTE_ALWAYS_INLINE DecimalMarks(Mask non_digits, Mask points,
                                            Mask negative)
      : after_whole(non_digits ^ negative),
        point(after_whole & -after_whole & points),
        after_number(after_whole ^ point) {}

  // Only the lowest bit of each counts.
  Mask after_whole;
  Mask point;  // Zero unless a point follows the whole part.
  Mask after_number;
};

// The number that 16 digits spell, the first in the lowest byte.
inline int64_t JoinSixteenDigits(__m128i digits) {
  const __m128i twos =
      _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
  const __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
  const __m128i eights = _mm_madd_epi16(_mm_packs_epi32(fours, fours),
                                        _mm_set1_epi32(1 << 16 | 10000));
  const int64_t both = _mm_cvtsi128_si64(eights);
  return (both & 0xffffffff) * kTenToTheEighth + (both >> 32);
}

// Steps over an exponent as printf writes it, `e-07`, if it is no larger than
// an f32 needs.
inline bool ConsumeShortExponent(const char*& next, int& exponent) {
  const auto digit = [&](int i) {
    return static_cast<unsigned>(next[i] - '0');
  };
  if ((next[0] | 0x20) != 'e' || (next[1] != '-' && next[1] != '+') ||
      digit(2) > 3 || digit(3) > 9 || digit(4) <= 9) {
    return false;
  }
  const auto size = static_cast<int>(digit(2) * 10 + digit(3));
  exponent += next[1] == '-' ? -size : size;
  next += 4;
  return true;
}

// False unless `text` starts with a decimal of under 16 characters, not
// counting its exponent.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool ReadShortDecimal(
    const char* text, ShortDecimal& result) {
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
  const __m128i values = _mm_sub_epi8(bytes, _mm_set1_epi8('0'));
  const __m128i is_digit =
      _mm_cmpeq_epi8(_mm_min_epu8(values, _mm_set1_epi8(9)), values);
  const uint32_t digit_mask = ByteMask(is_digit);
  const uint32_t points = ByteMask(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('.')));

  result.negative = *text == '-';
  const auto sign = static_cast<uint32_t>(result.negative);
  const DecimalMarks<uint32_t> marks(~digit_mask, points, sign);
  const int whole = __builtin_ctz(marks.after_whole);
  const int length = __builtin_ctz(marks.after_number);
  if (ABSL_PREDICT_FALSE(length >= 16 || (digit_mask >> sign & 1) == 0)) {
    return false;
  }

  result.end = text + length;
  int exponent = whole - 16;
  if (ABSL_PREDICT_FALSE(*result.end >= 'A') &&
      !ConsumeShortExponent(result.end, exponent)) {
    return false;
  }

  // Moves the fraction down over the point, and pads it with zeros.
  const __m128i digits =
      _mm_and_si128(_mm_and_si128(values, is_digit), FirstBytes(length));
  const __m128i is_whole = FirstBytes(whole);
  const __m128i joined =
      _mm_or_si128(_mm_and_si128(is_whole, digits),
                   _mm_andnot_si128(is_whole, _mm_srli_si128(digits, 1)));
  result.absolute_value =
      static_cast<double>(JoinSixteenDigits(joined)) * PowerOfTen(exponent);
  return true;
}

#else

inline bool ReadShortDecimal(const char* /*text*/, ShortDecimal& /*result*/) {
  return false;
}

#endif  // __x86_64__

}  // namespace xla::internal

#endif  // XLA_NUMERIC_SHORT_DECIMAL_H_
