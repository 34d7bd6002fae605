// What can be said when no hypothesis holds: the arrays have the same elements
// in some order, or nothing in common.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kValuesRanked = 2048;

// Each side needs so many values beside its commonest one.
constexpr int64_t kLeastValues = 100;

// Noise can swamp the variation of values that are all near 1000, say, without
// making them unrelated. Then most differ by less than this share.
constexpr double kLeastMedianShare = 0.15;

// No correlation is above this, or above this many standard errors.
constexpr double kLargestCorrelation = 0.2;
constexpr double kStandardErrors = 3;

// From -1 to 1; equal values share their mean rank. Empty if nearly all are
// equal.
std::vector<double> Ranks(const std::vector<double>& values) {
  const int64_t count = values.size();
  std::vector<int64_t> order(count);
  absl::c_iota(order, 0);
  absl::c_sort(order,
               [&](int64_t a, int64_t b) { return values[a] < values[b]; });
  std::vector<double> ranks(count);
  for (int64_t begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && values[order[end]] == values[order[begin]]) ++end;
    if (count - (end - begin) < kLeastValues) return {};
    for (int64_t i = begin; i < end; ++i) {
      ranks[order[i]] = static_cast<double>(begin + end - count) / count;
    }
  }
  return ranks;
}

double Correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto dot = [](const std::vector<double>& x,
                      const std::vector<double>& y) {
    return Dot(x.data(), y.data(), x.size());
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

struct HashSums {
  uint64_t difference = 0;
  void Merge(const HashSums& other) { difference += other.difference; }
};

// For arrays of one type.
bool HaveSameBytesInSomeOrder(const Sample& sample) {
  const int64_t width = sample.actual().element_bytes;
  const auto hash = [&](const ArrayView& array, int64_t i) -> uint64_t {
    // The first hash of a short string is too nearly linear to be summed.
    const uint64_t first = absl::Hash<absl::string_view>()(
        absl::string_view(array.data + i * width, width));
    return absl::Hash<uint64_t>()(first);
  };
  const auto sums = Reduce<HashSums>(
      sample.count(), [&](int64_t begin, int64_t end, HashSums& part) {
        for (int64_t i = begin; i < end; ++i) {
          part.difference +=
              hash(sample.expected(), i) - hash(sample.actual(), i);
        }
      });
  return sums.difference == 0;
}

// Sorted samples of one distribution are close too: about 0.4 / sqrt(count).
bool AreCloseOnceSorted(const Sample& sample, double scale) {
  constexpr double kFarBelowChance = 0.1;
  std::vector<double> sides[2];
  for (int64_t i = 0; i < sample.count(); ++i) {
    sides[0].push_back(SortKey(sample.ExpectedAt(i)));
    sides[1].push_back(SortKey(sample.ActualAt(i) / scale));
  }
  for (std::vector<double>& side : sides) absl::c_sort(side);
  double errors = 0;
  double variation = 0;
  for (int64_t i = 0; i < sample.count(); ++i) {
    const double distance = std::abs(sides[0][i] - sides[1][i]);
    if (distance > sample.limits().peak * sample.Size(sides[0][i]))
      return false;
    errors += distance;
    variation += std::min(std::abs(sides[0][i] - sides[0][sample.count() / 2]),
                          sample.floor().typical());
  }
  return errors * std::sqrt(sample.count()) <= 2 * kFarBelowChance * variation;
}

// Doubles drop the low bits of long integers, which may be all that matters.
bool OutgrowsDoubles(const Sample& sample) {
  return sample.rule().has_long_integer() && sample.floor().typical() > 0x1p53;
}

double Spread(std::vector<double> values) {
  absl::c_sort(values);
  return values[values.size() * 7 / 8] - values[values.size() / 8];
}

}  // namespace

std::vector<diff::Cause> FindShuffled(const Sample& sample,
                                      const Norms& norms) {
  constexpr double kSumError = 1e-9;
  constexpr int64_t kMostSorted = 1 << 16;
  // Only elements that are far off show that anything has moved.
  std::set<double> moved;
  double bits = 0;
  for (const Probe& probe : sample.probes()) {
    if (probe.share > sample.limits().peak &&
        moved.insert(SortKey(probe.expected)).second) {
      bits += sample.Rarity(probe.expected,
                            sample.limits().rms * sample.Size(probe.expected));
    }
  }
  if (bits < 2 * kMarginBits) return {};
  const diff::Cause shuffled = {
      diff::CauseKind::kPermuted,
      "actual has the same elements as expected, in another order"};
  const double scale = norms.actual / norms.expected;
  if (sample.expected().type == sample.actual().type &&
      std::abs(scale - 1) <= kSumError && HaveSameBytesInSomeOrder(sample)) {
    return {shuffled};
  }
  if (sample.count() > kMostSorted || OutgrowsDoubles(sample) ||
      moved.size() < kLeastValues / 2 || !std::isnormal(scale)) {
    return {};
  }
  if (AreCloseOnceSorted(sample, 1)) return {shuffled};
  if (std::abs(scale - 1) <= sample.largest_remainder() ||
      norms.cosine > 0.99 || !AreCloseOnceSorted(sample, scale)) {
    return {};
  }
  return {shuffled,
          {diff::CauseKind::kScaled,
           "besides, actual is expected times " + NumberText(scale, 3)}};
}

std::optional<diff::Cause> FindUnrelated(const Sample& sample) {
  // The values of each side, and their magnitudes.
  std::vector<double> series[2][2];
  int64_t close = 0;
  // Matches within the noise, and as many tries that can only match by chance.
  int64_t matches[2] = {};
  complex128 previous = 0;
  for (const int64_t position :
       SpreadPositions(sample.count(), kValuesRanked)) {
    const complex128 values[] = {sample.ExpectedAt(position),
                                 sample.ActualAt(position)};
    if (!IsFinite(values[0]) || !IsFinite(values[1])) continue;
    close += values[0] != 0.0 && Distance(values[0], values[1]) <=
                                     kLeastMedianShare * sample.Size(values[0]);
    const double noise = sample.limits().rms * sample.Size(values[0]);
    matches[0] += Distance(values[0], values[1]) <= noise;
    matches[1] +=
        Distance(values[0], std::exchange(previous, values[1])) <= noise;
    for (int side = 0; side < 2; ++side) {
      series[side][0].push_back(SortKey(values[side]));
      series[side][1].push_back(Modulus(values[side]));
    }
  }
  const int64_t count = series[0][0].size();
  if (count < kLeastValues) return std::nullopt;
  const bool is_swamped =
      2 * close > count && Spread(series[1][0]) > 2 * Spread(series[0][0]);
  if (is_swamped || OutgrowsDoubles(sample) ||
      matches[0] - matches[1] >
          kStandardErrors * std::sqrt(matches[0] + matches[1] + 1))
    return std::nullopt;
  for (auto& side : series) {
    for (std::vector<double>& values : side) {
      values = Ranks(values);
      if (values.empty()) return std::nullopt;
    }
  }
  const double limit =
      std::max(kLargestCorrelation, kStandardErrors / std::sqrt(count));
  for (const std::vector<double>& expected : series[0]) {
    for (const std::vector<double>& actual : series[1]) {
      if (std::abs(Correlation(expected, actual)) > limit) return std::nullopt;
    }
  }
  return diff::Cause{
      diff::CauseKind::kUnrelated,
      absl::StrCat("actual does not follow expected at all (the rank "
                   "correlation of a sample is ",
                   NumberText(Correlation(series[0][0], series[1][0]), 1),
                   "), as when the inputs or the weights are different")};
}

}  // namespace xla::internal::diffing
