#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/literal/literal_view.h"
#include "xla/print/internal/chart.h"
#include "xla/print/plot.h"

namespace xla {
namespace {

using internal::Area;
using internal::Chart;
using internal::Colour;
using internal::Scale;

// Colours at even steps. Lightness rises along the first and peaks in the
// middle of the second, so both can be read without telling red from green.
using Palette = std::array<Colour, 5>;
constexpr Palette kRising = {{{40, 20, 90},
                              {50, 85, 145},
                              {35, 145, 140},
                              {110, 200, 95},
                              {250, 235, 60}}};
constexpr Palette kAroundZero = {{{20, 60, 140},
                                  {105, 160, 210},
                                  {248, 248, 246},
                                  {235, 140, 100},
                                  {150, 20, 30}}};

constexpr int kShortestSide = 160;
constexpr int kLargestCell = 80;

// How the cells along one side become pixels.
struct Side {
  Side(int64_t cell_count, int most_pixels)
      : cells(cell_count),
        cells_per_block(internal::DivideRoundingUp(cells, most_pixels)),
        blocks(static_cast<int>(
            internal::DivideRoundingUp(cells, cells_per_block))),
        block_pixels(std::min(most_pixels / blocks, kLargestCell)) {}

  int pixels() const { return blocks * block_pixels; }
  Scale scale() const {
    return {-0.5, static_cast<double>(blocks * cells_per_block) - 0.5};
  }

  int64_t cells;
  int64_t cells_per_block;
  int blocks;
  int block_pixels;
};

// Makes cells square, unless that would leave a side too short to read.
void Balance(Side& a, Side& b) {
  const int square = std::min(a.block_pixels, b.block_pixels);
  for (Side* side : {&a, &b}) {
    side->block_pixels = std::max<int>(
        square, internal::DivideRoundingUp(kShortestSide, side->blocks));
  }
}

std::vector<double> WorstOfEachBlock(const LiteralBase& array, const Side& rows,
                                     const Side& columns) {
  std::vector<double> worst(static_cast<size_t>(rows.blocks) * columns.blocks);
  int64_t row = 0;
  int64_t column = 0;
  internal::ForEachValue(array, [&](double value) {
    double& kept = worst[row / rows.cells_per_block * columns.blocks +
                         column / columns.cells_per_block];
    if (std::isnan(value) || std::abs(value) > std::abs(kept)) kept = value;
    if (++column == columns.cells) {
      column = 0;
      ++row;
    }
  });
  return worst;
}

Colour Blend(const Palette& palette, double fraction) {
  const double place = fraction * (palette.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), palette.size() - 2);
  Colour colour = palette[below];
  for (size_t i = 0; i < colour.size(); ++i) {
    colour[i] +=
        std::lround((place - below) * (palette[below + 1][i] - colour[i]));
  }
  return colour;
}

Colour ColourOf(double value, const Scale& scale) {
  if (std::isnan(value)) return internal::kNanColour;
  if (std::isinf(value)) {
    return value > 0 ? internal::kPlusInfinityColour
                     : internal::kMinusInfinityColour;
  }
  if (scale.low >= 0 || scale.high <= 0) {
    return Blend(kRising, scale.Fraction(value));
  }
  const double reach = std::max(-scale.low, scale.high);
  return Blend(kAroundZero, Scale{-reach, reach}.Fraction(
                                std::clamp(value, scale.low, scale.high)));
}

void DrawColourBar(Chart& chart, const Scale& scale, bool whole) {
  const Area bar = {chart.plot().right() + 24, chart.plot().y, 22,
                    chart.plot().height};
  for (int y = 0; y < bar.height; ++y) {
    const double down = y / (bar.height - 1.0);
    chart.canvas().Fill(
        {bar.x, bar.y + y, bar.width, 1},
        ColourOf(scale.high * (1 - down) + scale.low * down, scale));
  }
  chart.Axis(bar, Chart::Side::kRight, scale, whole);
}

std::string Note(int64_t rank, const Side& rows, const Side& columns) {
  std::string note;
  if (rank == 2) note = "dimension 0 down, 1 across";
  if (rank > 2) {
    note = absl::StrCat("dimensions 0 to ", rank - 2, " down, ", rank - 1,
                        " across");
  }
  if (rows.cells_per_block * columns.cells_per_block > 1) {
    absl::StrAppend(&note, note.empty() ? "" : ", ",
                    "largest magnitude of each ", rows.cells_per_block, " x ",
                    columns.cells_per_block);
  }
  return note;
}

}  // namespace

absl::StatusOr<std::string> PlotHeatMap(const LiteralBase& array,
                                        const PlotOptions& options) {
  TF_ASSIGN_OR_RETURN(const internal::Survey survey,
                      internal::SurveyArray(array, options));
  const internal::ArrayView view = internal::ViewOf(array);
  Side columns(view.extents.empty() ? 1 : view.extents.back(),
               Chart::kMaxPlotWidth);
  Side rows(view.count() / columns.cells, Chart::kMaxPlotHeight);
  Balance(rows, columns);

  Chart chart(columns.pixels(), rows.pixels(), array.shape(), options);
  const Area& plot = chart.plot();
  const std::vector<double> worst = WorstOfEachBlock(array, rows, columns);
  for (int y = 0; y < rows.blocks; ++y) {
    for (int x = 0; x < columns.blocks; ++x) {
      chart.canvas().Fill(
          {plot.x + x * columns.block_pixels, plot.y + y * rows.block_pixels,
           columns.block_pixels, rows.block_pixels},
          ColourOf(worst[y * columns.blocks + x], survey.scale));
    }
  }
  chart.Axis(plot, Chart::Side::kLeft, rows.scale(), /*whole=*/true,
             /*downwards=*/true);
  chart.Axis(plot, Chart::Side::kBottom, columns.scale(), /*whole=*/true);
  const internal::ElementType& type = internal::ElementTypeOf(view.type);
  DrawColourBar(chart, survey.scale, type.is_integer() || type.is_pred());
  return chart.Finish(Note(array.shape().rank(), rows, columns), survey);
}

}  // namespace xla
