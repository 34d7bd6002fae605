#include "xla/numeric/number_text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/float_parsing.h"
#include "xla/numeric/float_printing.h"
#include "xla/numeric/integer_text.h"

namespace xla::internal {
namespace {

const ElementType& ArrayType(PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  CHECK(row.is_array()) << "elements of type " << row.name << " have no text";
  return row;
}

template <PrimitiveType kPart>
char* FormatComplex(const void* element, char* out) {
  const ElementFormatter format = FloatFormatterFor(kPart);
  *out++ = '(';
  out = format(element, out);
  *out++ = ',';
  *out++ = ' ';
  out = format(static_cast<const char*>(element) + ElementTypeOf(kPart).bytes,
               out);
  *out++ = ')';
  return out;
}

const char* SkipWhitespace(const char* next, const char* end) {
  while (next != end && (*next == ' ' || *next == '\t')) ++next;
  return next;
}

template <PrimitiveType kPart>
ParseResult ParseComplex(const char* begin, const char* end, void* element) {
  constexpr int kPartBytes = ElementTypeOf(kPart).bytes;
  const ElementParser parse = FloatParserFor(kPart);
  char* part = static_cast<char*>(element);
  if (begin == end || *begin != '(') {
    std::fill_n(part + kPartBytes, kPartBytes, 0);
    return parse(begin, end, part);
  }
  ParseResult whole = {begin + 1, ParseOutcome::kOk};
  for (const char closer : {',', ')'}) {
    const ParseResult result = parse(SkipWhitespace(whole.end, end), end, part);
    const char* next = SkipWhitespace(result.end, end);
    if (result.outcome == ParseOutcome::kNotANumber || next == end ||
        *next != closer) {
      return {begin, ParseOutcome::kNotANumber};
    }
    // Outcomes are declared from harmless to grave.
    whole = {next + 1, std::max(whole.outcome, result.outcome)};
    part += kPartBytes;
  }
  return whole;
}

std::string FloatText(const FloatFormat& format, uint64_t pattern) {
  // More digits than usual, since the largest f8e5m2 would print as 5.7e+04.
  if (format.bits() < 32) {
    return absl::StrCat(DecodeNarrowFloat(format, pattern));
  }
  std::array<char, kFloatRoom> text;
  return {text.data(), FormatFloatPlainly(format, pattern, text.data())};
}

std::string RangeText(const ElementType& type) {
  if (type.is_integer()) {
    return absl::StrCat(type.min_integer(), " to ", type.max_integer());
  }
  const FloatFormat& format = type.format;
  const uint64_t lowest =
      format.has_sign() ? format.sign_mask() | format.largest() : 0;
  return absl::StrCat(FloatText(format, lowest), " to ",
                      FloatText(format, format.largest()));
}

std::string NanPayloadsText(const FloatFormat& format) {
  if (!format.has_infinity()) return "write nan";
  return absl::StrCat("write nan, or nan(0x1) to nan(0x",
                      absl::Hex(format.mantissa_mask()), ")");
}

absl::string_view MissingValuesText(const ElementType& type) {
  return type.format.has_nan() ? "no infinity" : "neither infinity nor NaN";
}

std::string DescribeFault(ParseOutcome outcome, const ElementType& type) {
  if (outcome != ParseOutcome::kOk && type.is_pred()) {
    return "is not a pred: write true, false, 1 or 0";
  }
  switch (outcome) {
    case ParseOutcome::kOk:
      return absl::StrCat("is a value of ", type.name);
    case ParseOutcome::kNotANumber:
      return type.is_complex() ? "is not a complex number such as (1.5, -2)"
                               : "is not a number";
    case ParseOutcome::kFraction:
      return absl::StrCat("is not a whole number, as ", type.name, " requires");
    case ParseOutcome::kRoundedToInfinity:
    case ParseOutcome::kOutOfRange:
      return absl::StrCat("is outside the range of ", type.name, ", ",
                          RangeText(type));
    case ParseOutcome::kNoSuchValue:
      return absl::StrCat("is not a value of ", type.name, ", which has ",
                          MissingValuesText(type));
    case ParseOutcome::kBadNanPayload:
      break;
  }
  return absl::StrCat("is not a NaN of ", type.name, ": ",
                      NanPayloadsText(type.format));
}

}  // namespace

ElementFormatter FormatterFor(PrimitiveType type) {
  if (ArrayType(type).is_float()) return FloatFormatterFor(type);
  if (type == C64) return FormatComplex<F32>;
  if (type == C128) return FormatComplex<F64>;
  return IntegerFormatterFor(type);
}

int MaxFormattedSize(PrimitiveType type) {
  const ElementType& row = ArrayType(type);
  if (row.is_pred()) return sizeof("false") - 1;
  if (row.is_integer()) return FloorLog10OfPowerOfTwo(row.bits) + 2;
  // Beside its digits a float has at most "-0.000" or "-.e-308". A NaN has
  // "-nan(0x)" and its mantissa.
  const int part = std::max(row.format.printed_digits + 7,
                            8 + (row.format.mantissa_bits + 3) / 4);
  return row.is_complex() ? 2 * part + 4 : part;
}

std::string FormatElement(PrimitiveType type, const void* element) {
  std::array<char, kFormatRoom> text;
  return {text.data(), FormatterFor(type)(element, text.data())};
}

ElementParser ParserFor(PrimitiveType type) {
  if (ArrayType(type).is_float()) return FloatParserFor(type);
  if (type == C64) return ParseComplex<F32>;
  if (type == C128) return ParseComplex<F64>;
  return IntegerParserFor(type);
}

std::string DescribeParseOutcome(ParseOutcome outcome, PrimitiveType type,
                                 absl::string_view text) {
  return absl::StrCat(Quoted(text), " ",
                      DescribeFault(outcome, ArrayType(type)));
}

}  // namespace xla::internal
