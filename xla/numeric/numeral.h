// The exact value of an unsigned number in text, however many digits it has.
// This is the slow, sure ground under the parsers' short cuts.

#ifndef XLA_NUMERIC_NUMERAL_H_
#define XLA_NUMERIC_NUMERAL_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace xla::internal {

// The number 0.`digits` * 10^`exponent`.
struct DecimalNumeral {
  // Without leading or trailing zeros, so empty for zero.
  std::string digits;
  int64_t exponent = 0;
  const char* end = nullptr;  // Of the text that was read.
};

// Reads `12`, `1.5`, `.5`, `5.` or `1e-3` from the front of [begin, end). An
// `e` that no exponent follows is left unread.
std::optional<DecimalNumeral> ReadDecimal(const char* begin, const char* end);

// -1, 0 or 1 as `a` is below, equal to or above `b`. Neither is zero.
int Compare(const DecimalNumeral& a, const DecimalNumeral& b);

// The number `significand` * 2^`exponent`, and a little more if `truncated`.
struct HexNumeral {
  // Has its top bit set if `truncated`.
  uint64_t significand = 0;
  // Kept within a range that is wider than that of any type.
  int exponent = 0;
  bool truncated = false;
  const char* end = nullptr;
};

// Reads `0x1f`, `0x1.8p-3` or `0X.8`.
std::optional<HexNumeral> ReadHex(const char* begin, const char* end);

// A cheap first test for ReadHex.
inline bool HasHexPrefix(const char* begin, const char* end) {
  return end - begin > 2 && (begin[1] | 0x20) == 'x' && begin[0] == '0';
}

// Steps over a `+` or `-`, and tells whether it was a minus.
inline bool ConsumeSign(const char*& next, const char* end) {
  if (next == end) return false;
  const bool negative = *next == '-';
  next += static_cast<int>(negative) | static_cast<int>(*next == '+');
  return negative;
}

// Steps over `word` if it comes next, in any case.
bool ConsumeWord(absl::string_view word, const char*& next, const char* end);

}  // namespace xla::internal

#endif  // XLA_NUMERIC_NUMERAL_H_
