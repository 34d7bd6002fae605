#include "xla/diff/internal/explain/find_region.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/explain/fill.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// Values this many times smaller than the others count as padding, and so do
// those of which this share are equal.
constexpr double kPaddingFactor = 50;
constexpr double kPaddingShare = 0.8;

// Among a few hundred errors that are noise, the largest is within this factor
// of the upper quartile.
constexpr double kEvenNoiseFactor = 7;

// Unless it holds a constant, one element in so many of a region is marked.
constexpr int64_t kLeastDensity = 4;

// log2 of the odds against `marks` random elements of `total` all lying among
// `inside`.
double ConfinementBits(int64_t marks, int64_t inside, int64_t total) {
  constexpr int64_t kEnough = 4096;
  double bits = 0;
  // The later terms are the larger.
  for (int64_t i = std::max<int64_t>(0, marks - kEnough); i < marks; ++i) {
    bits += std::log2(static_cast<double>(total - i) / (inside - i));
  }
  return bits;
}

// The probes on one side of a region's edge.
struct Side {
  void Add(const Residual& residual) {
    ++count;
    commonest = std::max(commonest, ++values[SortKey(residual.source)]);
    if (IsFinite(residual.source)) {
      mean_magnitude += (Modulus(residual.source) - mean_magnitude) / ++finite;
    }
    if (IsFinite(residual.distance)) {
      shares.push_back(residual.is_tolerated ? 0 : residual.share());
    }
  }

  // A quantile of the shares; infinite if no pair is finite.
  double ShareAt(double fraction) {
    if (shares.empty()) return HUGE_VAL;
    absl::c_sort(shares);
    return shares[static_cast<size_t>(fraction * (shares.size() - 1))];
  }

  int64_t count = 0;
  int64_t finite = 0;
  std::map<double, int64_t> values;  // How often each is expected.
  int64_t commonest = 0;
  double mean_magnitude = 0;
  std::vector<double> shares;
};

// Whether the probes show that the region is that of a fault.
bool HasEdge(const Sample& sample, const std::vector<Residual>& residuals,
             const Region& region) {
  Side inside;
  Side outside;
  for (const Residual& residual : residuals) {
    if (!residual.has_source) continue;
    if (region.contains(sample.actual().IndexAt(residual.probe->position))) {
      inside.Add(residual);
    } else if (residual.probe->is_random) {
      outside.Add(residual);
    }
  }
  if (outside.count == 0) return true;
  // An error that grows gradually is more than noise just outside too.
  const NoiseLimits& limits = sample.limits();
  const double level = outside.ShareAt(0.75);
  if (level > std::max({limits.rms, limits.epsilon, kFaintError / 4}) ||
      outside.ShareAt(1) >
          std::max({limits.rms, limits.epsilon, kEvenNoiseFactor * level})) {
    return false;
  }
  // Any fault stays within the part of an array that is not padding or masked,
  // and a small error vanishes where the values are too large to show it.
  const bool is_padding =
      kPaddingFactor * outside.mean_magnitude < inside.mean_magnitude ||
      (outside.count > kLeastDensity &&
       outside.commonest > kPaddingShare * outside.count &&
       2 * inside.commonest < inside.count);
  return !is_padding && (inside.ShareAt(1) > sample.largest_remainder() ||
                         2 * inside.mean_magnitude >= outside.mean_magnitude);
}

}  // namespace

std::optional<FoundRegion> FindRegion(const Sample& sample,
                                      const std::vector<Residual>& residuals,
                                      const Marks& marks,
                                      const Footprint& footprint,
                                      double noise) {
  if (footprint.count < 2) return std::nullopt;
  const int64_t total = sample.count();
  // Unrelated arrays may well begin alike, the more so if noise is allowed for.
  const int64_t most = total - (noise > 0 ? total / kLeastShareOutside : 0);
  std::optional<FoundRegion> best;
  double best_bits = kMarginBits;
  const auto consider = [&](std::optional<Region> region) {
    if (!region || region->count >= most ||
        !HasEdge(sample, residuals, *region)) {
      return;
    }
    double bits = ConfinementBits(footprint.count, region->count, total) -
                  region->search_bits;
    std::optional<complex128> fill;
    if (region->part_of) {
      const ArrayView part = region->part_of(sample.actual());
      fill = ConstantFill(
          part, std::min(2 * noise,
                         sample.limits().rms * sample.Size(ValueAt(part, 0))));
    }
    if (fill) {
      bits += (footprint.count - 1) *
              std::min(kEqualValueBits, sample.Rarity(*fill, 2 * noise));
    } else if (kLeastDensity * footprint.count < region->count) {
      return;
    }
    if (bits < best_bits) return;
    best_bits = bits;
    best = {*std::move(region), footprint.count, fill};
  };
  consider(FitBox(footprint));
  const int64_t to_beat = best ? best->region.count : most;
  const int64_t much_smaller = to_beat - to_beat / kLeastDensity;
  if (best && footprint.count >= much_smaller) return best;
  consider(FitBorder(sample.actual(), marks));
  // Finding a band takes a look at every mark, so it must have a chance.
  const int64_t widest = best ? much_smaller : total - total / 8;
  if (footprint.count < widest) {
    consider(FitBand(sample.actual(), marks,
                     std::min(widest, kLeastDensity * footprint.count + 1)));
  }
  return best;
}

std::optional<diff::Cause> FindConstantArray(const Sample& sample,
                                             int64_t mismatches) {
  constexpr int64_t kNeverConstantByChance = 64;
  const std::optional<complex128> fill = ConstantFill(sample.actual(), 0);
  // Of two constants, the report's table has said all there is.
  if (!fill || !IsFinite(*fill) ||
      (*fill != 0.0 && ConstantFill(sample.expected(), 0))) {
    return std::nullopt;
  }
  const double bits =
      (mismatches - 1) * std::min(kEqualValueBits, sample.Rarity(*fill, 0));
  if (bits < kMarginBits && mismatches < kNeverConstantByChance) {
    return std::nullopt;
  }
  return diff::Cause{diff::CauseKind::kRegion,
                     "the whole of actual is " + NumberText(*fill)};
}

}  // namespace xla::internal::diffing
