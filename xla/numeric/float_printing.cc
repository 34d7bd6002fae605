#include "xla/numeric/float_printing.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "absl/base/attributes.h"
#include "absl/base/casts.h"
#include "absl/base/optimization.h"
#include "absl/strings/charconv.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "xla/numeric/digits.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/powers_of_ten.h"
#include "xla/numeric/type_table.h"
#include "xla/numeric/unaligned.h"

// The fast formatters scale a value by a power of ten so that the digits to be
// printed are its integer part. The scaling has a known, small error. Whenever
// that error could change a decision, the plain formatter takes over.

namespace xla::internal {
namespace {

constexpr int kShortF32Digits = std::numeric_limits<float>::digits10;
constexpr int kShortF64Digits = std::numeric_limits<double>::digits10;

char* Append(absl::string_view text, char* out) {
  return std::copy(text.begin(), text.end(), out);
}

// Signs are unpredictable, so this does not branch.
char* AppendSign(bool negative, char* out) {
  *out = '-';
  return out + static_cast<int>(negative);
}

char* AppendNan(const FloatFormat& format, uint64_t pattern, char* out) {
  out = Append("nan", out);
  if (!format.has_infinity() ||
      (pattern & format.magnitude_mask()) == format.quiet_nan()) {
    return out;
  }
  return out + absl::SNPrintF(out, kFloatRoom - 4, "(0x%x)",
                              pattern & format.mantissa_mask());
}

char* AppendRounded(double value, int precision, char* out) {
  // Abseil's "%g" leaves very large and small values to the C locale.
  return std::to_chars(out, out + kFloatRoom - 1, value,
                       std::chars_format::general, precision)
      .ptr;
}

template <typename Float>
char* AppendShortOrLong(Float value, char* out) {
  char* end = AppendRounded(value, std::numeric_limits<Float>::digits10, out);
  Float read_back = 0;
  // On overflow, from_chars stores the largest value.
  const bool in_range = absl::from_chars(out, end, read_back).ec == std::errc();
  if (in_range && read_back == value) return end;
  return AppendRounded(value, std::numeric_limits<Float>::max_digits10, out);
}

char* AppendExponent(int exponent, char* out) {
  *out++ = 'e';
  *out++ = exponent < 0 ? '-' : '+';
  const int size = std::abs(exponent);
  if (size >= 100) *out++ = static_cast<char>('0' + size / 100);
  *out++ = static_cast<char>('0' + size / 10 % 10);
  *out++ = static_cast<char>('0' + size % 10);
  return out;
}

// The digits of d.ddd: the first, and 8 or 16 more as in digits.h.
template <typename Word>
struct Digits {
  int first;
  Word rest;
  int count;  // Without trailing zeros.
};

// Where the parts of a number go when its first digit has a given weight.
struct Places {
  uint8_t first;  // The first digit.
  uint8_t rest;   // All the others, as if there were no point.
  uint8_t point;
  uint8_t fraction;    // Those after the point, again and one further on.
  uint8_t whole_bits;  // Of `Digits::rest`, what stands before the point.
};

// "%g" takes an exponent below 10^-4, and from 10^precision on.
constexpr int kLeastPlainExponent = -4;
constexpr auto kPlaces = [] {
  std::array<Places, 17 - kLeastPlainExponent> places = {};
  for (int exponent = kLeastPlainExponent; exponent < 17; ++exponent) {
    const auto zeros = static_cast<uint8_t>(std::max(-exponent, 0));
    const auto whole = static_cast<uint8_t>(std::max(exponent, 0));
    Places& row = places[exponent - kLeastPlainExponent];
    row.first = zeros == 0 ? 0 : zeros + 1;
    row.rest = zeros + 1;
    row.point = whole + 1;
    row.fraction = zeros + whole + 2;
    row.whole_bits = whole * 8;
  }
  return places;
}();

// Writes `digits` * 10^`exponent` as "%g" does. The stores overlap in such a
// way that 0.00123, 1.23 and 12300 all take the same path.
template <typename Word>
ABSL_ATTRIBUTE_ALWAYS_INLINE inline char* LayOutPlain(
    const Digits<Word>& digits, int exponent, char* out) {
  constexpr Word kZeros = ~Word{0} / 0xff * '0';
  const Places& at = kPlaces[exponent - kLeastPlainExponent];
  const Word rest = digits.rest | kZeros;
  StoreUnaligned(kEightZeros, out);
  StoreUnaligned(rest, out + at.rest);
  StoreUnaligned(rest >> (at.whole_bits % (8 * sizeof(Word))),
                 out + at.fraction);
  out[at.first] = static_cast<char>('0' + digits.first);
  out[at.point] = '.';
  const int with_fraction = at.rest + digits.count;
  return out + (with_fraction > at.point + 1 ? with_fraction : at.point);
}

template <typename Word>
ABSL_ATTRIBUTE_ALWAYS_INLINE inline char* LayOut(const Digits<Word>& digits,
                                                 int exponent, int precision,
                                                 char* out) {
  if (static_cast<unsigned>(exponent - kLeastPlainExponent) <
      static_cast<unsigned>(precision - kLeastPlainExponent)) {
    return LayOutPlain(digits, exponent, out);
  }
  return AppendExponent(exponent, LayOutPlain(digits, 0, out));
}

// The three digits of each number under 1000, as in digits.h.
constexpr auto kThreeDigits = [] {
  std::array<uint32_t, 1000> digits = {};
  for (uint32_t i = 0; i < 1000; ++i) digits[i] = SplitDigits(i) >> 40;
  return digits;
}();

// Writes a number whose first digit has the weight 10^`exponent`, given as a
// `value` from 10^8 to 10^9; the latter if rounding has carried.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline char* LayOutNineDigits(uint32_t value,
                                                           int exponent,
                                                           int precision,
                                                           char* out) {
  if (ABSL_PREDICT_FALSE(value == 10 * kTenToTheEighth)) {
    return LayOut<uint64_t>({1, 0, 1}, exponent + 1, precision, out);
  }
  const uint32_t millions = value / 1'000'000;
  const uint32_t thousands = value / 1000;
  const uint64_t rest = kThreeDigits[millions] >> 8 |
                        uint64_t{kThreeDigits[thousands - millions * 1000]}
                            << 16 |
                        uint64_t{kThreeDigits[value - thousands * 1000]} << 40;
  return LayOut<uint64_t>({static_cast<uint8_t>(kThreeDigits[millions]), rest,
                           1 + CountWithoutTrailingZeros(rest)},
                          exponent, precision, out);
}

// The same for a `value` from 10^16 to 10^17.
char* LayOutSeventeenDigits(uint64_t value, int exponent, int precision,
                            char* out) {
  const auto top = static_cast<uint32_t>(value / kTenToTheEighth);
  const auto first = static_cast<int>(top / kTenToTheEighth);
  const uint64_t middle = SplitDigits(top % kTenToTheEighth);
  const uint64_t last = SplitDigits(value % kTenToTheEighth);
  const int count = last == 0 ? 1 + CountWithoutTrailingZeros(middle)
                              : 9 + CountWithoutTrailingZeros(last);
  const bool carried = first == 10;
  return LayOut<Uint128>(
      {carried ? 1 : first, Uint128{last} << 64 | middle, count},
      exponent + (carried ? 1 : 0), precision, out);
}

struct Rounded {
  uint32_t integer;
  double remainder;
};

// To nearest with ties to even: the sum has no room for a fraction.
Rounded RoundToInteger(double value) {
  const double sum = value + 0x1p52;
  return {static_cast<uint32_t>(absl::bit_cast<uint64_t>(sum)),
          value - (sum - 0x1p52)};
}

// A positive float, scaled to have `precision` digits before the point. Two
// roundings leave `value`, which is under 10^9, within 10^-6 of the truth.
struct Scaled {
  static constexpr double kDoubt = 1e-5;

  Scaled(double number, int precision) {
    const auto field = static_cast<int>(absl::bit_cast<uint64_t>(number) >> 52);
    exponent = FloorLog10OfPowerOfTwo(field - kF64Format.bias);
    exponent += static_cast<int>(number >= PowerOfTen(exponent + 1));
    power = precision - 1 - exponent;
    value = number * PowerOfTen(power);
    rounded = RoundToInteger(value);
  }

  // Up to 10^12 the product is exact, since 24 bits and 5^12 fit a double.
  bool RoundingIsInDoubt() const {
    return ABSL_PREDICT_FALSE(std::abs(rounded.remainder) > 0.5 - kDoubt) &&
           (power < 0 || power > 12);
  }

  int exponent;  // Of the first digit.
  int power;
  double value;
  Rounded rounded;
};

char* FormatZeroOrPlainly(const FloatFormat& format, uint64_t pattern,
                          char* out) {
  if (pattern != 0 || !format.has_zero()) {
    return FormatFloatPlainly(format, pattern, out);
  }
  *out = '0';
  return out + 1;
}

constexpr bool IsNormal(const FloatFormat& format, uint64_t magnitude) {
  return magnitude > format.mantissa_mask() && magnitude <= format.largest();
}

template <PrimitiveType kType>
char* FormatNarrow(const void* element, char* out) {
  static constexpr ElementType kRow = ElementTypeOf(kType);
  static constexpr FloatFormat kFormat = kRow.format;
  constexpr int kPrecision = kFormat.printed_digits;
  constexpr auto kPadding = static_cast<uint32_t>(PowerOfTen(9 - kPrecision));
  const uint64_t pattern = LoadUnaligned<UnsignedOfSize<kRow.bytes>>(element);
  const uint64_t magnitude = pattern & kFormat.magnitude_mask();
  if (magnitude == 0 || magnitude > kFormat.largest()) {
    return FormatZeroOrPlainly(kFormat, pattern, out);
  }
  const Scaled scaled(DecodeNarrowFloat(kFormat, magnitude), kPrecision);
  if (scaled.RoundingIsInDoubt()) {
    return FormatFloatPlainly(kFormat, pattern, out);
  }
  return LayOutNineDigits(scaled.rounded.integer * kPadding, scaled.exponent,
                          kPrecision,
                          AppendSign(kFormat.IsNegative(pattern), out));
}

// How to scale the floats of one binade. A power of ten may lie within it.
struct F32Binade {
  // The least significand at or above the next power, if it is in the binade.
  uint32_t next_decade;
  // Of the first digit, below that power.
  int exponent;
  // One step of the significand, below and above it, in units of 2^-56 of the
  // ninth digit.
  std::array<uint64_t, 2> step;
};

constexpr auto kF32Binades = [] {
  constexpr int kShift = kF32Format.bias + kF32Format.mantissa_bits;
  std::array<F32Binade, 255> binades = {};
  for (int field = 1; field < 255; ++field) {
    F32Binade& binade = binades[field];
    binade.exponent = FloorLog10OfPowerOfTwo(field - kF32Format.bias);
    const WidePower& next = WidePowerOfTen(binade.exponent + 1);
    binade.next_decade = static_cast<uint32_t>(
        ((next.significand - 1) >> (field - kShift - next.exponent)) + 1);
    for (int above = 0; above < 2; ++above) {
      const WidePower& scale = WidePowerOfTen(8 - binade.exponent - above);
      binade.step[above] = static_cast<uint64_t>(
          scale.significand >> (kShift - field - scale.exponent - 56));
    }
  }
  return binades;
}();

// In fixed point with 32 bits on either side of the point.
char* FormatF32(const void* element, char* out) {
  constexpr uint64_t kDoubt = 8;  // The error is under 3.
  constexpr uint32_t kHalf = 1U << 31;
  const auto pattern = LoadUnaligned<uint32_t>(element);
  const uint32_t magnitude = pattern & kF32Format.magnitude_mask();
  if (ABSL_PREDICT_FALSE(!IsNormal(kF32Format, magnitude))) {
    return FormatZeroOrPlainly(kF32Format, pattern, out);
  }
  const F32Binade& binade = kF32Binades[magnitude >> kF32Format.mantissa_bits];
  const uint64_t mantissa = magnitude & kF32Format.mantissa_mask();
  const uint64_t significand = mantissa | (kF32Format.mantissa_mask() + 1);
  const int above = static_cast<int>(significand >= binade.next_decade);
  const int exponent = binade.exponent + above;
  const uint64_t step = binade.step[above];
  const auto scaled =
      static_cast<uint64_t>(Uint128{significand << 40} * step >> 64);

  // Six digits read back equal if they lie within half a step of the value.
  // Below a power of two, the steps are half as long.
  const auto integer = static_cast<uint32_t>(scaled >> 32);
  const uint32_t short_digits = (integer + 500) / 1000 * 1000;
  const auto excess =
      static_cast<int64_t>(scaled - (uint64_t{short_digits} << 32));
  const uint64_t distance = std::abs(excess);
  uint64_t reach = step >> 25;
  if (ABSL_PREDICT_FALSE(mantissa == 0) && excess > 0) reach /= 2;

  // From 10^-4 to 10^8 the product is exact, so a tie is a true one.
  const auto fraction = static_cast<uint32_t>(scaled);
  if (ABSL_PREDICT_FALSE(distance - reach + kDoubt < 2 * kDoubt) ||
      (ABSL_PREDICT_FALSE(fraction - kHalf + kDoubt < 2 * kDoubt) &&
       (exponent < -4 || exponent > 8))) {
    return FormatFloatPlainly(kF32Format, pattern, out);
  }
  const auto long_digits =
      static_cast<uint32_t>((scaled + (kHalf - 1) + (integer & 1)) >> 32);
  const uint32_t is_short =
      -static_cast<uint32_t>(distance < reach);  // A mask.
  return LayOutNineDigits(
      (short_digits & is_short) | (long_digits & ~is_short), exponent,
      kF32Format.printed_digits -
          static_cast<int>((kF32Format.printed_digits - kShortF32Digits) &
                           is_short),
      AppendSign(kF32Format.IsNegative(pattern), out));
}

// As FormatF32, with 64 bits on either side of the point.
char* FormatF64(const void* element, char* out) {
  constexpr Uint128 kDoubt = 1 << 16;  // The error is under 2^8.
  constexpr Uint128 kHalf = Uint128{1} << 63;
  const auto pattern = LoadUnaligned<uint64_t>(element);
  if (!IsNormal(kF64Format, pattern & kF64Format.magnitude_mask())) {
    return FormatZeroOrPlainly(kF64Format, pattern, out);
  }
  const BinaryNumber number = DecomposeF64(pattern);
  const uint64_t significand = number.significand << 11;
  const int top = number.exponent + kF64Format.mantissa_bits;

  int exponent = FloorLog10OfPowerOfTwo(top);
  const WidePower& next = WidePowerOfTen(exponent + 1);
  exponent += static_cast<int>(top == next.exponent + 127) &
              static_cast<int>(Uint128{significand} << 64 >= next.significand);
  const WidePower& scale = WidePowerOfTen(16 - exponent);
  const int shift = -(top + scale.exponent + 65);
  const Uint128 scaled =
      (significand * (scale.significand >> 64) +
       (Uint128{significand} * static_cast<uint64_t>(scale.significand) >>
        64)) >>
      shift;

  const auto integer = static_cast<uint64_t>(scaled >> 64);
  const uint64_t short_digits = (integer + 50) / 100 * 100;
  const auto excess =
      static_cast<__int128_t>(scaled - (Uint128{short_digits} << 64));
  const auto distance = static_cast<Uint128>(excess < 0 ? -excess : excess);
  Uint128 reach = scale.significand >> (54 + shift);
  if ((pattern & kF64Format.mantissa_mask()) == 0 && excess > 0) reach /= 2;

  const Uint128 fraction = static_cast<uint64_t>(scaled);
  if (distance - reach + kDoubt < 2 * kDoubt ||
      fraction - kHalf + kDoubt < 2 * kDoubt) {
    return FormatFloatPlainly(kF64Format, pattern, out);
  }
  const bool is_short = distance < reach;
  return LayOutSeventeenDigits(
      is_short ? short_digits : integer + (fraction > kHalf ? 1 : 0), exponent,
      is_short ? kShortF64Digits : kF64Format.printed_digits,
      AppendSign(kF64Format.IsNegative(pattern), out));
}

constexpr auto kFormatters =
    TabulateByType<ElementFormatter>([](auto type) -> ElementFormatter {
      constexpr PrimitiveType kType = decltype(type)::value;
      if constexpr (kType == F64) {
        return FormatF64;
      } else if constexpr (kType == F32) {
        return FormatF32;
      } else if constexpr (ElementTypeOf(kType).is_float()) {
        return FormatNarrow<kType>;
      } else {
        return nullptr;
      }
    });

}  // namespace

ElementFormatter FloatFormatterFor(PrimitiveType type) {
  return kFormatters[type];
}

char* FormatFloatPlainly(const FloatFormat& format, uint64_t pattern,
                         char* out) {
  out = AppendSign(format.IsNegative(pattern), out);
  if (format.IsNan(pattern)) return AppendNan(format, pattern, out);
  if (format.IsInfinite(pattern)) return Append("inf", out);
  const uint64_t magnitude = pattern & format.magnitude_mask();
  if (magnitude == 0 && format.has_zero()) return Append("0", out);
  if (format.bits() == 64) {
    return AppendShortOrLong(absl::bit_cast<double>(magnitude), out);
  }
  if (format.bits() == 32) {
    return AppendShortOrLong(
        absl::bit_cast<float>(static_cast<uint32_t>(magnitude)), out);
  }
  return AppendRounded(DecodeNarrowFloat(format, magnitude),
                       format.printed_digits, out);
}

}  // namespace xla::internal
