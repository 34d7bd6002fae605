// Integer arithmetic that reports overflow, under XLA's names:
//
//   OverflowSafeMultiply(int64_t{1} << 62, 2).second;  // true
//   OverflowSafeAdd<int8_t>(100, 100).has_value();     // false

#ifndef XLA_OVERFLOW_UTIL_H_
#define XLA_OVERFLOW_UTIL_H_

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace xla {

// Multiplies two sizes. Returns the wrapped product, and whether it is unusable
// because it overflowed or a factor was negative.
inline std::pair<int64_t, bool> OverflowSafeMultiply(int64_t x, int64_t y) {
  int64_t product = 0;
  const bool overflowed = __builtin_mul_overflow(x, y, &product);
  return {product, overflowed || x < 0 || y < 0};
}

// The sum, or nothing if it does not fit `T`.
template <typename T>
std::optional<T> OverflowSafeAdd(T x, T y) {
  static_assert(std::is_integral_v<T>);
  T sum = 0;
  if (__builtin_add_overflow(x, y, &sum)) return std::nullopt;
  return sum;
}

}  // namespace xla

#endif  // XLA_OVERFLOW_UTIL_H_
