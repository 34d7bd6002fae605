// Eight decimal digits at a time, one in each byte of a word. The first digit
// is in the lowest byte, as it is when text is loaded from memory.

#ifndef XLA_NUMERIC_DIGITS_H_
#define XLA_NUMERIC_DIGITS_H_

#include <cstdint>

namespace xla::internal {

inline constexpr uint32_t kTenToTheEighth = 100'000'000;

// Turns digits into their characters, and back, by exclusive or.
inline constexpr uint64_t kEightZeros = 0x3030303030303030;

// The digits of a `value` under 10^8, with leading zeros. Each step splits
// every lane in two, dividing by a multiplication that is exact in the lane's
// range.
constexpr uint64_t SplitDigits(uint32_t value) {
  const uint64_t high = value / 10000;
  const uint64_t fours = high | (value - high * 10000) << 32;
  const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
  const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
  return tens | (twos - tens * 10) << 8;
}

// The inverse of SplitDigits.
constexpr uint32_t JoinDigits(uint64_t digits) {
  const uint64_t twos = (digits * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
  const uint64_t fours = (twos * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
  return static_cast<uint32_t>(fours * (uint64_t{10000} << 32 | 1) >> 32);
}

// How many bytes, from the lowest on, are at most 9.
constexpr int CountLeadingDigits(uint64_t word) {
  // A carry can only spoil the bytes after one that is no digit.
  const uint64_t others =
      ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  return others == 0 ? 8 : __builtin_ctzll(others) / 8;
}

// How many digits are left when trailing zeros are dropped.
constexpr int CountWithoutTrailingZeros(uint64_t digits) {
  // The shift leaves room for a bit that keeps the argument from being zero.
  return (70 - __builtin_clzll(digits << 1 | 1)) >> 3;
}

}  // namespace xla::internal

#endif  // XLA_NUMERIC_DIGITS_H_
