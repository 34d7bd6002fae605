// Noise: the errors are small for the type, and have no pattern that rounding
// would not leave.

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// With fewer probes, the patterns below turn up by chance.
constexpr size_t kLeastProbes = 32;

double Median(std::vector<double> values) {
  const auto middle = values.begin() + values.size() / 2;
  absl::c_nth_element(values, middle);
  return *middle;
}

// Values that are all near 1 are close to any other such values.
bool SwampsTheVariation(const std::vector<Probe>& probes,
                        const NoiseLimits& limits) {
  constexpr double kLargestShareOfVariation = 0.5;
  std::vector<double> values;
  std::vector<double> gaps;
  for (const Probe& probe : probes) {
    values.push_back(SortKey(probe.expected));
    gaps.push_back(probe.gap);
  }
  const double centre = Median(values);
  for (double& value : values) value = std::abs(value - centre);
  const double variation = Median(values);
  // Less variation than this may be noise itself.
  const double least = std::max(limits.epsilon / 2, kFaintError);
  return variation > least * std::abs(centre) &&
         Median(gaps) > kLargestShareOfVariation * variation;
}

// Rounding errs both ways, but for that of a constant, which is small.
bool IsOneSided(const std::vector<Probe>& probes, const NoiseLimits& limits) {
  constexpr double kLargestImbalance = 0.7;
  constexpr double kLargestMeanShare = 0.25;  // Of the limit of RMS noise.
  double total = 0;
  double outwards = 0;
  for (const Probe& probe : probes) {
    total += probe.share;
    outwards += Modulus(probe.actual) > Modulus(probe.expected) ? probe.share
                                                                : -probe.share;
  }
  return std::abs(outwards) > kLargestImbalance * total &&
         total > kLargestMeanShare * limits.rms * probes.size();
}

// Noise before a ReLU makes as many zeros as it removes.
bool LosesSmallValues(const Sample& sample, const NoiseLimits& limits) {
  constexpr int64_t kLeastLost = 8;
  constexpr int64_t kLostPerGained = 4;
  int64_t lost = 0;
  int64_t gained = 0;
  for (const Probe& probe : sample.probes()) {
    if (probe.share <= limits.epsilon) continue;
    lost += probe.actual == 0.0;
    gained += probe.expected == 0.0;
  }
  return lost >= kLeastLost + kLostPerGained * gained;
}

}  // namespace

std::optional<diff::Cause> FindNoise(const Sample& sample,
                                     const Remainder& remainder, double level) {
  // By the limits of the types themselves, whatever their values look like.
  const NoiseLimits limits(sample.noise_type());
  std::vector<Probe> random;
  for (const Probe& probe : sample.probes()) {
    if (probe.is_random && probe.is_finite() && probe.expected != 0.0) {
      random.push_back(probe);
    }
  }
  // The noise of saturated values, as after a tanh, says little of the others'.
  // Where noise is even, this share of the upper decile is the upper quartile.
  constexpr double kShareOfUpperDecile = 0.7;
  if (random.size() >= kLeastProbes) {
    level =
        std::max(level, kShareOfUpperDecile * random[random.size() / 10].share);
  }
  if (remainder.non_finite > 0 || remainder.largest == 0 ||
      remainder.rms() > limits.rms || remainder.peak > limits.PeakAt(level) ||
      LosesSmallValues(sample, limits)) {
    return std::nullopt;
  }
  if (random.size() >= kLeastProbes &&
      (SwampsTheVariation(random, limits) || IsOneSided(random, limits))) {
    return std::nullopt;
  }
  return diff::Cause{
      diff::CauseKind::kNoise,
      absl::StrCat("the errors, of up to ", NumberText(remainder.largest, 2),
                   ", are as small and as even as computing in ",
                   ElementTypeOf(sample.noise_type()).name,
                   " leaves them, and no other cause fits")};
}

}  // namespace xla::internal::diffing
