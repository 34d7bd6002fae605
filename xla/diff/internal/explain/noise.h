// How large the errors of computing in a type are.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_NOISE_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_NOISE_H_

#include <cstdint>
#include <vector>

#include "xla/view/array_view.h"

namespace xla::internal::diffing {

// Limits on the errors as shares of their sizes. All are zero for integers.
struct NoiseLimits {
  // The largest error is at most this many times the upper quartile.
  static constexpr double kPeakOverLevel = 16;

  explicit NoiseLimits(PrimitiveType type);

  // The largest share that is no outlier among errors whose upper quartile is
  // `level`.
  double PeakAt(double level) const;

  double epsilon = 0;
  double smallest_normal = 0;
  double rms = 0;
  double peak = 0;  // At any level.
};

// The type whose noise the difference of these may have: the coarsest float
// among them, or the actual type if that is an integer. `computed_in` may be
// invalid.
PrimitiveType NoiseType(PrimitiveType expected, PrimitiveType actual,
                        PrimitiveType computed_in);

// The noise of a sum follows its terms and not its result. So the size of a
// value includes a typical magnitude: that of the array, or of the value's row
// or column where that is far larger or smaller.
class NoiseFloor {
 public:
  // `array` is row-major. No floor is below `least`.
  NoiseFloor(const ArrayView& array, double least);

  double typical() const { return typical_; }

  void Fill(int64_t position, int64_t count, double* floors) const;

 private:
  struct Axis {
    int64_t inner;
    std::vector<double> factors;  // For each index.
  };

  double least_;
  double typical_;
  std::vector<Axis> axes_;  // Those with a factor other than 1.
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_NOISE_H_
