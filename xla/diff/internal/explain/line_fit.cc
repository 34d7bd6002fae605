#include "xla/diff/internal/explain/line_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "xla/diff/internal/measure/values.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

using Point = LineFitter::Point;

// A point is left out if its error is this many times the median.
constexpr double kOutlierFactor = 6;

// A rounder number is preferred if it fits nearly as well as the best.
constexpr double kRoundNumberSlack = 1.4;
constexpr int kMaxDigits = 15;

// Part by part.
complex128 Median(std::vector<complex128> values) {
  const auto middle = values.begin() + values.size() / 2;
  const auto by = [&](auto part) {
    absl::c_nth_element(values, middle, [&](complex128 a, complex128 b) {
      return SortKey(part(a)) < SortKey(part(b));
    });
    return part(*middle);
  };
  return {by([](complex128 z) { return z.real(); }),
          by([](complex128 z) { return z.imag(); })};
}

complex128 Divide(complex128 a, complex128 b) {
  return b.imag() == 0 ? a / b.real() : a / b;
}

double ErrorOf(const Line& line, const Point& point) {
  return Distance(point.y, line(point.x)) / point.size;
}

double MeanError(const Line& line, const std::vector<Point>& points) {
  double sum = 0;
  for (const Point& point : points) sum += ErrorOf(line, point);
  return sum / points.size();
}

// A part that is negligible beside the other becomes zero.
complex128 RoundToDigits(complex128 value, int digits) {
  const auto round = [&](double part) {
    double rounded = 0;
    const bool is_kept =
        std::abs(part) >= Modulus(value) * std::pow(0.1, digits) &&
        absl::SimpleAtod(NumberText(part, digits), &rounded);
    return is_kept ? rounded : 0;
  };
  return {round(value.real()), round(value.imag())};
}

}  // namespace

LineFitter::LineFitter(std::vector<Point> points) : points_(std::move(points)) {
  absl::c_stable_sort(points_, [](const Point& a, const Point& b) {
    return SortKey(a.x) < SortKey(b.x);
  });
  // The many zeros of a sparse array must not outvote its other values.
  points_.erase(
      std::unique(points_.begin(), points_.end(),
                  [](const Point& a, const Point& b) { return a.x == b.x; }),
      points_.end());
}

Line LineFitter::ThroughMedians(LineForm form) const {
  Line line;
  std::vector<complex128> values;
  if (form != LineForm::kOffset) {
    const size_t half = form == LineForm::kBoth ? points_.size() / 2 : 0;
    for (size_t i = half; i < points_.size(); ++i) {
      const Point from = half == 0 ? Point() : points_[i - half];
      if (points_[i].x == from.x) continue;
      values.push_back(Divide(points_[i].y - from.y, points_[i].x - from.x));
    }
    line.scale = Median(std::exchange(values, {}));
  }
  if (form != LineForm::kScale) {
    for (const Point& point : points_)
      values.push_back(point.y - line(point.x));
    line.offset = Median(std::move(values));
  }
  return line;
}

std::vector<Point> LineFitter::Near(const Line& line) const {
  std::vector<double> errors;
  errors.reserve(points_.size());
  for (const Point& point : points_) errors.push_back(ErrorOf(line, point));
  // A line through some of few points has errors of zero there.
  const auto middle =
      errors.begin() + std::min(errors.size() / 2 + 1, errors.size() - 1);
  absl::c_nth_element(errors, middle);
  std::vector<Point> near;
  for (const Point& point : points_) {
    if (ErrorOf(line, point) <= kOutlierFactor * *middle) near.push_back(point);
  }
  return near;
}

std::optional<Line> LineFitter::Fit(LineForm form) const {
  if (count() < (form == LineForm::kBoth ? 3 : 2)) return std::nullopt;
  Line line = ThroughMedians(form);
  if (!IsFinite(line.scale) || !IsFinite(line.offset) || line.scale == 0.0) {
    return std::nullopt;
  }
  // The correction is fitted to the errors, in units of each point's size,
  // where no square overflows.
  const std::vector<Point> near = Near(line);
  complex128 x_centre = 0;
  complex128 error_centre = 0;
  if (form != LineForm::kScale) {
    double least = HUGE_VAL;
    for (const Point& point : near) least = std::min(least, point.size);
    double total = 0;
    for (const Point& point : near) {
      const double weight = (least / point.size) * (least / point.size);
      total += weight;
      x_centre += (point.x - x_centre) * (weight / total);
      error_centre +=
          (point.y - line(point.x) - error_centre) * (weight / total);
    }
  }
  complex128 covariance = 0;
  double variance = 0;
  for (const Point& point : near) {
    const complex128 x = (point.x - x_centre) / point.size;
    covariance +=
        std::conj(x) * ((point.y - line(point.x) - error_centre) / point.size);
    variance += std::norm(x);
  }
  const complex128 slope =
      form == LineForm::kOffset ? 0 : covariance / variance;
  const Line refined = {line.scale + slope,
                        line.offset + error_centre - slope * x_centre};
  return IsFinite(refined.scale) && IsFinite(refined.offset) ? refined : line;
}

double LineFitter::Error(const Line& line) const {
  return MeanError(line, points_);
}

double LineFitter::Variation() const {
  std::vector<complex128> values;
  values.reserve(points_.size());
  for (const Point& point : points_) values.push_back(point.y);
  return Error({0, Median(std::move(values))});
}

Line LineFitter::Simplified(Line line, double epsilon) const {
  const std::vector<Point> near = Near(line);
  const double allowed = kRoundNumberSlack * MeanError(line, near) +
                         epsilon / 2 * MeanError({0, 0}, near);
  for (complex128* number : {&line.scale, &line.offset}) {
    const complex128 exact = *number;
    for (int digits = 1; digits <= kMaxDigits; ++digits) {
      *number = digits == kMaxDigits ? exact : RoundToDigits(exact, digits);
      if (MeanError(line, near) <= allowed) break;
    }
  }
  return line;
}

}  // namespace xla::internal::diffing
