// Scaled and offset: actual = scale * expected + offset.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/hypothesis.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

constexpr int kMaxDigits = 15;

// A rounder number is preferred if it fits nearly as well as the best.
constexpr double kRoundNumberSlack = 1.4;

// The finite probes, weighted so that large values do not drown the others.
class Regression {
 public:
  explicit Regression(const Case& subject) {
    const double typical = subject.Scale(0.0);
    double least_scale = HUGE_VAL;
    for (const Probe& probe : subject.probes()) {
      if (!IsFinite(probe.expected) || !IsFinite(probe.actual)) continue;
      // A zero says nothing of how large the noise of the others is.
      if (probe.expected != 0.0) {
        least_scale = std::min(least_scale, subject.Scale(probe.expected));
      }
      points_.push_back({probe.expected, probe.actual, 0});
    }
    if (std::isinf(least_scale)) least_scale = typical;
    // The number itself may have been rounded to f32 before it was applied.
    const double epsilon =
        ElementTypeOf(subject.actual().type).part_type() == F32 ? FLT_EPSILON
                                                                : DBL_EPSILON;
    for (Point& point : points_) {
      point.weight =
          least_scale / std::max(least_scale, subject.Scale(point.x));
      rounding_ += point.weight * Modulus(point.y) * epsilon / 2;
    }
  }

  // The least-squares hypothesis with the chosen numbers free.
  Hypothesis Solve(bool free_scale, bool free_offset) const {
    Hypothesis hypothesis;
    hypothesis.fitted_numbers = free_scale + free_offset;
    complex128 x_centre = 0;
    complex128 y_centre = 0;
    if (free_offset) {
      double total = 0;
      for (const Point& point : points_) total += point.weight * point.weight;
      for (const Point& point : points_) {
        x_centre += point.x * (point.weight * point.weight / total);
        y_centre += point.y * (point.weight * point.weight / total);
      }
    }
    if (free_scale) hypothesis.map.scale = Slope(x_centre, y_centre);
    if (free_offset)
      hypothesis.map.offset = y_centre - hypothesis.map.scale * x_centre;
    return hypothesis;
  }

  // Gives `number`, a member of `hypothesis`, as few digits as fit about as
  // well. Returns how many.
  int Simplify(Hypothesis& hypothesis, complex128& number,
               double best_misfit) const {
    const complex128 exact = number;
    for (int digits = 1; digits < kMaxDigits; ++digits) {
      number = RoundToDigits(exact, digits);
      if (Misfit(hypothesis) <= kRoundNumberSlack * best_misfit + rounding_) {
        return digits;
      }
    }
    number = exact;
    return kMaxDigits;
  }

  double Misfit(const Hypothesis& hypothesis) const {
    double sum = 0;
    for (const Point& point : points_) {
      sum += point.weight * Modulus(point.y - hypothesis.map(point.x));
    }
    return sum;
  }

 private:
  struct Point {
    complex128 x;
    complex128 y;
    double weight;
  };

  complex128 Slope(complex128 x_centre, complex128 y_centre) const {
    double unit = 0;  // Keeps the squares within range.
    for (const Point& point : points_) {
      unit = std::max(unit, point.weight * Modulus(point.x - x_centre));
    }
    complex128 covariance = 0;
    double variance = 0;
    for (const Point& point : points_) {
      const complex128 x = (point.x - x_centre) * point.weight / unit;
      covariance += std::conj(x) * ((point.y - y_centre) * point.weight / unit);
      variance += std::norm(x);
    }
    return covariance / variance;
  }

  // A part that is negligible beside the other becomes zero.
  static complex128 RoundToDigits(complex128 value, int digits) {
    const auto round = [&](double part) {
      double rounded = 0;
      const bool is_kept =
          std::abs(part) >= Modulus(value) * std::pow(0.1, digits) &&
          absl::SimpleAtod(NumberText(part, digits), &rounded);
      return is_kept ? rounded : 0;
    };
    return {round(value.real()), round(value.imag())};
  }

  std::vector<Point> points_;
  double rounding_ = 0;  // The misfit that rounding a number can cause.
};

// "3", "0.125 (1/8)".
std::string ScaleText(complex128 scale, int digits) {
  const std::string text = NumberText(scale, std::max(digits, 6));
  const double divisor = std::round(1 / scale.real());
  const bool is_reciprocal = scale.imag() == 0 && std::abs(divisor) > 1 &&
                             std::abs(divisor) < 1e6 &&
                             std::abs(divisor * scale.real() - 1) < 1e-6;
  return is_reciprocal ? absl::StrCat(text, " (1/", divisor, ")") : text;
}

std::string OffsetText(complex128 offset, int digits) {
  const bool is_negative = offset.imag() == 0 && offset.real() < 0;
  return absl::StrCat(
      is_negative ? " minus " : " plus ",
      NumberText(is_negative ? -offset : offset, std::max(digits, 6)));
}

std::optional<Explanation> FindAffine(const Case& subject, bool free_scale,
                                      bool free_offset,
                                      double misfit_to_beat = HUGE_VAL) {
  const Regression regression(subject);
  Hypothesis hypothesis = regression.Solve(free_scale, free_offset);
  if (!IsFinite(hypothesis.map.scale) || !IsFinite(hypothesis.map.offset)) {
    return std::nullopt;
  }
  const double best_misfit = regression.Misfit(hypothesis);
  std::string text = "actual is expected";
  if (free_scale) {
    const int digits =
        regression.Simplify(hypothesis, hypothesis.map.scale, best_misfit);
    if (hypothesis.map.scale == 0.0 || hypothesis.map.scale == 1.0)
      return std::nullopt;
    absl::StrAppend(&text, " times ", ScaleText(hypothesis.map.scale, digits));
  }
  if (free_offset) {
    const int digits =
        regression.Simplify(hypothesis, hypothesis.map.offset, best_misfit);
    absl::StrAppend(&text, OffsetText(hypothesis.map.offset, digits));
  }
  HypothesisTest test(subject, hypothesis);
  if (!test.Screen([](const Probe& probe) {
        return Reading{probe.expected, probe.actual};
      }) ||
      test.misfit() >= misfit_to_beat || !test.Verify({subject.arrays()})) {
    return std::nullopt;
  }
  return Explanation{
      {free_scale ? diff::CauseKind::kScaled : diff::CauseKind::kOffset,
       text + test.fit().Qualifier()},
      test.misfit()};
}

}  // namespace

std::optional<Explanation> FindScaled(const Case& subject) {
  return FindAffine(subject, /*free_scale=*/true, /*free_offset=*/false);
}

std::optional<Explanation> FindOffset(const Case& subject) {
  return FindAffine(subject, /*free_scale=*/false, /*free_offset=*/true);
}

std::optional<Explanation> FindScaledAndOffset(const Case& subject,
                                               double misfit_to_beat) {
  return FindAffine(subject, /*free_scale=*/true, /*free_offset=*/true,
                    misfit_to_beat);
}

}  // namespace xla::internal::diffing
