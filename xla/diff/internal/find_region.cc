// Region: the mismatches are confined to one regular part of the array.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/fill.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/hypothesis.h"
#include "xla/diff/internal/region.h"
#include "xla/diff/internal/wording.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

// What each mismatch of a constant fill can add to the evidence.
constexpr double kFillBits = 5;

// The largest noise is within this factor of the median.
constexpr double kNoiseSpread = 24;

// Values this many times smaller than the others count as padding.
constexpr double kPaddingFactor = 50;

constexpr int64_t kLeastShareOutside = 20;  // One in so many.

// In a larger region, scaling is not looked for: that would take more passes.
constexpr int64_t kLargestRegionExplained = 1 << 20;

// What was set aside as noise.
struct Noise {
  double threshold = 0;  // As a departure.
  double largest = 0;    // As a gap.
};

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

// The probes inside and outside a region.
struct Split {
  // By falling departure.
  std::vector<Probe> inside;
  std::vector<Probe> outside;

  Split(const Case& subject, const Region& region) {
    for (const Probe& probe : subject.probes()) {
      (region.Contains(subject.expected().IndexAt(probe.position)) ? inside
                                                                   : outside)
          .push_back(probe);
    }
  }

  // Whether the region follows from the expected values and not from the fault.
  // Any fault stays within the part of a padded array that is not zero, and
  // noise vanishes where values are too large to show it.
  bool FollowsMagnitude(double noise_limit) const {
    const auto mean_modulus = [](const std::vector<Probe>& probes) {
      double mean = 0;
      for (const Probe& probe : probes) {
        if (IsFinite(probe.expected)) {
          mean += Modulus(probe.expected) / probes.size();
        }
      }
      return mean;
    };
    if (inside.empty() || outside.empty()) return false;
    const double within = mean_modulus(inside);
    const double without = mean_modulus(outside);
    return kPaddingFactor * without < within ||
           (inside.front().departure <= noise_limit && 2 * within < without);
  }

  // An error that grows gradually has no edge, wherever the threshold is put.
  bool HasEdge(double threshold) const {
    std::vector<double> departures;
    for (const Probe& probe : outside) {
      if (probe.is_random) departures.push_back(probe.departure);
    }
    return departures.empty() ||
           departures[departures.size() / 4] <= threshold / kWitnessFactor;
  }
};

std::string DescribeContents(const Case& subject, const Region& region) {
  const ArrayView actual = region.Of(subject.actual());
  if (region.count() <= kLargestRegionExplained) {
    Buffer storage[2];
    const auto left =
        InRowMajorOrder(region.Of(subject.expected()), storage[0]);
    const auto right = InRowMajorOrder(actual, storage[1]);
    if (left.ok() && right.ok()) {
      const Case inner({*left, *right}, subject.rule());
      const std::optional<Explanation> scaled = FindScaled(inner);
      const std::optional<Explanation> offset = FindOffset(inner);
      if (offset && !(scaled && scaled->Beats(*offset))) {
        return offset->cause.text;
      }
      if (scaled) return scaled->cause.text;
    }
  }
  return "actual holds " + DescribeValues(actual);
}

std::optional<Explanation> ExplainFootprint(const Case& subject,
                                            const Footprint& footprint,
                                            const Noise& noise) {
  if (footprint.count < 2) return std::nullopt;
  const Region region(footprint);
  const int64_t total = subject.arrays().count();
  // Unrelated arrays may well begin alike, the more so if noise is allowed for.
  const int64_t least_outside =
      noise.threshold > 0 ? total / kLeastShareOutside : 0;
  if (total - region.count() <= least_outside) return std::nullopt;
  const Split split(subject, region);
  if (split.FollowsMagnitude(subject.noise_limit()) ||
      (noise.threshold > 0 && !split.HasEdge(noise.threshold))) {
    return std::nullopt;
  }

  double bits = ConfinementBits(footprint.count, region.count(), total) -
                region.SearchBits();
  const std::optional<complex128> fill =
      ConstantFill(region.Of(subject.actual()), 2 * noise.largest);
  if (fill) {
    bits += (footprint.count - 1) *
            std::min(kFillBits, subject.Rarity(*fill, 2 * noise.largest));
  } else if (4 * footprint.count < region.count()) {
    return std::nullopt;
  }
  if (bits < kMarginBits) return std::nullopt;
  return Explanation{
      {diff::CauseKind::kRegion,
       absl::StrCat(noise.largest > 0
                        ? absl::StrCat("apart from differences of up to ",
                                       NumberText(noise.largest, 2), ", ")
                        : "",
                    "all ", footprint.count, " mismatches lie in ",
                    region.ToString(), ", where ",
                    fill ? "actual is all " + NumberText(*fill)
                         : DescribeContents(subject, region))}};
}

// An output that was never written, or was overwritten.
std::optional<Explanation> FindConstantArray(const Case& subject,
                                             int64_t mismatches) {
  constexpr int64_t kNeverConstantByChance = 64;
  const std::optional<complex128> fill = ConstantFill(subject.actual(), 0);
  // Of two constants, the report's table has said all there is.
  if (!fill || !IsFinite(*fill) ||
      (*fill != 0.0 && ConstantFill(subject.expected(), 0))) {
    return std::nullopt;
  }
  const double bits =
      (mismatches - 1) * std::min(kFillBits, subject.Rarity(*fill, 0));
  if (bits < kMarginBits && mismatches < kNeverConstantByChance) {
    return std::nullopt;
  }
  return Explanation{{diff::CauseKind::kRegion,
                      "the whole of actual is " + NumberText(*fill)}};
}

// A departure that parts noise from faults, or zero if the probes show no gap
// between the two.
double NoiseThreshold(const Case& subject) {
  std::vector<double> random;
  for (const Probe& probe : subject.probes()) {
    if (probe.is_random) random.push_back(probe.departure);
  }
  double threshold =
      std::min(subject.noise_limit(), subject.probes().front().departure / 8);
  if (const double median = random[random.size() / 2]; median > 0) {
    threshold = std::min(threshold, kNoiseSpread * median);
  }
  const auto count_below = [&](double bound) {
    return absl::c_count_if(
        random, [bound](double departure) { return departure <= bound; });
  };
  const int64_t quiet = count_below(threshold / kWitnessFactor);
  return quiet > 0 && 2 * quiet >= count_below(threshold) ? threshold : 0;
}

// Clears the marks of what departs by at most `threshold`.
Noise ClearNoise(const Case& subject, double threshold, char* marks) {
  const auto clear = [&](const Batch& batch, Fit& cleared) {
    char* __restrict const out = marks + batch.position;
    const int64_t count = batch.count;
    if (std::memchr(out, 1, count) == nullptr) return true;
    Residuals residuals;
    subject.Measure(subject.arrays(), batch, {}, residuals);
    Vectorized([&residuals, out, count, threshold] {
      const int64_t size = count;
      const double bound = threshold;
      int64_t wide[kBatchSize];  // A loop of one width vectorises better.
      std::copy_n(out, size, wide);
      for (int64_t i = 0; i < size; ++i) {
        const int64_t is_noise =
            wide[i] & static_cast<int64_t>(residuals.shares[i] <= bound);
        residuals.distances[i] = absl::bit_cast<double>(
            absl::bit_cast<int64_t>(residuals.distances[i]) & -is_noise);
        wide[i] ^= is_noise;
      }
      std::copy_n(wide, size, out);
    });
    cleared.Raise({0, Greatest(residuals.distances, count)});
    return true;
  };
  return {threshold, subject.arrays().Gather<Fit>(clear)->largest};
}

}  // namespace

std::optional<Explanation> FindRegion(const Case& subject,
                                      const Mismatches& mismatches) {
  if (auto constant = FindConstantArray(subject, mismatches.footprint.count)) {
    return constant;
  }
  // Noise that happens to spare some rows would blur the region, so it is set
  // aside first.
  if (const double threshold = NoiseThreshold(subject); threshold > 0) {
    const Noise noise = ClearNoise(subject, threshold, mismatches.marks);
    if (noise.largest > 0) {
      const Footprint footprint =
          TraceFootprint(mismatches.marks, subject.expected().extents);
      std::optional<Explanation> found =
          ExplainFootprint(subject, footprint, noise);
      // Small errors within the region are part of the fault.
      if (found && Region(mismatches.footprint).count() >
                       2 * Region(footprint).count()) {
        return found;
      }
      if (auto exact = ExplainFootprint(subject, mismatches.footprint, {})) {
        return exact;
      }
      return found;
    }
  }
  return ExplainFootprint(subject, mismatches.footprint, {});
}

}  // namespace xla::internal::diffing
