// Random test data of any shape. Part of xla/literal_util.h.

#ifndef XLA_LITERAL_UTIL_FAKE_H_
#define XLA_LITERAL_UTIL_FAKE_H_

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <random>
#include <utility>

#include "absl/status/statusor.h"
#include "xla/literal.h"

namespace xla {

// The numbers from `min` to `max`. kMin and kMax leave an end open.
struct ConstraintInterval {
  static constexpr double kMin = std::numeric_limits<double>::lowest();
  static constexpr double kMax = -kMin;

  ConstraintInterval() = default;
  ConstraintInterval(double least, double greatest, bool without_zero)
      : min(least), max(greatest), exclude_zero(without_zero) {}

  static ConstraintInterval Unconstrained() { return {}; }
  static ConstraintInterval Positive() { return {0, kMax, false}; }
  static ConstraintInterval StrictPositive() { return {0, kMax, true}; }
  static ConstraintInterval Negative() { return {kMin, 0, false}; }
  static ConstraintInterval StrictNegative() { return {kMin, 0, true}; }
  static ConstraintInterval NonZero() { return {kMin, kMax, true}; }

  bool IsEmpty() const {
    return max < min || (exclude_zero && min == 0 && max == 0);
  }
  ConstraintInterval Intersect(const ConstraintInterval& with) const {
    return {std::max(min, with.min), std::min(max, with.max),
            exclude_zero || with.exclude_zero};
  }

  double min = kMin;
  double max = kMax;
  bool exclude_zero = false;
};

// The same data for the same `engine` state. Floats lie in [-0.1, 0.2) and
// integers anywhere in their type's range. A null `engine` gives zeros.
//
//   limit                  Integers lie from its first to its second value.
//   is_sorted              Integers ascend in memory.
//   no_duplicates          Values differ, as far as the other options allow.
//   use_large_range        Floats have either sign and any normal exponent.
//   max_bits_of_precision  With n bits, integers lie within +-2^n, and floats
//                          are multiples of 2^-n within +-1. It cannot be
//                          combined with the two before it.
//   index_alignment        Integers are multiples of it.
//   index_known_zeroes     The bits that it has are clear in integers.
//   float_generator        Draws the floats.
//   interval               Floats lie in it, before they are rounded to their
//                          type. An open end is the usual one, or else 0.3 from
//                          the other end.
absl::StatusOr<Literal> MakeFakeLiteral(
    const Shape& shape, std::minstd_rand0* engine,
    std::optional<std::pair<int64_t, int64_t>> limit, bool is_sorted,
    bool no_duplicates, bool use_large_range,
    std::optional<int64_t> max_bits_of_precision,
    std::optional<int64_t> index_alignment = std::nullopt,
    std::optional<uint64_t> index_known_zeroes = std::nullopt,
    const std::function<double(std::minstd_rand0*)>& float_generator = nullptr,
    std::optional<ConstraintInterval> interval = std::nullopt);

// The same with a fresh engine if `pseudo_random`, and else with none.
absl::StatusOr<Literal> MakeFakeLiteral(const Shape& shape,
                                        bool pseudo_random = true,
                                        bool use_large_range = false);

}  // namespace xla

#endif  // XLA_LITERAL_UTIL_FAKE_H_
