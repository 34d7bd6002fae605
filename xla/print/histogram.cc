#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/numeric/element_type.h"
#include "xla/print/internal/chart.h"
#include "xla/print/plot.h"

namespace xla {
namespace {

using internal::Area;
using internal::Chart;
using internal::Scale;

constexpr int kDefaultBins = 64;
constexpr int kPlotHeight = 400;
constexpr internal::Colour kBarColour = {60, 110, 170};

// Gives each bin the same number of integers, which even bins would not have.
// Returns the number of bins.
int FitBinsToIntegers(Scale& scale) {
  const double first = std::ceil(scale.low);
  const double count = std::max(std::floor(scale.high) - first + 1, 1.0);
  const double per_bin = std::ceil(count / kDefaultBins);
  const double bins = std::ceil(count / per_bin);
  const Scale fitted = {first - 0.5, first - 0.5 + bins * per_bin};
  if (!(fitted.low < fitted.high) || std::isinf(fitted.high)) {
    return kDefaultBins;
  }
  scale = fitted;
  return static_cast<int>(bins);
}

}  // namespace

absl::StatusOr<std::string> PlotHistogram(const LiteralBase& array,
                                          const PlotOptions& options) {
  if (options.bins &&
      (*options.bins < 1 || *options.bins > Chart::kMaxPlotWidth)) {
    return absl::InvalidArgumentError(
        absl::StrCat("a histogram has 1 to ", Chart::kMaxPlotWidth,
                     " bins, not ", *options.bins));
  }
  TF_ASSIGN_OR_RETURN(const internal::Survey survey,
                      internal::SurveyArray(array, options));
  const internal::ElementType& type =
      internal::ElementTypeOf(array.shape().element_type());
  const bool whole = type.is_integer() || type.is_pred();
  Scale scale = survey.scale;
  const int bins = options.bins ? *options.bins
                   : whole      ? FitBinsToIntegers(scale)
                                : kDefaultBins;

  std::vector<int64_t> counts(bins);
  internal::ForEachValue(array, [&](double value) {
    if (std::isfinite(value)) {
      ++counts[std::min(static_cast<int>(scale.Fraction(value) * bins),
                        bins - 1)];
    }
  });
  const Scale heights = {
      0, 1.05 * std::max<double>(*absl::c_max_element(counts), 1)};

  Chart chart(Chart::kMaxPlotWidth, kPlotHeight, array.shape(), options);
  const Area& plot = chart.plot();
  const int gap = plot.width / bins >= 4 ? 1 : 0;
  for (int i = 0; i < bins; ++i) {
    if (counts[i] == 0) continue;
    const int left = i * plot.width / bins;
    const int right = (i + 1) * plot.width / bins;
    // A single outlier still gets a bar that can be seen.
    const int height = std::max<int>(
        2, std::lround(heights.Fraction(counts[i]) * plot.height));
    chart.canvas().Fill(
        {plot.x + left, plot.bottom() - height, right - left - gap, height},
        kBarColour);
  }
  chart.Axis(plot, Chart::Side::kLeft, heights, /*whole=*/true);
  chart.Axis(plot, Chart::Side::kBottom, scale, whole);
  return chart.Finish(
      absl::StrCat(internal::Counted(absl::c_accumulate(counts, int64_t{0}),
                                     "finite value"),
                   " in ", internal::Counted(bins, "bin")),
      survey);
}

}  // namespace xla
