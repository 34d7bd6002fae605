// Size arithmetic that reports overflow, for numbers that come from a file.

#ifndef XLA_BASE_CHECKED_MATH_H_
#define XLA_BASE_CHECKED_MATH_H_

#include <cstdint>
#include <optional>

#include "absl/types/span.h"

namespace xla::internal {

inline std::optional<int64_t> CheckedAdd(int64_t a, int64_t b) {
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) return std::nullopt;
  return sum;
}

inline std::optional<int64_t> CheckedMultiply(int64_t a, int64_t b) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return std::nullopt;
  return product;
}

// `first` times all of `factors`. A zero gives zero wherever it stands.
inline std::optional<int64_t> CheckedProduct(absl::Span<const int64_t> factors,
                                             int64_t first = 1) {
  std::optional<int64_t> product = first;
  for (const int64_t factor : factors) {
    if (factor == 0) return 0;
    if (product) product = CheckedMultiply(*product, factor);
  }
  return product;
}

// For `count` >= 0 and `divisor` > 0. Never overflows.
constexpr int64_t DivideRoundingUp(int64_t count, int64_t divisor) {
  return count / divisor + (count % divisor != 0 ? 1 : 0);
}

}  // namespace xla::internal

#endif  // XLA_BASE_CHECKED_MATH_H_
