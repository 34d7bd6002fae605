// Single elements to and from text. Choose the function once for a type, then
// call it for each element:
//
//   const ElementFormatter format = FormatterFor(F32);
//   for (const float& value : values) out = format(&value, out);
//
// Whatever a formatter writes, the parser of that type reads back with the same
// bits. Neither depends on the locale, and elements need no alignment.

#ifndef XLA_NUMERIC_NUMBER_TEXT_H_
#define XLA_NUMERIC_NUMBER_TEXT_H_

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// Writes an element as XLA prints it and returns the end of the text, which is
// not terminated: `true`, `-7`, `3.14159274`, `1e+06`, `-inf`, `nan(0x1)`,
// `(1, -0.5)`. It may overwrite all kFormatRoom bytes at `out`.
using ElementFormatter = char* (*)(const void* element, char* out);
inline constexpr int kFormatRoom = 80;

// `type` must be an array type, here and below.
ElementFormatter FormatterFor(PrimitiveType type);

// A bound on the length of the text of any element of `type`.
int MaxFormattedSize(PrimitiveType type);

std::string FormatElement(PrimitiveType type, const void* element);

enum class ParseOutcome : uint8_t {
  kOk,
  // A finite number overflowed a float type that has infinity, which is stored.
  kRoundedToInfinity,
  // In the remaining cases the element's contents are unspecified.
  kNotANumber,     // The text does not start with a value.
  kFraction,       // An integer type was given a number that is not whole.
  kOutOfRange,     // A finite number would wrap, saturate or turn into NaN.
  kNoSuchValue,    // The type lacks the infinity or NaN that the text names.
  kBadNanPayload,  // The type has no NaN with that mantissa.
};

struct ParseResult {
  // Just past the value; `begin` if the outcome is kNotANumber.
  const char* end;
  ParseOutcome outcome;
};

// Reads one value from the front of [begin, end), skipping no whitespace before
// it, and never looks past `end`. What follows the value is the caller's to
// judge: of `2,5` it reads 2. Pass the end of the buffer and not of the line,
// since the fast paths, such as InnerLoops::parser_for, need up to 48 bytes of
// room.
//
//   floats    `-1.5e3`, `+2`, `.5`, `5.`, `0x1.8p1`; `inf`, `infinity` and
//             `nan` in any case; `nan(0x1)`, which gives the whole mantissa. A
//             number is rounded once, to nearest with ties to even, and may
//             underflow.
//   integers  Any of those that is exactly a whole number: `7`, `7.0`, `1e3`.
//   pred      `true` and `false` in any case, 1 and 0.
//   complex   `(re, im)`, with any whitespace inside, or a real number alone.
using ElementParser = ParseResult (*)(const char* begin, const char* end,
                                      void* element);

ElementParser ParserFor(PrimitiveType type);

// Tells a user why `text` is no value of `type`, as in
// `"128" is outside the range of s8, -128 to 127`. Long text is shortened.
std::string DescribeParseOutcome(ParseOutcome outcome, PrimitiveType type,
                                 absl::string_view text);

}  // namespace xla::internal

#endif  // XLA_NUMERIC_NUMBER_TEXT_H_
