#include "xla/diff/internal/measure/norms.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "xla/diff/internal/measure/values.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

// Between these lengths, no square that matters overflows or vanishes.
constexpr double kShortest = 1e-140;
constexpr double kLongest = 1e140;

// The length of `values` is `unit` times what is left in them.
struct Length {
  Length(double* values, int64_t count)
      : left(std::sqrt(Dot(values, values, count))) {
    if (left > kShortest && left < kLongest) return;
    unit = DBL_MIN;
    for (int64_t i = 0; i < count; ++i) {
      unit = std::max(unit, std::abs(values[i]));
    }
    for (int64_t i = 0; i < count; ++i) values[i] /= unit;
    left = std::sqrt(Dot(values, values, count));
  }

  double whole() const { return std::min(unit * left, DBL_MAX); }

  double left;
  double unit = 1;
};

double Join(double a, double b) { return std::min(std::hypot(a, b), DBL_MAX); }
double Ratio(double part, double whole) { return part == 0 ? 0 : part / whole; }

}  // namespace

double Dot(const double* a, const double* b, int64_t count) {
  return Vectorized([=] {
    // A compiler may not reorder a sum of doubles to make lanes itself.
    constexpr int64_t kLanes = 16;
    double lanes[kLanes] = {};
    int64_t i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      for (int64_t j = 0; j < kLanes; ++j) lanes[j] += a[i + j] * b[i + j];
    }
    double sum = 0;
    for (; i < count; ++i) sum += a[i] * b[i];
    for (const double lane : lanes) sum += lane;
    return sum;
  });
}

Norms Norms::Of(const ArrayPair& arrays, const Batch& batch,
                const double* distances) {
  return VisitParts(
      arrays, batch, [&](double* expected, double* actual, int64_t count) {
        double difference[2 * kBatchSize];
        Vectorized([=, out = difference] {
          for (int64_t i = 0; i < count; ++i) {
            const double e = expected[i];
            const double a = actual[i];
            const bool is_finite = std::abs(e / 2) + std::abs(a / 2) <= DBL_MAX;
            const double distance = std::abs(a - e);
            out[i] = is_finite ? (distance < DBL_MAX ? distance : DBL_MAX) : 0;
            expected[i] = is_finite ? e : 0;
            actual[i] = is_finite ? a : 0;
          }
        });
        if (distances != nullptr) std::copy_n(distances, count, difference);
        const Length left(expected, count);
        const Length right(actual, count);
        return Norms{
            left.whole(), right.whole(), Length(difference, count).whole(),
            Ratio(Dot(expected, actual, count), left.left * right.left)};
      });
}

Norms Norms::Of(const ArrayPair& arrays) {
  return Reduce<Norms>(
      arrays.count(), [&](int64_t begin, int64_t end, Norms& norms) {
        arrays.ForEachBatch(begin, end, [&](const Batch& batch) {
          norms.Merge(Of(arrays, batch));
          return true;
        });
      });
}

void Norms::Merge(const Norms& other) {
  Norms sum = {Join(expected, other.expected), Join(actual, other.actual),
               Join(difference, other.difference)};
  for (const Norms* part : {static_cast<const Norms*>(this), &other}) {
    sum.cosine += part->cosine * Ratio(part->expected, sum.expected) *
                  Ratio(part->actual, sum.actual);
  }
  *this = sum;
}

diff::Similarity Norms::ToSimilarity() const {
  if (difference == 0) return {};
  diff::Similarity similarity = {difference / expected, std::nullopt};
  if (expected > 0 && actual > 0) {
    similarity.cosine = std::clamp(cosine, -1.0, 1.0);
  }
  return similarity;
}

}  // namespace xla::internal::diffing
