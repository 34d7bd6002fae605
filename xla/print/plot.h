// Pictures of an array, as the bytes of a PNG file:
//
//   PlotOptions options;
//   options.title = "attention";
//   TF_ASSIGN_OR_RETURN(std::string png, PlotHeatMap(weights, options));
//
// Every element type works; a complex number is drawn as its modulus. NaN and
// the two infinities have colours of their own, and a legend with their counts.

#ifndef XLA_PRINT_PLOT_H_
#define XLA_PRINT_PLOT_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "xla/literal.h"

namespace xla {

struct PlotOptions {
  // The shape is added to it.
  std::string title;

  // The ends of the colour scale, or of the bins. By default they are those of
  // the finite values. Values beyond an end count as lying at it.
  std::optional<double> min;
  std::optional<double> max;

  // By default 64, or one for each value of a short range of integers.
  std::optional<int> bins;
};

// The last dimension runs across, and all others down. Where cells outnumber
// pixels, a pixel shows the worst of its cells: a NaN, else the one of the
// largest magnitude. If the values have both signs, white is zero.
absl::StatusOr<std::string> PlotHeatMap(const LiteralBase& array,
                                        const PlotOptions& options = {});

absl::StatusOr<std::string> PlotHistogram(const LiteralBase& array,
                                          const PlotOptions& options = {});

}  // namespace xla

#endif  // XLA_PRINT_PLOT_H_
