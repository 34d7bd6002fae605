#include "xla/numeric/float_parsing.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>

#include "absl/base/casts.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "fast_float/fast_float.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/numeral.h"
#include "xla/numeric/type_table.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

struct ParsedFloat {
  ParseResult result;
  uint64_t pattern = 0;
};

ParsedFloat Finite(const FloatFormat& format, bool negative,
                   BinaryNumber number, const char* end) {
  const bool is_zero = number.significand == 0;
  if ((is_zero && !format.has_zero()) || (negative && !format.has_sign())) {
    return {{end, ParseOutcome::kOutOfRange}};
  }
  const uint64_t magnitude =
      is_zero ? 0
              : RoundToMagnitude(format, number.significand, number.exponent);
  ParseOutcome outcome = ParseOutcome::kOk;
  if (magnitude > format.largest()) {
    outcome = format.has_infinity() ? ParseOutcome::kRoundedToInfinity
                                    : ParseOutcome::kOutOfRange;
  }
  return {{end, outcome}, ComposeFloat(format, negative, magnitude)};
}

// Whether `number`, a double, lies halfway between two values of `format`.
bool IsTie(const FloatFormat& format, BinaryNumber number) {
  // Formats other than f64 have at most 24 bits, so a tie has at most 25.
  constexpr uint64_t kLowBits = (1 << 28) - 1;
  if (format.bits() == 64 || (number.significand & kLowBits) != 0) return false;
  return RoundToMagnitude(format, number.significand - 1, number.exponent) !=
         RoundToMagnitude(format, number.significand + 1, number.exponent);
}

// On which side of `tie` the number in `text` lies: -1, 0 or 1.
int CompareWithTie(const DecimalNumeral& text, double tie) {
  // A tie is a multiple of 2^-150 with 25 bits, so it has under 120 digits.
  std::array<char, 136> digits;
  const char* end = std::to_chars(digits.begin(), digits.end(), tie,
                                  std::chars_format::scientific, 120)
                        .ptr;
  return Compare(text, *ReadDecimal(digits.data(), end));
}

// Every tie of a narrower format is a double, and rounding to a double never
// carries a number past a double. So rounding that double again is right unless
// it is a tie, and then the text decides.
ParsedFloat ParseDecimal(const FloatFormat& format, bool negative,
                         const char* begin, const char* end) {
  double nearest = 0;
  const char* stop = fast_float::from_chars(begin, end, nearest).ptr;
  if (stop == begin) return {{begin, ParseOutcome::kNotANumber}};
  BinaryNumber number = DecomposeF64(absl::bit_cast<uint64_t>(nearest));
  if (number.significand == 0) {
    // A format without zero still takes a number that is too small for f64.
    if (!format.has_zero() && !ReadDecimal(begin, stop)->digits.empty()) {
      number.significand = 1;
    }
  } else if (IsTie(format, number)) {
    number.significand += CompareWithTie(*ReadDecimal(begin, stop), nearest);
  }
  return Finite(format, negative, number, stop);
}

// Steps over the brackets that C allows after "nan", and returns their
// contents.
absl::string_view ConsumeNanTag(const char*& next, const char* end) {
  if (next == end || *next != '(') return {};
  const char* first = next + 1;
  const char* last = std::find_if_not(
      first, end, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  if (last == end || *last != ')') return {};
  next = last + 1;
  return absl::string_view(first, last - first);
}

// `next` is just past "nan". A tag that is not hex, such as the "ind" that
// Windows prints, says nothing about the bits.
ParsedFloat ParseNan(const FloatFormat& format, bool negative, const char* next,
                     const char* end) {
  const absl::string_view tag = ConsumeNanTag(next, end);
  if (!format.has_nan()) return {{next, ParseOutcome::kNoSuchValue}};
  uint64_t pattern = format.quiet_nan() | (negative ? format.sign_mask() : 0);
  uint64_t mantissa = 0;
  if (HasHexPrefix(tag.data(), tag.data() + tag.size()) &&
      !absl::SimpleHexAtoi(tag, &mantissa)) {
    return {{next, ParseOutcome::kBadNanPayload}};
  }
  if (mantissa != 0) pattern = (pattern & ~format.mantissa_mask()) | mantissa;
  if (mantissa > format.mantissa_mask() || !format.IsNan(pattern)) {
    return {{next, ParseOutcome::kBadNanPayload}};
  }
  return {{next, ParseOutcome::kOk}, pattern};
}

ParsedFloat ParseUnsigned(const FloatFormat& format, bool negative,
                          const char* next, const char* end) {
  if (HasHexPrefix(next, end)) {
    if (const std::optional<HexNumeral> hex = ReadHex(next, end)) {
      // The lowest bit is far below any format's, and only breaks ties.
      const uint64_t significand = hex->significand | (hex->truncated ? 1 : 0);
      return Finite(format, negative, {significand, hex->exponent}, hex->end);
    }
  }
  if (next != end && (absl::ascii_isdigit(*next) || *next == '.')) {
    return ParseDecimal(format, negative, next, end);
  }
  if (ConsumeWord("nan", next, end)) {
    return ParseNan(format, negative, next, end);
  }
  if (!ConsumeWord("inf", next, end)) {
    return {{next, ParseOutcome::kNotANumber}};
  }
  ConsumeWord("inity", next, end);
  if (!format.has_infinity()) return {{next, ParseOutcome::kNoSuchValue}};
  return {{next, ParseOutcome::kOk},
          ComposeFloat(format, negative, format.infinity())};
}

template <PrimitiveType kType>
ParseResult ParseFloat(const char* begin, const char* end, void* element) {
  static constexpr FloatFormat kFormat = ElementTypeOf(kType).format;
  return ParseFloatPlainly(kFormat, begin, end, element);
}

// fast_float would branch on the sign, so it gets the text after that.
template <>
ParseResult ParseFloat<F64>(const char* begin, const char* end, void* element) {
  const char* next = begin;
  const bool negative = ConsumeSign(next, end);
  if (next != end && absl::ascii_isdigit(*next) && !HasHexPrefix(next, end)) {
    double value = 0;
    next = fast_float::from_chars(next, end, value).ptr;
    if (value <= std::numeric_limits<double>::max()) {
      const uint64_t sign = static_cast<uint64_t>(negative) << 63;
      StoreUnaligned(absl::bit_cast<uint64_t>(value) | sign, element);
      return {next, ParseOutcome::kOk};
    }
  }
  return ParseFloatPlainly(kF64Format, begin, end, element);
}

constexpr auto kParsers =
    TabulateByType<ElementParser>([](auto type) -> ElementParser {
      if constexpr (ElementTypeOf(decltype(type)::value).is_float()) {
        return ParseFloat<decltype(type)::value>;
      } else {
        return nullptr;
      }
    });

}  // namespace

ElementParser FloatParserFor(PrimitiveType type) { return kParsers[type]; }

ParseResult ParseFloatPlainly(const FloatFormat& format, const char* begin,
                              const char* end, void* element) {
  const char* next = begin;
  const bool negative = ConsumeSign(next, end);
  const ParsedFloat parsed = ParseUnsigned(format, negative, next, end);
  if (parsed.result.outcome == ParseOutcome::kNotANumber) {
    return {begin, ParseOutcome::kNotANumber};
  }
  VisitUnsignedOfSize((format.bits() + 7) / 8, [&](auto word) {
    StoreUnaligned(static_cast<decltype(word)>(parsed.pattern), element);
  });
  return parsed.result;
}

}  // namespace xla::internal
