#include "xla/numeric/numeral.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

namespace xla::internal {
namespace {

// No text is long enough for its digits to make up for a larger exponent.
constexpr int64_t kLargestWrittenExponent = int64_t{1} << 56;
constexpr int64_t kLargestHexExponent = 1 << 20;

// Reads digits with an optional point among them.
std::optional<DecimalNumeral> ReadDigits(bool (*is_digit)(unsigned char),
                                         const char* begin, const char* end) {
  const char* point = std::find_if_not(begin, end, is_digit);
  DecimalNumeral numeral = {std::string(begin, point), point - begin, point};
  std::string& digits = numeral.digits;
  if (point != end && *point == '.') {
    numeral.end = std::find_if_not(point + 1, end, is_digit);
    digits.append(point + 1, numeral.end);
  }
  if (digits.empty()) return std::nullopt;
  digits.erase(digits.find_last_not_of('0') + 1);
  const size_t zeros = std::min(digits.find_first_not_of('0'), digits.size());
  digits.erase(0, zeros);
  numeral.exponent -= static_cast<int64_t>(zeros);
  return numeral;
}

// Steps over `marker` and a signed integer, if both are there.
int64_t ConsumeExponent(absl::string_view marker, const char*& next,
                        const char* end) {
  const char* digit = next;
  if (!ConsumeWord(marker, digit, end)) return 0;
  const bool negative = ConsumeSign(digit, end);
  int64_t size = 0;
  while (digit != end && absl::ascii_isdigit(*digit)) {
    size = std::min(size * 10 + (*digit - '0'), kLargestWrittenExponent);
    next = ++digit;
  }
  return negative ? -size : size;
}

int HexDigitValue(char digit) {
  return absl::ascii_isdigit(digit) ? digit - '0'
                                    : absl::ascii_tolower(digit) - 'a' + 10;
}

}  // namespace

std::optional<DecimalNumeral> ReadDecimal(const char* begin, const char* end) {
  std::optional<DecimalNumeral> numeral =
      ReadDigits(absl::ascii_isdigit, begin, end);
  if (numeral) numeral->exponent += ConsumeExponent("e", numeral->end, end);
  return numeral;
}

int Compare(const DecimalNumeral& a, const DecimalNumeral& b) {
  if (a.exponent != b.exponent) return a.exponent < b.exponent ? -1 : 1;
  return std::clamp(a.digits.compare(b.digits), -1, 1);
}

std::optional<HexNumeral> ReadHex(const char* begin, const char* end) {
  if (!HasHexPrefix(begin, end)) return std::nullopt;
  const std::optional<DecimalNumeral> text =
      ReadDigits(absl::ascii_isxdigit, begin + 2, end);
  if (!text) return std::nullopt;
  HexNumeral numeral;
  numeral.end = text->end;
  int64_t exponent =
      4 * text->exponent + ConsumeExponent("p", numeral.end, end);
  for (const char digit : text->digits) {
    for (int place = 3; place >= 0; --place) {
      const int bit = HexDigitValue(digit) >> place & 1;
      if (numeral.significand >> 63 == 0) {
        numeral.significand = numeral.significand << 1 | bit;
        --exponent;
      } else if (bit != 0) {
        numeral.truncated = true;
      }
    }
  }
  numeral.exponent = static_cast<int>(
      std::clamp(exponent, -kLargestHexExponent, kLargestHexExponent));
  return numeral;
}

bool ConsumeWord(absl::string_view word, const char*& next, const char* end) {
  if (!absl::StartsWithIgnoreCase(absl::string_view(next, end - next), word)) {
    return false;
  }
  next += word.size();
  return true;
}

}  // namespace xla::internal
