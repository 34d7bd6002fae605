#include "xla/diff/internal/explain/evidence.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/explain/thresholds.h"

namespace xla::internal::diffing {
namespace {

// With fewer probes, a mean error says little.
constexpr int64_t kProbesForMeans = 32;

// Rounding a constant gives a scale or an offset too. One that changes no value
// by this share of the limit of RMS noise is left to be noise.
constexpr double kLeastChange = 1.0 / 3;

// Given a tolerance, no error is set aside as noise that exceeds it at a
// typical value by more than this.
constexpr double kToleranceFactor = 4;

// Two zeros or two infinities say nothing about noise.
bool IsInformative(const Residual& residual) {
  return residual.has_source && residual.probe->is_random &&
         IsFinite(residual.actual) && IsFinite(residual.distance) &&
         (residual.actual != 0.0 || residual.distance > 0);
}

double UpperQuartile(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto quartile = values.begin() + (values.size() - 1) * 3 / 4;
  absl::c_nth_element(values, quartile);
  return *quartile;
}

}  // namespace

Evidence::Evidence(const Sample& sample, const Hypothesis& hypothesis)
    : sample_(sample),
      hypothesis_(hypothesis),
      residuals_(ResidualsOf(sample, hypothesis.movement.get(),
                             hypothesis.map ? &*hypothesis.map : nullptr)) {
  const NoiseLimits& limits = sample.limits();
  const double faint = limits.epsilon > 0 ? kFaintError : 0;
  std::vector<double> small;
  size_t tolerated = 0;
  size_t informative = 0;
  for (const Residual& residual : residuals_) {
    if (!IsInformative(residual)) continue;
    ++informative;
    if (residual.share() <= std::max(limits.peak, faint)) {
      small.push_back(residual.share());
    } else {
      tolerated += residual.is_tolerated;
    }
  }
  // Most of an array may lie in a faulty region, but not beside another cause.
  const size_t parts = hypothesis.is_identity() ? 2 * kLeastShareOutside : 2;
  has_noise_level_ = parts * (small.size() + tolerated) >= informative;
  level_ = UpperQuartile(std::move(small));
  threshold_ =
      has_noise_level_
          ? std::max(limits.PeakAt(level_),
                     std::min(NoiseLimits::kPeakOverLevel * level_, faint))
          : sample.largest_remainder();
  const diff::Tolerance& tolerance = sample.rule().tolerance();
  if (has_noise_level_ && !tolerance.is_exact() && !tolerance.allow_noise) {
    const double typical = sample.floor().typical();
    threshold_ = std::min(
        threshold_, kToleranceFactor * sample.ToleranceAt(typical) / typical);
  }
}

bool Evidence::IsInlier(const Residual& residual) const {
  return residual.has_source &&
         (residual.share() <= threshold_ || residual.is_tolerated);
}

double Evidence::Cost() const {
  double bits = 0;
  for (const Residual& residual : residuals_) {
    const Probe& probe = *residual.probe;
    const bool is_missed = !residual.is_tolerated &&
                           residual.share() > sample_.largest_remainder();
    bits += !residual.has_source ? sample_.GapBits(probe)
            : is_missed          ? sample_.MissBits(probe)
                                 : sample_.ErrorBits(residual.distance, probe);
  }
  return bits / residuals_.size() +
         (hypothesis_.movement ? hypothesis_.movement->cost : 0) +
         (hypothesis_.map ? hypothesis_.map->cost : 0);
}

bool Evidence::IsConvincing(double peak) const {
  int64_t balance = 0;  // Of the probes that are predicted, and the others.
  for (const Residual& residual : residuals_) {
    if (IsInlier(residual)) {
      peak = std::max(peak, residual.share());
    } else if (!has_noise_level_ && residual.has_source &&
               IsFinite(residual.distance)) {
      return false;
    }
    if (IsInformative(residual)) {
      balance += residual.share() <= sample_.largest_remainder() ||
                         residual.is_tolerated
                     ? 1
                     : -1;
    }
  }
  const Movement* const movement = hypothesis_.movement.get();
  const ValueMap* const map = hypothesis_.map ? &*hypothesis_.map : nullptr;
  return balance >= 0 && FollowsVariation() &&
         (!movement || IsNeeded(ResidualsOf(sample_, nullptr, map), peak,
                                /*is_map=*/false)) &&
         (!map || IsNeeded(ResidualsOf(sample_, movement, nullptr), peak,
                           /*is_map=*/true));
}

bool Evidence::FollowsVariation() const {
  std::vector<const Residual*> inliers;
  for (const Residual& residual : residuals_) {
    if (IsInlier(residual) && IsFinite(residual.predicted)) {
      inliers.push_back(&residual);
    }
  }
  const double weight = 1.0 / inliers.size();
  complex128 mean = 0;
  for (const Residual* inlier : inliers) mean += inlier->predicted * weight;
  double variation = 0;
  double error = 0;
  for (const Residual* inlier : inliers) {
    variation += Modulus(inlier->predicted - mean) * weight;
    error += inlier->distance * weight;
  }
  return error * kVariationFactor <= variation;
}

// Whether the step that the residuals `without` lack has enough evidence.
bool Evidence::IsNeeded(const std::vector<Residual>& without, double peak,
                        bool is_map) const {
  const std::optional<ValueMap>& map = hypothesis_.map;
  const double gain = map ? map->gain.value_or(1) : 1;
  std::vector<double> witnesses;
  double all_bits = 0;
  double other_bits = 0;
  double largest_change = 0;
  double shares[2] = {};  // Of the random probes, with the step and without.
  int64_t random = 0;
  int64_t changed = 0;  // Those of them that the step brings closer.
  double inliers = 0;
  double misses = 0;
  for (size_t i = 0; i < residuals_.size(); ++i) {
    const Residual& residual = residuals_[i];
    if (!IsInlier(residual)) {
      misses += residual.has_source && IsFinite(residual.distance);
      continue;
    }
    ++inliers;
    const double noise = peak * residual.size;
    const double bits = sample_.Rarity(residual.source, noise / gain);
    const double gap = without[i].distance;
    all_bits += bits;
    if (gap > kWitnessFactor * noise ||
        (is_map && map->is_exact && gap > 0 && residual.distance == 0)) {
      witnesses.push_back(is_map && !map->gain ? map->witness_bits : bits);
    } else {
      other_bits += bits;
    }
    largest_change = std::max(largest_change, gap / residual.size);
    if (!IsInformative(residual) || !IsFinite(gap)) continue;
    ++random;
    changed += gap > residual.distance;
    shares[0] += residual.share();
    shares[1] += gap / residual.size;
  }
  // Half of any random bits match, so leaving out the misses must be paid for.
  const double choice_bits =
      misses == 0 || inliers == 0
          ? 0
          : misses * std::log2(1 + inliers / misses) +
                inliers * std::log2(1 + misses / inliers);
  if (all_bits < 2 * choice_bits) return false;
  const bool is_affine = is_map && map->gain;
  if (is_affine &&
      largest_change < kLeastChange * NoiseLimits(sample_.noise_type()).rms) {
    return false;
  }
  const double fitted = map ? map->fitted_numbers : 0;
  const double search_bits = is_map ? 0 : hypothesis_.movement->search_bits;
  if ((is_affine || !is_map) && random >= kProbesForMeans + 4 * fitted &&
      kClearlyBetter * shares[0] < shares[1] && (is_affine || misses == 0) &&
      (is_affine || 2 * changed > random) &&
      all_bits >= kMarginBits + search_bits + kMaxBits * fitted / 2) {
    return true;
  }
  absl::c_sort(witnesses);
  witnesses.resize(std::max<int64_t>(
      0, static_cast<int64_t>(witnesses.size()) - std::lround(fitted)));
  const double surplus = absl::c_accumulate(witnesses, -search_bits);
  return surplus >= kWitnessMarginBits && surplus + other_bits >= kMarginBits;
}

}  // namespace xla::internal::diffing
