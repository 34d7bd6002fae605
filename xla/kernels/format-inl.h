// The vector loop that prints f32. vector_loops.cc includes this file after
// copy-inl.h, once for each instruction set, so it has no guard.
//
// A batch goes through three short loops without branches, of which the
// compiler vectorises the first two: values to nine digits, digits to
// characters, and characters to their places. The scalar formatter takes what
// they cannot be sure of.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "absl/base/casts.h"
#include "hwy/highway.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/digits.h"
#include "xla/numeric/float_format.h"
#include "xla/numeric/powers_of_ten.h"
#include "xla/numeric/unaligned.h"

HWY_BEFORE_NAMESPACE();
namespace xla::internal::HWY_NAMESPACE {
namespace {

constexpr int kBatch = kF32TextBatch;
using Column = std::array<int32_t, kBatch>;

// XLA writes "%.6g" if that reads back as the same float, and else "%.9g".
constexpr int kShortPrecision = 6;
constexpr int kLongPrecision = 9;

// "%g" takes an exponent below 10^-4, and from 10^precision on.
constexpr int kLeastPlainExponent = -4;

constexpr int32_t kInDoubt = 1;
struct Decimals {
  Column digits;     // Zero, from 10^8 to under 10^9, or kInDoubt.
  Column exponents;  // Of the first digit.
  Column precisions;
};

constexpr int ExponentAtStartOf(int field) {
  return FloorLog10OfPowerOfTwo(field - kF32Format.bias);
}

// By exponent field, what gives a float eight or nine digits before the point.
// It is NaN for zeros, subnormals, infinities and NaNs.
constexpr auto kScales = [] {
  std::array<double, 256> scales = {};
  for (int field = 1; field < 255; ++field) {
    scales[field] = PowerOfTen(7 - ExponentAtStartOf(field));
  }
  scales.front() = scales.back() = std::numeric_limits<double>::quiet_NaN();
  return scales;
}();

// Half the distance from the float with this pattern to the next.
HWY_INLINE double HalfStep(int32_t magnitude) {
  const auto binade = static_cast<int32_t>(magnitude & kF32Format.infinity());
  return double{absl::bit_cast<float>(binade)} * 0x1p-24;
}

inline void FindDigits(const char* __restrict floats,
                       Decimals& __restrict decimals) {
  // Three roundings leave a value under 10^9 within 10^-6 of the truth.
  constexpr double kDoubt = 1e-5;
  for (int i = 0; i < kBatch; ++i) {
    const int32_t magnitude = LoadUnaligned<int32_t>(floats, i) & INT32_MAX;
    const int field = magnitude >> kF32Format.mantissa_bits;
    const double low = absl::bit_cast<float>(magnitude) * kScales[field];
    const bool is_high = low >= kTenToTheEighth;
    const double factor = is_high ? 1 : 10;
    const double value = low * factor;
    const int exponent = ExponentAtStartOf(field) + (is_high ? 1 : 0);

    // Six digits read back equal if they lie within half a step of the value.
    // Below a power of two, the steps are half as long.
    const double scale = kScales[field] * factor;
    const double short_digits = std::nearbyint(value * 0.001) * 1000;
    const double distance = std::abs(value - short_digits);
    const bool is_short = distance + kDoubt < HalfStep(magnitude - 1) * scale;
    const bool is_long = distance - kDoubt > HalfStep(magnitude) * scale;

    // From 10^-4 to 10^7 the product is exact, so a tie is a true one.
    const double long_digits = std::nearbyint(value);
    const bool is_exact = static_cast<unsigned>(exponent + 4) <= 4 + 7;
    const bool rounds_surely =
        is_exact | (std::abs(value - long_digits) < 0.5 - kDoubt);

    const double digits = is_short                    ? short_digits
                          : (is_long & rounds_surely) ? long_digits
                                                      : kInDoubt;
    const auto sure = static_cast<int32_t>(digits < 1e9 ? digits : kInDoubt);
    decimals.digits[i] = magnitude == 0 ? 0 : sure;
    decimals.exponents[i] = magnitude == 0 ? 0 : exponent;
    decimals.precisions[i] = is_short ? kShortPrecision : kLongPrecision;
  }
}

// All characters that a number can need. A `Form` picks among them.
enum Place : uint8_t {
  kMinus,
  kZero,
  kPoint,
  kFirstDigit,         // Eight more digits follow.
  kExponentMark = 12,  // Its sign and two digits follow.
};
using Characters = std::array<uint32_t, 4>;
using Form = std::array<uint8_t, 16>;

// A form for each sign, count of digits, and exponent that is written plainly.
// `kLongPrecision` stands for all other exponents.
constexpr int FormNumber(int exponent, int count, int sign) {
  return ((exponent - kLeastPlainExponent) * kLongPrecision + count - 1) * 2 +
         sign;
}

// The last byte has the size, and its top bit, which makes a shuffle give zero.
constexpr Form MakeForm(int exponent, int count, int sign) {
  Form form = {};
  int size = 0;
  if (sign != 0) form[size++] = kMinus;
  const bool is_plain = exponent < kLongPrecision;
  const int whole_digits = is_plain ? exponent + 1 : 1;
  if (whole_digits <= 0) form[size++] = kZero;
  for (int i = std::min(whole_digits, 0); i < std::max(count, whole_digits);
       ++i) {
    if (i == whole_digits) form[size++] = kPoint;
    form[size++] = i < 0 ? kZero : kFirstDigit + i;
  }
  for (int i = 0; i < 4 && !is_plain; ++i) form[size++] = kExponentMark + i;
  form.back() = 0x80 | size;
  return form;
}

constexpr auto kForms = [] {
  std::array<Form, FormNumber(kLongPrecision + 1, 1, 0)> forms = {};
  for (int exponent = kLeastPlainExponent; exponent <= kLongPrecision;
       ++exponent) {
    for (int count = 1; count <= kLongPrecision; ++count) {
      for (const int sign : {0, 1}) {
        forms[FormNumber(exponent, count, sign)] =
            MakeForm(exponent, count, sign);
      }
    }
  }
  return forms;
}();

// The digits of a `value` under 10^4, the first in the lowest byte.
HWY_INLINE uint32_t SplitFourDigits(uint32_t value) {
  const uint32_t hundreds = value * 5243 >> 19;
  const uint32_t twos = hundreds | (value - hundreds * 100) << 16;
  const uint32_t tens = (twos * 103 >> 10) & 0x000f000f;
  return tens | (twos - tens * 10) << 8;
}

inline void Spell(const char* __restrict floats,
                  const Decimals& __restrict decimals,
                  std::array<Characters, kBatch>& __restrict characters,
                  Column& __restrict forms) {
  constexpr uint32_t kZeros = 0x30303030;
  for (int i = 0; i < kBatch; ++i) {
    const auto digits = static_cast<uint32_t>(decimals.digits[i]);
    const uint32_t five = digits / 10000;
    const uint32_t first = digits / kTenToTheEighth;
    const uint32_t middle = SplitFourDigits(five - first * 10000);
    const uint32_t last = SplitFourDigits(digits - five * 10000);
    const int exponent = decimals.exponents[i];
    const uint32_t size = std::abs(exponent);
    const uint32_t tens = size * 103 >> 10;
    characters[i][0] = '-' | '0' << 8 | '.' << 16 | ('0' + first) << 24;
    characters[i][1] = middle | kZeros;
    characters[i][2] = last | kZeros;
    characters[i][3] = 'e' | (exponent < 0 ? '-' : '+') << 8 |
                       ('0' + tens) << 16 | ('0' + size - tens * 10) << 24;

    // Trailing zeros are dropped.
    const auto end = static_cast<int32_t>(last != 0 ? last : middle);
    const int count = (last != 0 ? 5 : 1) + (end > 0) + (end > 0xff) +
                      (end > 0xffff) + (end > 0xffffff);
    const bool is_plain =
        (exponent >= kLeastPlainExponent) & (exponent < decimals.precisions[i]);
    forms[i] = FormNumber(is_plain ? exponent : kLongPrecision, count,
                          LoadUnaligned<uint32_t>(floats, i) >> 31);
  }
}

inline void FormatF32(const char* floats, int count, F32Text* texts) {
  if (count < kBatch) return kPlainLoops.format_f32(floats, count, texts);
  Decimals decimals;
  FindDigits(floats, decimals);
  std::array<Characters, kBatch> characters;
  Column forms;
  Spell(floats, decimals, characters, forms);

  const hn::FixedTag<uint8_t, sizeof(Form)> d;
  static constexpr Form kSizeBits = {0, 0, 0, 0, 0, 0, 0, 0,
                                     0, 0, 0, 0, 0, 0, 0, 0x0f};
  const auto size_bits = hn::LoadU(d, kSizeBits.data());
  for (int i = 0; i < kBatch; ++i) {
    if (HWY_UNLIKELY(decimals.digits[i] == kInDoubt)) {
      kPlainLoops.format_f32(floats + i * sizeof(float), 1, &texts[i]);
      continue;
    }
    const auto form = hn::LoadU(d, kForms[forms[i]].data());
    const auto text =
        hn::TableLookupBytesOr0(LoadBytes(d, &characters[i]), form);
    StoreBytes(hn::OrAnd(text, form, size_bits), d, &texts[i]);
  }
}

}  // namespace
}  // namespace xla::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
