// Scaled, offset and per channel: actual = scale * expected + offset.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/parallel.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/line_fit.h"
#include "xla/diff/internal/explain/movement_search.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

constexpr LineForm kForms[] = {LineForm::kOffset, LineForm::kScale,
                               LineForm::kBoth};

constexpr int64_t kMostChannels = 1 << 19;
constexpr int64_t kSmallestChannel = 4;
constexpr int64_t kPointsPerChannel = 48;
constexpr int64_t kChannelsScreened = 8;

// The values of a mask are at least this many times the typical one.
constexpr double kMaskFactor = 256;

// A form with more numbers must fit the screened channels this much better.
constexpr double kBetterForm = 1.5;

int NumbersOf(LineForm form) { return form == LineForm::kBoth ? 2 : 1; }

// The element at a position is in the channel `position / inner % count`.
struct Channels {
  DimensionVector dimensions;
  int64_t count;
  int64_t inner;

  int64_t Of(int64_t position) const { return position / inner % count; }
};

void ApplyLine(const Line& line, const Run& run, int64_t begin, int64_t end) {
  const double gain = Modulus(line.scale);
  const double shift = Modulus(line.offset);
  for (int64_t i = begin; i < end; ++i) {
    run.sizes[i] = gain * run.sizes[i] + shift;
  }
  if (run.imaginary == nullptr) {
    const double scale = line.scale.real();
    const double offset = line.offset.real();
    for (int64_t i = begin; i < end; ++i) {
      run.values[i] = scale * run.values[i] + offset;
    }
    return;
  }
  for (int64_t i = begin; i < end; ++i) {
    const complex128 value = line({run.values[i], run.imaginary[i]});
    run.values[i] = value.real();
    run.imaginary[i] = value.imag();
  }
}

void ApplyLines(const Channels& channels, const std::vector<Line>& lines,
                const Run& run) {
  int64_t channel = channels.Of(run.position);
  int64_t left = channels.inner - run.position % channels.inner;
  for (int64_t begin = 0; begin < run.count; left = channels.inner) {
    const int64_t end = std::min(run.count, begin + left);
    ApplyLine(lines[channel], run, begin, end);
    begin = end;
    if (++channel == channels.count) channel = 0;
  }
}

// Those of a short decimal, or else six.
std::string FittedText(complex128 number) {
  constexpr int kMostDigits = 12;
  const std::string text = NumberText(number, kMostDigits);
  return text == NumberText(number, 15) ? text : NumberText(number);
}

// " times 3", " times 0.125 (1/8)", " minus 2".
std::string LineText(const Line& line) {
  std::string text;
  if (line.scale != 1.0) {
    text = " times " + FittedText(line.scale);
    const double divisor = std::round(1 / line.scale.real());
    if (line.scale.imag() == 0 && std::abs(divisor) > 1 &&
        std::abs(divisor) < 1e6 &&
        std::abs(divisor * line.scale.real() - 1) < 1e-6) {
      absl::StrAppend(&text, " (1/", divisor, ")");
    }
  }
  if (line.offset == 0.0) return text;
  const bool is_negative = line.offset.imag() == 0 && line.offset.real() < 0;
  return absl::StrCat(text, is_negative ? " minus " : " plus ",
                      FittedText(is_negative ? -line.offset : line.offset));
}

// "from 0.5 to 2".
std::string RangeText(const std::vector<Line>& lines,
                      complex128 Line::*number) {
  const auto [low, high] =
      absl::c_minmax_element(lines, [&](const Line& a, const Line& b) {
        return SortKey(a.*number) < SortKey(b.*number);
      });
  const std::string from = NumberText((*low).*number, 3);
  const std::string to = NumberText((*high).*number, 3);
  return from == to ? "of about " + from
                    : absl::StrCat("from ", from, " to ", to);
}

class AffineSearch {
 public:
  AffineSearch(const Sample& sample, const Movement* movement)
      : sample_(sample),
        movement_(movement),
        residuals_(ResidualsOf(sample, movement, nullptr)) {}

  void AddWholeArrayMaps(std::vector<ValueMap>& maps) {
    const double mask = MaskBound();
    std::vector<LineFitter::Point> points;
    for (const Residual& residual : residuals_) {
      if (residual.has_source && Modulus(residual.source) < mask &&
          IsFinite(residual.actual)) {
        points.push_back({residual.source, residual.actual, residual.size});
      }
    }
    const LineFitter fitter(std::move(points));
    const bool is_single =
        ElementTypeOf(sample_.actual().type).part_type() != F64;
    for (const LineForm form : kForms) {
      const std::optional<Line> fitted = fitter.Fit(form);
      if (!fitted) continue;
      rivals_.push_back(*fitted);
      const Line line = fitter.Simplified(
          *fitted, is_single && sample_.limits().epsilon > 0 ? FLT_EPSILON
                                                             : DBL_EPSILON);
      if ((line.scale != 1.0) + (line.offset != 0.0) != NumbersOf(form) ||
          line.scale == 0.0) {
        continue;
      }
      ValueMap& map = maps.emplace_back();
      map.cause = {
          form == LineForm::kOffset ? diff::CauseKind::kOffset
                                    : diff::CauseKind::kScaled,
          absl::StrCat(
              "actual is expected", LineText(line),
              std::isinf(mask) ? "" : ", but for the values of a mask")};
      map.apply = [line, mask](const Run& run) {
        if (std::isinf(mask)) return ApplyLine(line, run, 0, run.count);
        for (int64_t i = 0; i < run.count; ++i) {
          if (std::abs(run.values[i]) < mask) ApplyLine(line, run, i, i + 1);
        }
      };
      map.cost = form == LineForm::kBoth ? kScaleAndOffsetCost : kPlainMapCost;
      map.fitted_numbers = NumbersOf(form);
      map.gain = Modulus(line.scale);
    }
  }

  // After AddWholeArrayMaps.
  std::optional<ValueMap> FitChannels(const Channels& channels) const {
    const int64_t length = sample_.count() / channels.count;
    if (channels.count > kMostChannels || length < kSmallestChannel) {
      return std::nullopt;
    }
    const std::vector<int64_t> places =
        SpreadPositions(length, kPointsPerChannel);
    const std::optional<LineForm> form = ChooseForm(channels, places);
    if (!form) return std::nullopt;
    auto lines = std::make_shared<std::vector<Line>>(channels.count);
    std::vector<char> is_changed(channels.count);
    ParallelFor(channels.count, /*grain=*/64, [&](int64_t begin, int64_t end) {
      for (int64_t channel = begin; channel < end; ++channel) {
        const LineFitter fitter = FitterOf(channels, channel, places);
        const Line line = FitOrIdentity(fitter, *form);
        (*lines)[channel] = line;
        is_changed[channel] =
            fitter.Error({}) > kWitnessFactor * fitter.Error(line);
      }
    });
    double gain = 0;
    for (const Line& line : *lines)
      gain += Modulus(line.scale) / channels.count;
    ValueMap map;
    map.cause = {diff::CauseKind::kPerChannel,
                 Describe(channels, *form, *lines)};
    map.apply = [channels, lines](const Run& run) {
      ApplyLines(channels, *lines, run);
    };
    map.cost = kPerChannelCost * NumbersOf(*form);
    map.fitted_numbers = 1.0 * NumbersOf(*form) * residuals_.size() / length;
    map.gain = gain;
    map.is_local = 2 * absl::c_count(is_changed, 1) <= channels.count;
    return map;
  }

 private:
  // From this magnitude on, values are a mask that both sides have. Infinite if
  // there is none.
  double MaskBound() const {
    const double bound = kMaskFactor * sample_.floor().typical();
    bool has_mask = false;
    for (const Residual& residual : residuals_) {
      if (!IsFinite(residual.source) || Modulus(residual.source) < bound)
        continue;
      if (residual.share() > sample_.largest_remainder()) return HUGE_VAL;
      has_mask = true;
    }
    return has_mask ? bound : HUGE_VAL;
  }

  LineFitter FitterOf(const Channels& channels, int64_t channel,
                      const std::vector<int64_t>& places) const {
    std::vector<LineFitter::Point> points;
    points.reserve(places.size());
    for (const int64_t n : places) {
      const int64_t position =
          (n / channels.inner * channels.count + channel) * channels.inner +
          n % channels.inner;
      const int64_t from =
          movement_ ? movement_->Locate(position).position : position;
      if (from == Source::kNone) continue;
      const complex128 x = sample_.ExpectedAt(from);
      const complex128 y = sample_.ActualAt(position);
      if (IsFinite(x) && IsFinite(y)) points.push_back({x, y, sample_.Size(x)});
    }
    return LineFitter(std::move(points));
  }

  // A channel whose values do not follow the expected ones, such as one that is
  // all zeros, is left as it is.
  static Line FitOrIdentity(const LineFitter& fitter, LineForm form) {
    const std::optional<Line> line = fitter.Fit(form);
    return line && (form == LineForm::kOffset ||
                    kClearlyBetter * fitter.Error(*line) < fitter.Variation())
               ? *line
               : Line();
  }

  // The simplest form that fits some channels clearly better than a line for
  // the whole array does, and than a constant for each.
  std::optional<LineForm> ChooseForm(const Channels& channels,
                                     const std::vector<int64_t>& places) const {
    std::vector<int64_t> screened =
        SpreadPositions(channels.count, kChannelsScreened);
    const auto worst = absl::c_find_if(
        residuals_,
        [](const Residual& residual) { return IsFinite(residual.distance); });
    if (worst != residuals_.end()) {
      screened.push_back(channels.Of(worst->probe->position));
    }
    std::vector<double> rival_errors(rivals_.size());
    double errors[std::size(kForms)] = {};
    double variation = 0;
    for (const int64_t channel : screened) {
      const LineFitter fitter = FitterOf(channels, channel, places);
      const double count = fitter.count();
      if (count < kSmallestChannel || fitter.Variation() == 0) continue;
      variation += fitter.Variation();
      for (size_t i = 0; i < rivals_.size(); ++i) {
        rival_errors[i] += fitter.Error(rivals_[i]);
      }
      for (const LineForm form : kForms) {
        // Each fitted number hides the error of a point or two.
        const double free = std::max(count - 2 * NumbersOf(form), 0.0);
        errors[static_cast<int>(form)] +=
            free == 0
                ? HUGE_VAL
                : fitter.Error(FitOrIdentity(fitter, form)) * count / free;
      }
    }
    const double least = *absl::c_min_element(errors);
    if (kClearlyBetter * least >= *absl::c_min_element(rival_errors) ||
        kVariationFactor * least > variation) {
      return std::nullopt;
    }
    return *absl::c_find_if(kForms, [&](LineForm form) {
      return errors[static_cast<int>(form)] <= kBetterForm * least;
    });
  }

  static std::string Describe(const Channels& channels, LineForm form,
                              const std::vector<Line>& lines) {
    std::vector<std::string> parts;
    if (form != LineForm::kOffset) {
      parts.push_back("times a scale " + RangeText(lines, &Line::scale));
    }
    if (form != LineForm::kScale) {
      parts.push_back("plus an offset " + RangeText(lines, &Line::offset));
    }
    return absl::StrCat("actual is expected ", absl::StrJoin(parts, ", "),
                        parts.size() == 1 ? " that depends" : ", which depend",
                        " only on the index along ",
                        DimensionsText(channels.dimensions));
  }

  const Sample& sample_;
  const Movement* const movement_;
  const std::vector<Residual> residuals_;
  std::vector<Line> rivals_ = {Line()};  // For the whole array.
};

}  // namespace

std::vector<ValueMap> FitAffineMaps(const Sample& sample,
                                    const Movement* movement,
                                    bool per_channel) {
  AffineSearch search(sample, movement);
  std::vector<ValueMap> maps;
  search.AddWholeArrayMaps(maps);
  if (!per_channel) return maps;
  const auto add = [&](const Channels& channels) {
    std::optional<ValueMap> map = search.FitChannels(channels);
    if (!map) return false;
    maps.push_back(*std::move(map));
    return true;
  };
  const ArrayView& actual = sample.actual();
  const DimensionVector places = LongDimensions(actual);
  bool is_found = false;
  for (const int64_t d : places) {
    is_found |= add({{d}, actual.extents[d], actual.strides[d]});
  }
  // The leading dimensions together, as for a scale for each token.
  for (size_t n = 2; n < places.size() && !is_found; ++n) {
    const int64_t inner = actual.strides[places[n - 1]];
    is_found = add(
        {{places.begin(), places.begin() + n}, sample.count() / inner, inner});
  }
  // The trailing ones, as for a bias after a split into heads.
  for (size_t n = 2; n < places.size() && !is_found; ++n) {
    is_found = add({{places.end() - n, places.end()},
                    actual.strides[places[places.size() - n - 1]],
                    1});
  }
  return maps;
}

}  // namespace xla::internal::diffing
