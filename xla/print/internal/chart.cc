#include "xla/print/internal/chart.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/base/message.h"
#include "xla/base/significant.h"
#include "xla/literal/literal_view.h"
#include "xla/view/value_range.h"

namespace xla::internal {
namespace {

constexpr int kLeftMargin = 130;
constexpr int kRightMargin = 190;
constexpr int kTopMargin = 56;
constexpr int kBottomMargin = 104;
constexpr int kPictureWidth = kLeftMargin + Chart::kMaxPlotWidth + kRightMargin;
constexpr int kEdge = 20;
constexpr int kTickLength = 6;

// 1, 2 or 5 times a power of ten, and at least `least`.
double RoundStep(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

// With just the digits that tell ticks `step` apart.
std::string TickLabel(double value, double step) {
  if (value == 0) return "0";
  const double size = std::abs(value);
  if (step >= 1 && size < 1e8) return absl::StrFormat("%.0f", value);
  const double digits =
      std::floor(std::log10(size) + 1e-9) - std::floor(std::log10(step) + 1e-9);
  return Significant(value,
                     static_cast<int>(std::clamp(digits + 1, 1.0, 17.0)));
}

std::vector<Tick> TicksAtMost(double most, const Scale& scale, bool whole) {
  const double least_step = scale.high / most - scale.low / most;
  const double step = RoundStep(
      std::max(least_step, whole ? 1 : std::numeric_limits<double>::min()));
  std::vector<Tick> ticks;
  for (int i = 0; i <= most; ++i) {
    const double value = (std::ceil(scale.low / step) + i) * step;
    if (!(value - scale.high <= step * 1e-9)) break;
    ticks.push_back({scale.Fraction(value), TickLabel(value, step)});
  }
  return ticks;
}

}  // namespace

std::vector<Tick> ChooseTicks(const Scale& scale, double room, bool whole) {
  // A fifth of the range, rounded up to a round step, is at most half of it.
  constexpr double kEnoughForTwo = 5;
  std::vector<Tick> ticks = TicksAtMost(room, scale, whole);
  return ticks.size() >= 2
             ? ticks
             : TicksAtMost(std::max(room, kEnoughForTwo), scale, whole);
}

void ForEachValue(const LiteralBase& array,
                  absl::FunctionRef<void(double)> visit) {
  const bool is_complex = ShapeUtil::ElementIsComplex(array.shape());
  ForEachRunAs(
      is_complex ? C128 : F64, ViewOf(array),
      [&](const char* run, int64_t count) {
        for (int64_t i = 0; i < count; ++i) {
          complex128 value;
          const size_t bytes = is_complex ? sizeof(value) : sizeof(double);
          std::memcpy(static_cast<void*>(&value), run + i * bytes, bytes);
          visit(is_complex ? std::abs(value) : value.real());
        }
        return true;
      });
}

double Scale::Fraction(double value) const {
  // Halves, since the whole range of doubles would overflow.
  const double factor = std::isinf(high - low) ? 0.5 : 1;
  return (std::clamp(value, low, high) * factor - low * factor) /
         (high * factor - low * factor);
}

absl::StatusOr<Survey> SurveyArray(const LiteralBase& array,
                                   const PlotOptions& options) {
  if (!array.shape().IsArray() || ViewOf(array).count() == 0) {
    return absl::InvalidArgumentError(
        "a plot needs an array that has elements, not " +
        Abbreviated(array.shape().ToString(), 200));
  }
  constexpr double kLargest = std::numeric_limits<double>::max();
  const ValueRange range = RangeOf(ViewOf(array));
  Survey survey;
  survey.nans = range.nan_count;
  if (range.infinity_count > 0) {
    ForEachValue(array, [&](double value) {
      if (!std::isinf(value)) return;
      ++(value > 0 ? survey.plus_infinities : survey.minus_infinities);
    });
  }
  double low = range.min;
  double high = range.max;
  if (low == high) {
    const double margin = std::max(std::abs(low) / 2, 0.5);
    low = std::max(low - margin, -kLargest);
    high = std::min(high + margin, kLargest);
  }
  const Scale scale =
      survey.scale = {options.min.value_or(low), options.max.value_or(high)};
  if (!std::isfinite(scale.low) || !std::isfinite(scale.high) ||
      scale.low >= scale.high) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a scale runs up from one finite number to another, not from ",
        scale.low, " to ", scale.high));
  }
  return survey;
}

Chart::Chart(int width, int height, const Shape& shape,
             const PlotOptions& options)
    : plot_{kLeftMargin + (kMaxPlotWidth - width) / 2, kTopMargin, width,
            height},
      canvas_(kPictureWidth, kTopMargin + height + kBottomMargin) {
  constexpr size_t kLongestTitle = 44;
  canvas_.Text(
      kEdge, kTopMargin / 2 - 4,
      absl::StrCat(Abbreviated(options.title, kLongestTitle),
                   options.title.empty() ? "" : ": ",
                   ShapeUtil::ElementIsComplex(shape) ? "modulus of " : "",
                   shape.ToString()));
}

void Chart::Axis(const Area& area, Side side, const Scale& scale, bool whole,
                 bool downwards) {
  canvas_.Frame(area);
  const bool across = side == Side::kBottom;
  const double room =
      std::max(across ? area.width / 110.0 : area.height / 50.0, 2.0);
  int free_from = 0;  // Where the last label below the area ends.
  for (const auto& [fraction, label] : ChooseTicks(scale, room, whole)) {
    if (across) {
      const int x =
          area.x + static_cast<int>(std::lround(fraction * (area.width - 1)));
      canvas_.Fill({x, area.bottom(), 1, kTickLength}, kInk);
      const int reach =
          static_cast<int>(label.size() + 1) * Canvas::kCharacterWidth / 2;
      if (free_from > 0 && x - reach < free_from) continue;
      free_from = x + reach;
      canvas_.Text(x, area.bottom() + 3 * kTickLength, label,
                   Canvas::Align::kCentre);
      continue;
    }
    const int y =
        area.y +
        static_cast<int>(std::lround((downwards ? fraction : 1 - fraction) *
                                     (area.height - 1)));
    if (side == Side::kLeft) {
      canvas_.Fill({area.x - kTickLength, y, kTickLength, 1}, kInk);
      canvas_.Text(area.x - 2 * kTickLength, y, label, Canvas::Align::kRight);
    } else {
      canvas_.Fill({area.right(), y, kTickLength, 1}, kInk);
      canvas_.Text(area.right() + 2 * kTickLength, y, label);
    }
  }
}

absl::StatusOr<std::string> Chart::Finish(const std::string& note,
                                          const Survey& survey) {
  constexpr int kLineHeight = 28;
  constexpr int kSwatch = 16;
  const int y = canvas_.image().height - kEdge;
  canvas_.Text(kEdge, y - kLineHeight, note);
  int x = kEdge;
  const auto add_to_legend = [&](const char* name, int64_t count,
                                 Colour colour) {
    if (count == 0) return;
    const std::string label = absl::StrCat(count, " ", name);
    canvas_.Fill({x, y - kSwatch / 2, kSwatch, kSwatch}, colour);
    canvas_.Text(x + kSwatch + Canvas::kCharacterWidth / 2, y, label);
    x += kSwatch + Canvas::kCharacterWidth * static_cast<int>(label.size() + 3);
  };
  add_to_legend("NaN", survey.nans, kNanColour);
  add_to_legend("inf", survey.plus_infinities, kPlusInfinityColour);
  add_to_legend("-inf", survey.minus_infinities, kMinusInfinityColour);
  return EncodePng(canvas_.image());
}

}  // namespace xla::internal
