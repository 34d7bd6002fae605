// Powers of ten as 128-bit binary fractions and as doubles, worked out by the
// compiler.

#ifndef XLA_NUMERIC_POWERS_OF_TEN_H_
#define XLA_NUMERIC_POWERS_OF_TEN_H_

#include <array>
#include <cstdint>

namespace xla::internal {

// absl::uint128 cannot multiply or divide in a constant expression.
using Uint128 = __uint128_t;

// `significand` * 2^`exponent`, with the top bit of `significand` set. It is
// exact for 10^0 to 10^53, and otherwise too small by under one part in 2^114.
struct WidePower {
  Uint128 significand = 0;
  int exponent = 0;
};

inline constexpr int kWidePowerLimit = 325;
inline constexpr auto kWidePowersOfTen = [] {
  const auto normalized = [](Uint128 significand, int exponent) {
    const int shift = __builtin_clzll(static_cast<uint64_t>(significand >> 64));
    return WidePower{significand << shift, exponent - shift};
  };
  std::array<WidePower, 2 * kWidePowerLimit + 1> powers = {};
  powers[kWidePowerLimit] = {Uint128{1} << 127, -127};
  for (int i = 0; i < kWidePowerLimit; ++i) {
    const WidePower large = powers[kWidePowerLimit + i];
    const WidePower small = powers[kWidePowerLimit - i];
    powers[kWidePowerLimit + i + 1] =
        normalized(large.significand / 8 * 5, large.exponent + 4);
    powers[kWidePowerLimit - i - 1] =
        normalized(small.significand / 5, small.exponent - 1);
  }
  return powers;
}();

// 10^`exponent`, for exponents within +-kWidePowerLimit.
constexpr const WidePower& WidePowerOfTen(int exponent) {
  return kWidePowersOfTen[kWidePowerLimit + exponent];
}

inline constexpr int kPowerLimit = 64;
inline constexpr auto kPowersOfTen = [] {
  std::array<double, 2 * kPowerLimit + 1> powers = {};
  for (int i = -kPowerLimit; i <= kPowerLimit; ++i) {
    const WidePower& wide = WidePowerOfTen(i);
    auto power = static_cast<double>(wide.significand);
    for (int j = wide.exponent; j > 0; --j) power *= 2;
    for (int j = wide.exponent; j < 0; ++j) power /= 2;
    powers[kPowerLimit + i] = power;
  }
  return powers;
}();

// The double nearest to 10^`exponent`, for exponents within +-kPowerLimit.
constexpr double PowerOfTen(int exponent) {
  return kPowersOfTen[kPowerLimit + exponent];
}

}  // namespace xla::internal

#endif  // XLA_NUMERIC_POWERS_OF_TEN_H_
