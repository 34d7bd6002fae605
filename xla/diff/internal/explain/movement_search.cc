#include "xla/diff/internal/explain/movement_search.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/explain/evidence.h"
#include "xla/diff/internal/explain/thresholds.h"

namespace xla::internal::diffing {
namespace {

constexpr size_t kWitnesses = 64;
constexpr size_t kMostOrderedPairs = 64;
constexpr size_t kLeastOrderedPairs = 16;
constexpr size_t kKeptByValue = 8;
constexpr size_t kKeptByOrder = 3;

// Only this many of the simplest movements are tried together with a scale.
constexpr double kComposedSearchBits = 12;

// Gives `items` an order that has nothing to do with their values.
template <typename T, typename Key>
void Scramble(std::vector<T>& items, Key key) {
  absl::c_sort(items, [&](const T& a, const T& b) {
    constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
    return kOdd * (key(a) + 1) < kOdd * (key(b) + 1);
  });
}

}  // namespace

MovementSearch::MovementSearch(const Sample& sample) : sample_(sample) {
  const Hypothesis identity;
  const double threshold = Evidence(sample, identity).threshold();
  std::vector<std::pair<double, int64_t>> by_actual;
  for (const Probe& probe : sample.probes()) {
    if (!IsFinite(probe.actual)) continue;
    if (probe.is_random) {
      controls_.push_back(probe);
      by_actual.emplace_back(SortKey(probe.actual), probe.position);
    }
    // The probes come by falling share.
    if (probe.share > threshold ||
        (probe.gap > 0 &&
         (witnesses_.empty() || (witnesses_[0].share <= threshold &&
                                 witnesses_.size() < kWitnesses)))) {
      witnesses_.push_back(probe);
    }
  }
  for (std::vector<Probe>* probes : {&witnesses_, &controls_}) {
    Scramble(*probes, [](const Probe& probe) { return probe.position; });
    if (probes->size() > kWitnesses) probes->resize(kWitnesses);
  }

  absl::c_sort(by_actual);
  const size_t half = by_actual.size() / 2;
  for (size_t i = 0; i < half; ++i) {
    if (by_actual[i].first == by_actual[i + half].first) continue;
    ordered_pairs_.emplace_back(by_actual[i].second,
                                by_actual[i + half].second);
  }
  Scramble(ordered_pairs_, [](const auto& pair) { return pair.first; });
  ordered_pairs_.resize(std::min(ordered_pairs_.size(), kMostOrderedPairs));
  // Where the values are in order as they lie, order tells nothing.
  if (ordered_pairs_.size() < kLeastOrderedPairs ||
      IsFinite(Disorder(nullptr))) {
    ordered_pairs_.clear();
  }
}

double MovementSearch::ErrorBits(const Movement& movement) const {
  double bits = 0;
  // Adds the probe's error, and returns it if it is small, or else infinity.
  const auto add = [&](const Probe& probe, int64_t from) {
    const complex128 source = sample_.ExpectedAt(from);
    const double distance = Distance(source, probe.actual);
    const bool is_close = sample_.IsClose(distance, source);
    if (is_close)
      bits += sample_.ErrorBits(distance, probe) - sample_.MissBits(probe);
    return is_close ? distance : HUGE_VAL;
  };
  int hits = 0;
  int misses = 0;
  for (const std::vector<Probe>* probes : {&witnesses_, &controls_}) {
    for (const Probe& probe : *probes) {
      const int64_t from = movement.Locate(probe.position).position;
      if (from == Source::kNone) {
        bits -= Sample::kMissBits;
      } else if (kWitnessFactor * add(probe, from) < probe.gap) {
        ++hits;
      } else if (probes == &witnesses_ && ++misses > 2 + hits / 2) {
        return HUGE_VAL;
      }
    }
    if (hits <= misses) return HUGE_VAL;
  }
  return bits / (witnesses_.size() + controls_.size()) + movement.cost;
}

// The share of pairs that break the order, be it rising or falling.
double MovementSearch::Disorder(const Movement* movement) const {
  int seen = 0;
  int rising = 0;
  int falling = 0;
  for (auto [low, high] : ordered_pairs_) {
    if (movement != nullptr) {
      low = movement->Locate(low).position;
      high = movement->Locate(high).position;
      if (low == Source::kNone || high == Source::kNone) continue;
    }
    const double rise =
        SortKey(sample_.ExpectedAt(high)) - SortKey(sample_.ExpectedAt(low));
    ++seen;
    rising += rise > 0;
    falling += rise < 0;
    if (seen - std::max(rising, falling) > 2 + seen / 8) return HUGE_VAL;
  }
  return seen < static_cast<int>(kLeastOrderedPairs)
             ? HUGE_VAL
             : 1 - static_cast<double>(std::max(rising, falling)) / seen;
}

void MovementSearch::Consider(
    const Movement& movement,
    absl::FunctionRef<std::shared_ptr<Movement>()> copy) {
  const auto keep = [&](double score, Ranking& ranking, size_t most) {
    if (std::isinf(score)) return false;
    const auto place = absl::c_find_if(
        ranking, [&](const auto& other) { return score < other.first; });
    if (static_cast<size_t>(place - ranking.begin()) < most) {
      ranking.emplace(place, score, copy());
      if (ranking.size() > most) ranking.pop_back();
    }
    return true;
  };
  if (!keep(ErrorBits(movement), by_value_, kKeptByValue) &&
      movement.search_bits <= kComposedSearchBits) {
    keep(Disorder(&movement), by_order_, kKeptByOrder);
  }
}

std::vector<std::shared_ptr<const Movement>> MovementSearch::Shortlist() const {
  std::vector<std::shared_ptr<const Movement>> movements;
  for (const Ranking* ranking : {&by_value_, &by_order_}) {
    for (const auto& ranked : *ranking) movements.push_back(ranked.second);
  }
  return movements;
}

DimensionVector LongDimensions(const ArrayView& view) {
  DimensionVector dimensions;
  for (size_t d = 0; d < view.extents.size(); ++d) {
    if (view.extents[d] > 1) dimensions.push_back(d);
  }
  return dimensions;
}

}  // namespace xla::internal::diffing
