// The values of a float format, seen from doubles. Unlike the format, a grid
// goes on past the largest finite value, so a distance is never cut short.

#ifndef XLA_DIFF_INTERNAL_MEASURE_GRID_H_
#define XLA_DIFF_INTERNAL_MEASURE_GRID_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "absl/base/casts.h"
#include "xla/numeric/float_format.h"

namespace xla::internal::diffing {

class Grid {
 public:
  explicit Grid(const FloatFormat& format)
      : dropped_bits_(kF64Format.mantissa_bits - format.mantissa_bits),
        smallest_normal_(std::ldexp(1.0, format.min_exponent())),
        epsilon_(std::ldexp(1.0, -format.mantissa_bits)),
        normal_base_(Bits(smallest_normal_) -
                     (uint64_t{1} << kF64Format.mantissa_bits)) {}

  double smallest_normal() const { return smallest_normal_; }

  // The distance from 1 to the next value.
  double epsilon() const { return epsilon_; }

  // The distance between the two values around the finite `value`.
  double StepAt(double value) const {
    const double power =
        absl::bit_cast<double>(Bits(value) & kF64Format.infinity());
    return std::max(power, smallest_normal_) * epsilon_;
  }

  // To nearest, with ties to even. The format must be narrower than f64.
  double Round(double value) const {
    // In a sum with this, the last place is one step.
    const double pivot = StepAt(value) * 0x1.8p52;
    return (value + pivot) - pivot;
  }

  // How many ULPs lie between two finite values once they are rounded.
  uint64_t UlpsBetween(double a, double b) const {
    const int64_t from = UlpsFromZero(std::abs(a));
    const int64_t to = UlpsFromZero(std::abs(b));
    const bool signs_differ = static_cast<int64_t>(Bits(a) ^ Bits(b)) < 0;
    return signs_differ ? static_cast<uint64_t>(from) + to
                        : std::abs(from - to);
  }

 private:
  static uint64_t Bits(double value) { return absl::bit_cast<uint64_t>(value); }

  int64_t UlpsFromZero(double magnitude) const {
    // Subnormals have the step of the lowest binade, so adding its start lets
    // one shift round both.
    const bool is_subnormal = magnitude < smallest_normal_;
    const uint64_t bits =
        Bits(magnitude + (is_subnormal ? smallest_normal_ : 0)) -
        (is_subnormal ? Bits(smallest_normal_) : normal_base_);
    const uint64_t dropped = (uint64_t{1} << dropped_bits_) - 1;
    const uint64_t is_odd = (bits >> dropped_bits_) & dropped & 1;
    return (bits + dropped / 2 + is_odd) >> dropped_bits_;
  }

  uint64_t dropped_bits_;
  double smallest_normal_;
  double epsilon_;
  uint64_t normal_base_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_GRID_H_
