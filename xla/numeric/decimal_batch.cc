#include "xla/numeric/decimal_batch.h"

#ifdef __x86_64__

#include <utility>

#include "xla/numeric/digits.h"
#include "xla/numeric/float_format.h"

namespace xla::internal {
namespace {

// The four numbers that 4 x 16 digits spell. They are below 10^15, so exact.
XLIT_AVX2_FUNCTION inline __m256d JoinFourNumbers(const __m256i* digits) {
  const __m256i tens = _mm256_set1_epi16(1 << 8 | 10);
  const __m256i hundreds = _mm256_set1_epi32(1 << 16 | 100);
  const __m256i fours = _mm256_packus_epi32(
      _mm256_madd_epi16(_mm256_maddubs_epi16(digits[0], tens), hundreds),
      _mm256_madd_epi16(_mm256_maddubs_epi16(digits[1], tens), hundreds));
  const __m256i eights =
      _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000));
  const __m256i numbers = _mm256_add_epi64(
      _mm256_mul_epu32(eights, _mm256_set1_epi64x(kTenToTheEighth)),
      _mm256_srli_epi64(eights, 32));
  // Packing swapped the middle two. From 2^52 on, a mantissa counts in ones.
  const __m256d ordered =
      _mm256_castsi256_pd(_mm256_permute4x64_epi64(numbers, 0b11'01'10'00));
  const __m256d anchor = _mm256_set1_pd(0x1p52);
  return _mm256_sub_pd(_mm256_or_pd(ordered, anchor), anchor);
}

// The least and the greatest value of `type`, as far as 15 digits reach.
std::pair<double, double> RangeOf(const ElementType& type) {
  if (type.is_integer()) {
    return {static_cast<double>(type.min_integer()),
            static_cast<double>(type.max_integer())};
  }
  const double largest = LargestFinite(type.format);
  return {-largest, largest};
}

}  // namespace

constexpr std::array<std::array<DecimalBatch::Digits, 16>, 16>
    DecimalBatch::kAlignments = [] {
      constexpr uint8_t kZero = 0x80;
      std::array<std::array<Digits, 16>, 16> alignments = {};
      for (int length = 0; length < 16; ++length) {
        for (int point = 0; point <= length; ++point) {
          int from = length - 1;
          for (int to = 15; to >= 0; --to, --from) {
            if (from == point) --from;
            alignments[length][point][to] = from < 0 ? kZero : from;
          }
        }
      }
      return alignments;
    }();

constexpr std::array<std::array<double, DecimalBatch::kScales>, 2>
    DecimalBatch::kDivisors = [] {
      std::array<std::array<double, kScales>, 2> divisors = {};
      double power = 1;
      for (unsigned i = 0; i < kScales; ++i, power *= 10) {
        divisors[0][i] = power;
        divisors[1][i] = -power;
      }
      return divisors;
    }();

// Dividend and divisor are exact, so their quotient is the nearest double.
// Rounding that again to a narrower float is right unless it is a tie that the
// text was not, and a tie has zeros in its low 28 bits. With only 15 digits, no
// fraction rounds to a whole number.
XLIT_AVX2_FUNCTION int DecimalBatch::Evaluate(const ElementType& type,
                                              int count) {
  for (int i = count; i % 4 != 0; ++i) {
    digits_[i] = {};
    divisors_[i] = 1;
  }
  const auto [least, greatest] = RangeOf(type);
  const bool is_integer = type.is_integer();
  for (int i = 0; i < count; i += 4) {
    const __m256d dividend =
        JoinFourNumbers(reinterpret_cast<const __m256i*>(&digits_[i]));
    const __m256d divisor = _mm256_load_pd(&divisors_[i]);
    const __m256d value = _mm256_div_pd(dividend, divisor);
    _mm256_store_pd(&values_[i], value);

    __m256d doubtful;
    if (is_integer) {
      doubtful = _mm256_cmp_pd(value, _mm256_floor_pd(value), _CMP_NEQ_OQ);
    } else {
      const __m256i may_be_tie = _mm256_cmpeq_epi64(
          _mm256_slli_epi64(_mm256_castpd_si256(value), 64 - 28),
          _mm256_setzero_si256());
      const __m256d is_inexact =
          _mm256_cmp_pd(_mm256_fmsub_pd(value, divisor, dividend),
                        _mm256_setzero_pd(), _CMP_NEQ_OQ);
      doubtful = _mm256_and_pd(_mm256_castsi256_pd(may_be_tie), is_inexact);
    }
    const __m256d outside = _mm256_or_pd(
        _mm256_cmp_pd(value, _mm256_set1_pd(least), _CMP_LT_OQ),
        _mm256_cmp_pd(value, _mm256_set1_pd(greatest), _CMP_GT_OQ));
    const int unsure = _mm256_movemask_pd(_mm256_or_pd(doubtful, outside));
    if (unsure != 0) return i + __builtin_ctz(unsure);
  }
  return count;
}

}  // namespace xla::internal

#endif  // __x86_64__
