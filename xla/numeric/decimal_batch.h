// Reads many short decimals, such as `-0.123456791`, `47` or `1.5e-07`, with
// AVX2:
//
//   DecimalBatch batch;
//   for (int i = 0; i < count; ++i) text = batch.Scan(i, text) + 1;
//   const int sure = batch.Evaluate(ElementTypeOf(F32), count);
//   ConvertElements(F64, F32, batch.values(), floats, sure);
//
// Reading one number is a long chain of steps that each wait for the last. Here
// Scan only finds the digits, and Evaluate does the arithmetic on four numbers
// at a time. The results are those of ParserFor, which takes what is left over.

#ifndef XLA_NUMERIC_DECIMAL_BATCH_H_
#define XLA_NUMERIC_DECIMAL_BATCH_H_

#ifdef __x86_64__

#include <array>
#include <cstdint>

#include "absl/base/optimization.h"
#include "xla/numeric/avx2.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/short_decimal.h"

namespace xla::internal {

class DecimalBatch {
 public:
  static constexpr int kCapacity = 256;

  // The integers, and the floats that have a sign.
  static bool Suits(const ElementType& type) {
    return type.is_integer() || (type.is_float() && type.format.has_sign());
  }

  // Takes the number at `text` as the `i`th and returns its end. Null unless it
  // has under 16 characters before any exponent, and equals its digits divided
  // by 1 to 1e22. Looks at kShortDecimalRoom bytes.
  XLIT_AVX2_INLINE const char* Scan(int i, const char* text);

  // Computes the first `count` numbers as the nearest doubles. Returns how
  // many, from the first on, lie within `type` and convert to it as their text
  // would.
  XLIT_AVX2_FUNCTION int Evaluate(const ElementType& type, int count);

  const double* values() const { return values_.data(); }

 private:
  // A byte for each digit, the last digit in the last byte.
  using Digits = std::array<uint8_t, 16>;

  // Moves the digits of a text into place, by its length and where its point
  // is.
  static const std::array<std::array<Digits, 16>, 16> kAlignments;

  // The powers of ten that a double holds exactly, then their negatives.
  static constexpr unsigned kScales = 23;
  static const std::array<std::array<double, kScales>, 2> kDivisors;

  alignas(32) std::array<Digits, kCapacity> digits_;
  alignas(32) std::array<double, kCapacity> divisors_;
  alignas(32) std::array<double, kCapacity> values_;
};

XLIT_AVX2_INLINE const char* DecimalBatch::Scan(int i, const char* text) {
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
  // The addition makes the digits the ten lowest of the signed bytes.
  const uint64_t non_digits = ByteMask(_mm_cmpgt_epi8(
      _mm_add_epi8(bytes, _mm_set1_epi8(0x80 - '0')), _mm_set1_epi8(-119)));
  const uint64_t points = ByteMask(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('.')));

  const uint64_t negative = *text == '-' ? 1 : 0;
  const DecimalMarks<uint64_t> marks(non_digits, points, negative);
  const uint64_t whole = _tzcnt_u64(marks.after_whole);
  const uint64_t length = _tzcnt_u64(marks.after_number);
  if (ABSL_PREDICT_FALSE(length >= 16 || whole == negative)) return nullptr;

  const char* end = text + length;
  uint64_t scale = length - whole - (marks.point != 0 ? 1 : 0);
  if (ABSL_PREDICT_FALSE(*end >= 'A')) {
    int exponent = 0;
    if (!ConsumeShortExponent(end, exponent)) return nullptr;
    scale -= exponent;
    if (scale >= kScales) return nullptr;
  }
  const __m128i alignment = _mm_loadu_si128(
      reinterpret_cast<const __m128i*>(&kAlignments[length][whole]));
  _mm_store_si128(
      reinterpret_cast<__m128i*>(&digits_[i]),
      _mm_shuffle_epi8(_mm_subs_epu8(bytes, _mm_set1_epi8('0')), alignment));
  divisors_[i] = kDivisors[negative][scale];
  return end;
}

}  // namespace xla::internal

#endif  // __x86_64__

#endif  // XLA_NUMERIC_DECIMAL_BATCH_H_
