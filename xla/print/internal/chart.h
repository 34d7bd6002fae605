// What the heat map and the histogram share: the values, the range, the axes,
// the title and the legend.

#ifndef XLA_PRINT_INTERNAL_CHART_H_
#define XLA_PRINT_INTERNAL_CHART_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "xla/print/internal/canvas.h"
#include "xla/print/plot.h"

namespace xla::internal {

inline constexpr Colour kNanColour = {255, 0, 255};
inline constexpr Colour kPlusInfinityColour = {0, 0, 0};
inline constexpr Colour kMinusInfinityColour = {0, 230, 230};

// Visits the values in index order; of complex numbers, the moduli.
void ForEachValue(const LiteralBase& array,
                  absl::FunctionRef<void(double)> visit);

// From `low` to `high`, which is greater. Both are finite.
struct Scale {
  double low = 0;
  double high = 1;

  // Where `value` lies, from 0 to 1.
  double Fraction(double value) const;
};

struct Tick {
  double fraction = 0;  // Of its Scale.
  std::string label;
};

// Round numbers along `scale`, or with `whole` integers. There are about `room`
// or fewer, but two if possible, since one alone does not tell the scale.
std::vector<Tick> ChooseTicks(const Scale& scale, double room, bool whole);

struct Survey {
  Scale scale;
  int64_t nans = 0;
  int64_t plus_infinities = 0;
  int64_t minus_infinities = 0;
};

// Fails unless `array` is an array with elements and the options make sense.
absl::StatusOr<Survey> SurveyArray(const LiteralBase& array,
                                   const PlotOptions& options);

class Chart {
 public:
  enum class Side { kLeft, kRight, kBottom };

  static constexpr int kMaxPlotWidth = 720;
  static constexpr int kMaxPlotHeight = 560;

  // Leaves room around a plot of this size, and writes the title above it.
  Chart(int width, int height, const Shape& shape, const PlotOptions& options);

  Canvas& canvas() { return canvas_; }
  const Area& plot() const { return plot_; }

  // Marks round numbers along one side of `area`. They rise upwards or to the
  // right, unless `downwards`. With `whole` they are integers.
  void Axis(const Area& area, Side side, const Scale& scale, bool whole,
            bool downwards = false);

  // Writes `note` and the legend below the plot, and encodes the picture.
  absl::StatusOr<std::string> Finish(const std::string& note,
                                     const Survey& survey);

 private:
  Area plot_;
  Canvas canvas_;
};

}  // namespace xla::internal

#endif  // XLA_PRINT_INTERNAL_CHART_H_
