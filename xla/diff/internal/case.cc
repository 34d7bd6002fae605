#include "xla/diff/internal/case.h"

#include <algorithm>
#include <cfloat>
#include <mutex>
#include <type_traits>
#include <utility>

#include "absl/algorithm/container.h"
#include "xla/base/parallel.h"
#include "xla/kernels/vectorized.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kRandomProbes = 384;
constexpr size_t kChosenProbes = 128;
constexpr int64_t kSampleSize = 2048;

// With this many random probes far off, none need be searched for.
constexpr int64_t kEnoughFarProbes = 48;

// Ample for a long sum in bf16. Coarser types get one step.
constexpr double kNoiseLimit = 1.0 / 16;

// Small distinct integers that match exactly are each worth this much, or no
// cause could be named for a 2 x 2 example.
constexpr double kDistinctValueBits = 5;

// All positions if there are few, else one in each of `wanted` equal parts. The
// place within a part varies, so that no stride of the array is favoured.
std::vector<int64_t> SpreadPositions(int64_t count, int64_t wanted) {
  const int64_t parts = count < 2 * wanted ? count : wanted;
  const auto start = [&](int64_t part) {
    return count / parts * part + count % parts * part / parts;
  };
  std::vector<int64_t> positions(parts);
  for (int64_t i = 0; i < parts; ++i) {
    const uint64_t scattered = (i * i * uint64_t{0x9e3779b97f4a7c15}) >> 20;
    positions[i] = start(i) + scattered % (start(i + 1) - start(i));
  }
  return positions;
}

// A real number by which equal values sort together.
double SortKey(complex128 value) {
  const double key = value.real() + 0.618 * value.imag();
  return std::isnan(key) ? DBL_MAX : key;
}

// Case::Measure for real numbers. Where a share is not finite, it may be wrong;
// returns whether all are finite.
bool MeasureFinite(const double* sources, const double* actual, int64_t count,
                   const Affine& map, double typical, Residuals& residuals) {
  return Vectorized(
      [=, scale = map.scale.real(), offset = map.offset.real(), &residuals] {
        Residuals* __restrict const out = &residuals;
        int64_t finite = 0;
        for (int64_t i = 0; i < count; ++i) {
          const double predicted = scale * sources[i] + offset;
          const double distance = std::abs(predicted - actual[i]);
          const double share =
              distance / (std::abs(scale) * (std::abs(sources[i]) + typical) +
                          std::abs(offset));
          out->distances[i] = distance;
          out->shares[i] = share;
          out->predicted[i] = std::abs(predicted);
          finite += share <= DBL_MAX;
        }
        return finite == count;
      });
}

// Negated departures with their positions, so that the least come first.
using Ranking = std::vector<std::pair<double, int64_t>>;

// Cuts `ranking` to its best, and returns the departure to beat.
double Trim(Ranking& ranking) {
  if (ranking.size() <= kChosenProbes) return 0;
  absl::c_nth_element(ranking, ranking.begin() + kChosenProbes - 1);
  ranking.resize(kChosenProbes);
  return -ranking.back().first;
}

}  // namespace

complex128 ValueOf(PrimitiveType type, const char* element) {
  // A search reads millions of single elements, so common types skip the
  // kernel.
  if (type == F32) return LoadUnaligned<float>(element);
  if (type == F64) return LoadUnaligned<double>(element);
  if (type == BF16) return static_cast<float>(LoadUnaligned<bfloat16>(element));
  if (type == F16) return static_cast<float>(LoadUnaligned<half>(element));
  if (type == S32) return LoadUnaligned<int32_t>(element);
  complex128 value;
  ConvertElements(type, C128, element, &value, 1);
  return value;
}

complex128 ValueAt(const ArrayView& view, int64_t position) {
  return ValueOf(view.type, view.At(view.IndexAt(position)));
}

Case::Case(const ArrayPair& arrays, const Rule& rule)
    : arrays_(arrays),
      rule_(rule),
      grid_(CoarserFloat(arrays.expected.type, arrays.actual.type).format),
      actual_is_whole_(IsWhole(ElementTypeOf(arrays.actual.type))),
      noise_limit_(actual_is_whole_ ? 0
                                    : std::max(kNoiseLimit, grid_.epsilon())) {
  StudyExpected();
  const std::vector<int64_t> random =
      SpreadPositions(arrays.count(), kRandomProbes);
  for (const int64_t position : random) AddProbe(position, /*is_random=*/true);
  const auto is_far = [this](const Probe& probe) {
    return probe.departure > noise_limit_;
  };
  if (static_cast<int64_t>(random.size()) < arrays.count() &&
      absl::c_count_if(probes_, is_far) < kEnoughFarProbes) {
    for (const int64_t position : FindLargestDepartures()) {
      if (!absl::c_binary_search(random, position)) {
        AddProbe(position, /*is_random=*/false);
      }
    }
  }
  absl::c_sort(probes_, [](const Probe& a, const Probe& b) {
    return std::pair(b.departure, a.position) <
           std::pair(a.departure, b.position);
  });
}

void Case::StudyExpected() {
  std::vector<double> moduli;
  for (const int64_t position : SpreadPositions(arrays_.count(), kSampleSize)) {
    const complex128 value = ExpectedAt(position);
    sample_.push_back(SortKey(value));
    if (!IsFinite(value) || value == 0.0) continue;
    moduli.push_back(Modulus(value));
    sample_is_whole_ &= value.real() == std::floor(value.real());
  }
  absl::c_sort(sample_);
  const size_t tail = sample_.size() / 8;
  sample_range_ = sample_[sample_.size() - 1 - tail] - sample_[tail];
  // A median, since a few huge values, as in a mask, must not make noise of all
  // the others. With none to go by, only relative noise is allowed for.
  const auto median = moduli.begin() + moduli.size() / 2;
  absl::c_nth_element(moduli, median);
  typical_ = moduli.empty() ? DBL_MIN : *median;
}

void Case::AddProbe(int64_t position, bool is_random) {
  const complex128 expected_value = ExpectedAt(position);
  const complex128 actual_value = ValueAt(actual(), position);
  const double gap = Distance(expected_value, actual_value);
  probes_.push_back({position, expected_value, actual_value, gap,
                     gap / Scale(expected_value), is_random});
}

std::vector<int64_t> Case::FindLargestDepartures() const {
  Ranking total;
  std::mutex mutex;
  ParallelFor(
      arrays_.count(), kPairsPerThread, [&](int64_t begin, int64_t end) {
        Ranking part;
        double bar = 0;
        arrays_.ForEachBatch(begin, end, [&](const Batch& batch) {
          Residuals residuals;
          Measure(arrays_, batch, {}, residuals);
          if (Greatest(residuals.shares, batch.count) <= bar) return true;
          for (int64_t i = 0; i < batch.count; ++i) {
            if (residuals.shares[i] > bar) {
              part.emplace_back(-residuals.shares[i], batch.position + i);
            }
          }
          if (part.size() > 4 * kChosenProbes) bar = Trim(part);
          return true;
        });
        const std::lock_guard<std::mutex> lock(mutex);
        total.insert(total.end(), part.begin(), part.end());
        Trim(total);
      });
  std::vector<int64_t> positions;
  for (const auto& ranked : total) positions.push_back(ranked.second);
  return positions;
}

void Case::Measure(const ArrayPair& arrays, const Batch& batch,
                   const Affine& map, Residuals& residuals) const {
  VisitValues(arrays, batch, [&](const auto* sources, const auto* actual) {
    const auto measure_one = [&](int64_t i) {
      const complex128 predicted = map(sources[i]);
      residuals.distances[i] = Distance(predicted, complex128(actual[i]));
      residuals.shares[i] = residuals.distances[i] / Scale(sources[i], map);
      residuals.predicted[i] = Modulus(predicted);
    };
    if constexpr (std::is_same_v<decltype(sources), const double*>) {
      const bool all_finite =
          MeasureFinite(sources, actual, batch.count, map, typical_, residuals);
      for (int64_t i = 0; !all_finite && i < batch.count; ++i) {
        if (!std::isfinite(residuals.shares[i])) measure_one(i);
      }
    } else {
      for (int64_t i = 0; i < batch.count; ++i) measure_one(i);
    }
  });
}

bool Case::IsWithinTolerance(double distance, double predicted_modulus) const {
  if (!std::isfinite(distance)) return false;
  const diff::Tolerance& tolerance = rule_.tolerance();
  const double step = actual_is_whole_ ? 1 : grid_.StepAt(predicted_modulus);
  return (actual_is_whole_ && distance < 1) || distance <= tolerance.abs ||
         distance <= tolerance.rel * predicted_modulus ||
         distance <= tolerance.atol + tolerance.rtol * predicted_modulus ||
         distance <= tolerance.ulps.value_or(0) * step;
}

double Case::Rarity(complex128 value, double window) const {
  const double key = SortKey(value);
  const double near = absl::c_upper_bound(sample_, key + window) -
                      absl::c_lower_bound(sample_, key - window);
  const double by_count = std::log2(sample_.size() / std::max(near, 1.0));
  if (near > 1 || !IsFinite(value)) return by_count;
  // The sample is too small to tell. Count the values that could have come up.
  const double step = sample_is_whole_ ? 1 : grid_.StepAt(Scale(value));
  const double by_room = std::log2(std::min(sample_range_, 4 * Scale(value)) /
                                   std::max(2 * window, step));
  return std::min(kMaxBits,
                  std::max({by_count, by_room,
                            2 * window < step ? kDistinctValueBits : 0}));
}

}  // namespace xla::internal::diffing
