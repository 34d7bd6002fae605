#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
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

// More planes than this are too small to read in a grid, and are stacked.
constexpr int64_t kMostPlanes = 256;
constexpr int kGridHeight = 720;
constexpr int kPlaneGap = 6;
constexpr int kLabelHeight = 24;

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
void Balance(Side& a, Side& b, int shortest) {
  const int square = std::min(a.block_pixels, b.block_pixels);
  for (Side* side : {&a, &b}) {
    side->block_pixels =
        std::clamp<int>(internal::DivideRoundingUp(shortest, side->blocks),
                        square, side->block_pixels);
  }
}

// Where the planes of an array lie in the plot. One plane has all elements.
struct Planes {
  int64_t count;
  int per_row;
  bool has_labels;
  Side rows;
  Side columns;

  int step_across() const { return columns.pixels() + kPlaneGap; }
  int label_height() const { return has_labels ? kLabelHeight : 0; }
  int step_down() const { return rows.pixels() + kPlaneGap + label_height(); }
  int width() const { return per_row * step_across() - kPlaneGap; }
  int height() const {
    return internal::DivideRoundingUp(count, per_row) * step_down() - kPlaneGap;
  }

  Area AreaOf(int64_t plane, const Area& plot) const {
    return {plot.x + static_cast<int>(plane % per_row) * step_across(),
            plot.y + static_cast<int>(plane / per_row) * step_down() +
                label_height(),
            columns.pixels(), rows.pixels()};
  }
};

// "1,3", the index of a plane along all dimensions but the last two.
std::string PlaneLabel(const internal::ArrayView& view, int64_t plane) {
  const size_t rank = view.extents.size();
  const DimensionVector index =
      view.IndexAt(plane * view.extents[rank - 2] * view.extents[rank - 1]);
  return absl::StrJoin(index.begin(), index.end() - 2, ",");
}

Planes Stacked(const internal::ArrayView& view) {
  const int64_t width = view.extents.empty() ? 1 : view.extents.back();
  Planes planes = {1, 1, false,
                   Side(view.count() / width, Chart::kMaxPlotHeight),
                   Side(width, Chart::kMaxPlotWidth)};
  Balance(planes.rows, planes.columns, kShortestSide);
  return planes;
}

// As many planes in a row as makes them largest. Rows that follow a dimension
// are preferred, then full ones.
Planes Arrange(const internal::ArrayView& view) {
  const size_t rank = view.extents.size();
  if (rank <= 2) return Stacked(view);
  const int64_t height = view.extents[rank - 2];
  const int64_t width = view.extents[rank - 1];
  const int64_t count = view.count() / height / width;
  if (count == 1 || count > kMostPlanes || height == 1 || width == 1) {
    return Stacked(view);
  }
  const int label_width = static_cast<int>(PlaneLabel(view, count - 1).size()) *
                          internal::Canvas::kCharacterWidth;
  Planes best = Stacked(view);
  double best_score = 0;
  for (int per_row = 1; per_row <= count; ++per_row) {
    const int across = (Chart::kMaxPlotWidth + kPlaneGap) / per_row - kPlaneGap;
    int down =
        kGridHeight / internal::DivideRoundingUp(count, per_row) - kPlaneGap;
    const bool has_labels = across >= label_width && down >= 2 * kLabelHeight;
    if (has_labels) down -= kLabelHeight;
    if (std::min(across, down) < 2 * kPlaneGap) continue;
    const bool follows = per_row < count && per_row == view.extents[rank - 3];
    const double score = std::min(1.0 * across / width, 1.0 * down / height) *
                         (follows                ? 1.6
                          : count % per_row == 0 ? 1.2
                                                 : 1) *
                         (has_labels ? 2 : 1);
    if (score <= best_score) continue;
    best_score = score;
    best = {count, per_row, has_labels, Side(height, down),
            Side(width, across)};
    Balance(best.rows, best.columns, /*shortest=*/2 * kLabelHeight);
    best.has_labels &= best.columns.pixels() >= label_width;
  }
  return best;
}

std::vector<double> WorstOfEachBlock(const LiteralBase& array,
                                     const Planes& planes) {
  const Side& rows = planes.rows;
  const Side& columns = planes.columns;
  std::vector<double> worst(planes.count * rows.blocks * columns.blocks);
  double* plane = worst.data();
  int64_t row = 0;
  int64_t column = 0;
  internal::ForEachValue(array, [&](double value) {
    double& kept = plane[row / rows.cells_per_block * columns.blocks +
                         column / columns.cells_per_block];
    if (std::isnan(value) || std::abs(value) > std::abs(kept)) kept = value;
    if (++column < columns.cells) return;
    column = 0;
    if (++row < rows.cells) return;
    row = 0;
    plane += static_cast<int64_t>(rows.blocks) * columns.blocks;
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

std::string Note(int64_t rank, const Planes& planes) {
  const Side& rows = planes.rows;
  const Side& columns = planes.columns;
  std::string note;
  if (rank == 2 || planes.count > 1) {
    note = absl::StrCat(planes.count > 1 ? "planes with " : "", "dimension ",
                        rank - 2, " down, ", rank - 1, " across");
  } else if (rank > 2) {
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
  const Planes planes = Arrange(view);
  const Side& rows = planes.rows;
  const Side& columns = planes.columns;
  Chart chart(planes.width(), planes.height(), array.shape(), options);
  internal::Canvas& canvas = chart.canvas();
  const std::vector<double> worst = WorstOfEachBlock(array, planes);
  const double* value = worst.data();
  for (int64_t plane = 0; plane < planes.count; ++plane) {
    const Area area = planes.AreaOf(plane, chart.plot());
    for (int y = 0; y < rows.blocks; ++y) {
      for (int x = 0; x < columns.blocks; ++x) {
        canvas.Fill(
            {area.x + x * columns.block_pixels, area.y + y * rows.block_pixels,
             columns.block_pixels, rows.block_pixels},
            ColourOf(*value++, survey.scale));
      }
    }
    canvas.Frame(area);
    if (planes.has_labels) {
      canvas.Text(area.x, area.y - kLabelHeight / 2, PlaneLabel(view, plane));
    }
  }
  // The first plane of the last row has the axes of all.
  const Area corner = planes.AreaOf(
      (planes.count - 1) / planes.per_row * planes.per_row, chart.plot());
  if (corner.height >= kLabelHeight) {
    chart.Axis(corner, Chart::Side::kLeft, rows.scale(), /*whole=*/true,
               /*downwards=*/true);
  }
  chart.Axis(corner, Chart::Side::kBottom, columns.scale(), /*whole=*/true);
  const internal::ElementType& type = internal::ElementTypeOf(view.type);
  DrawColourBar(chart, survey.scale, type.is_integer() || type.is_pred());
  return chart.Finish(Note(array.shape().rank(), planes), survey);
}

}  // namespace xla
