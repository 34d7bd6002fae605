#ifndef XLA_BASE_SIGNIFICANT_H_
#define XLA_BASE_SIGNIFICANT_H_

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

namespace xla::internal {

// `value` as "%.*g" writes it in the C locale. Abseil's "%g" would leave very
// large and very small values to the locale of the process.
inline std::string Significant(double value, int digits) {
  constexpr int kMostDigits = 767;  // Of any double.
  std::array<char, kMostDigits + 16> text;
  const auto result =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::general,
                    std::min(digits, kMostDigits));
  return {text.data(), result.ptr};
}

}  // namespace xla::internal

#endif  // XLA_BASE_SIGNIFICANT_H_
