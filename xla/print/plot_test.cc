#include "xla/print/plot.h"

#include <cmath>
#include <limits>

#include "tests/support/support.h"
#include "xla/io/internal/containers/png.h"
#include "xla/literal_util.h"
#include "xla/print/internal/chart.h"

namespace xla {
namespace {

using test::FailsWith;
using ::testing::HasSubstr;

// The side of a swatch in the legend.
constexpr int kLegendPixels = 16 * 16;

int CountPixels(const absl::StatusOr<std::string>& png,
                internal::Colour colour) {
  const internal::Image image =
      internal::DecodePng(png.value(), 1 << 24).value();
  int count = 0;
  for (size_t i = 0; i < image.pixels.size(); i += 3) {
    count += std::equal(colour.begin(), colour.end(), &image.pixels[i]) ? 1 : 0;
  }
  return count;
}

TEST(HeatMapTest, OneNanAmongMoreCellsThanPixelsIsVisible) {
  Literal array =
      Literal::CreateFromShape(ShapeUtil::MakeShape(F32, {600, 800}));
  EXPECT_EQ(CountPixels(PlotHeatMap(array), internal::kNanColour), 0);
  array.Set<float>({301, 402}, NAN);
  EXPECT_GT(CountPixels(PlotHeatMap(array), internal::kNanColour),
            kLegendPixels);
}

TEST(HeatMapTest, EveryPlaneOfAGridIsDrawnAtOneSize) {
  for (const int64_t planes : {2, 7, 100, 300}) {
    const Shape shape = ShapeUtil::MakeShape(F32, {planes, 2, 30, 40});
    const auto pixels_of_nan_at = [&](absl::Span<const int64_t> index) {
      Literal array = Literal::CreateFromShape(shape);
      array.Set<float>(index, NAN);
      return CountPixels(PlotHeatMap(array), internal::kNanColour);
    };
    EXPECT_GT(pixels_of_nan_at({0, 0, 0, 0}), kLegendPixels);
    EXPECT_EQ(pixels_of_nan_at({planes - 1, 1, 29, 39}),
              pixels_of_nan_at({0, 0, 0, 0}));
  }
}

TEST(HistogramTest, BarsHaveHeightsInProportion) {
  const internal::Colour bar = {60, 110, 170};
  const int even =
      CountPixels(PlotHistogram(LiteralUtil::CreateR1<int>({0, 0, 1, 1})), bar);
  const int uneven =
      CountPixels(PlotHistogram(LiteralUtil::CreateR1<int>({0, 0, 1})), bar);
  EXPECT_NEAR(uneven, 0.75 * even, 0.01 * even);
}

TEST(PlotTest, ExtremeConstantAndNonFiniteArraysAreDrawn) {
  using Limits = std::numeric_limits<double>;
  for (const double other : {Limits::lowest(), Limits::max(),
                             Limits::infinity(), Limits::quiet_NaN()}) {
    for (const double first : {other, Limits::max(), Limits::denorm_min()}) {
      const Literal array = LiteralUtil::CreateR1<double>({first, other});
      EXPECT_GT(CountPixels(PlotHeatMap(array), internal::kInk), 0);
      EXPECT_GT(CountPixels(PlotHistogram(array), internal::kInk), 0);
    }
  }
}

TEST(PlotTest, AShortAxisHasTwoLabelsToTellItsScale) {
  for (int tenths = 1; tenths < 200; ++tenths) {
    const double reach = tenths / 10.0;
    for (const double centre : {0.0, 1000.0}) {
      EXPECT_GE(internal::ChooseTicks({centre - reach, centre + reach},
                                      /*room=*/2, /*whole=*/false)
                    .size(),
                2)
          << centre << " +- " << reach;
    }
  }
}

TEST(PlotTest, EmptyArrayAndBadOptionsAreRefused) {
  const Literal one = LiteralUtil::CreateR0<float>(1);
  EXPECT_THAT(PlotHeatMap(LiteralUtil::CreateR1<float>({})),
              FailsWith(HasSubstr("has elements")));
  EXPECT_THAT(PlotHeatMap(one, {.min = 2, .max = 1}),
              FailsWith(HasSubstr("from 2 to 1")));
  EXPECT_THAT(PlotHistogram(one, {.bins = 0}),
              FailsWith(HasSubstr("bins, not 0")));
}

}  // namespace
}  // namespace xla
