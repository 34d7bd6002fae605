// Fits y = scale * x + offset to points of which a minority may be wrong.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_LINE_FIT_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_LINE_FIT_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "xla/types.h"

namespace xla::internal::diffing {

struct Line {
  complex128 scale = 1;
  complex128 offset = 0;

  // A complex product would turn an infinite part into two NaNs.
  complex128 operator()(complex128 x) const {
    return (scale.imag() == 0 ? scale.real() * x : scale * x) + offset;
  }
};

enum class LineForm : uint8_t { kOffset, kScale, kBoth };

class LineFitter {
 public:
  // Finite. The noise of `y` is taken to be proportional to `size`.
  struct Point {
    complex128 x;
    complex128 y;
    double size;
  };

  explicit LineFitter(std::vector<Point> points);

  // The number of different x.
  int64_t count() const { return points_.size(); }

  // Least squares, on the points near a line through the medians. Empty if
  // there are too few, or if the scale would be zero.
  std::optional<Line> Fit(LineForm form) const;

  // The mean of the errors over their sizes.
  double Error(const Line& line) const;

  // The same for the best constant.
  double Variation() const;

  // Gives the numbers of `line` as few digits as fit about as well. They may
  // have been rounded by `epsilon` before they were applied.
  Line Simplified(Line line, double epsilon) const;

 private:
  Line ThroughMedians(LineForm form) const;
  std::vector<Point> Near(const Line& line) const;

  std::vector<Point> points_;  // Sorted by x.
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_LINE_FIT_H_
