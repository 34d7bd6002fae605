#include "xla/diff/internal/explain/sample.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/explain/thresholds.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kRandomProbes = 384;
constexpr int64_t kValuesForRarity = 2048;

// So many different fractions do not all fit a narrow type by chance.
constexpr size_t kValuesForType = 32;

}  // namespace

Sample::Sample(const ArrayPair& arrays, const Rule& rule)
    : original_(arrays.expected),
      arrays_{
          RowMajorView(original_.type, arrays.actual.extents, original_.data),
          arrays.actual},
      count_(arrays.count()),
      rule_(rule),
      grid_(CoarserFloat(expected().type, actual().type).format),
      noise_type_(NoiseType(expected().type, actual().type,
                            rule.tolerance().computed_in)),
      floor_(expected(), NoiseLimits(noise_type_).smallest_normal),
      apparent_type_(ApparentType()),
      limits_(apparent_type_) {
  const diff::Tolerance& tolerance = rule.tolerance();
  const double ulps = tolerance.ulps.value_or(0);
  const bool is_whole = IsWhole(ElementTypeOf(actual().type));
  if (!is_whole) largest_remainder_ = std::max(kLargestRemainder, limits_.peak);
  absolute_tolerance_ =
      std::max({tolerance.abs, tolerance.atol, is_whole ? ulps : 0});
  relative_tolerance_ =
      std::max({tolerance.rel, tolerance.rtol, ulps * grid_.epsilon()});
  for (const int64_t position : SpreadPositions(count_, kValuesForRarity)) {
    const complex128 value = ExpectedAt(position);
    values_.push_back(SortKey(value));
    if (IsFinite(value)) {
      values_are_whole_ &= value.real() == std::floor(value.real());
    }
  }
  absl::c_sort(values_);
  AddProbes(SpreadPositions(count_, kRandomProbes), /*is_random=*/true);
}

void Sample::AddProbes(absl::Span<const int64_t> positions, bool is_random) {
  std::set<int64_t> known;
  for (const Probe& probe : probes_) known.insert(probe.position);
  for (const int64_t position : positions) {
    if (known.count(position) != 0) continue;
    Probe probe = {position, ExpectedAt(position), ActualAt(position)};
    floor_.Fill(position, 1, &probe.floor);
    probe.gap = Distance(probe.expected, probe.actual);
    const double modulus =
        IsFinite(probe.expected) ? Modulus(probe.expected) : 0;
    probe.share = probe.gap / std::min(modulus + probe.floor, DBL_MAX);
    probe.is_random = is_random;
    probes_.push_back(probe);
  }
  absl::c_sort(probes_, [](const Probe& a, const Probe& b) {
    return std::pair(b.share, a.position) < std::pair(a.share, b.position);
  });
}

PrimitiveType Sample::ApparentType() const {
  if (noise_type_ != F32 && noise_type_ != F64) return noise_type_;
  for (const PrimitiveType type : {BF16, F16, F32}) {
    if (type == noise_type_) break;
    const Grid grid(ElementTypeOf(type).format);
    std::set<double> fractions;
    const auto fits = [&](int64_t position) {
      const double value = ActualAt(position).real();
      if (!IsFinite(value)) return true;
      if (value != std::floor(value)) fractions.insert(value);
      return grid.Round(value) == value;
    };
    if (absl::c_all_of(SpreadPositions(count_, kRandomProbes), fits) &&
        fractions.size() >= kValuesForType) {
      return type;
    }
  }
  return noise_type_;
}

double Sample::ErrorBits(double distance, const Probe& probe) const {
  constexpr double kMostBits = 64;
  if (distance == 0) return 0;
  const double unit =
      limits_.epsilon == 0 ? 0.5 : limits_.epsilon * Size(probe.actual) / 16;
  return std::min(std::log2(1 + distance / std::max(unit, DBL_MIN)), kMostBits);
}

double Sample::Rarity(complex128 value, double window) const {
  const double key = SortKey(value);
  const double near = absl::c_upper_bound(values_, key + window) -
                      absl::c_lower_bound(values_, key - window);
  const double by_count = std::log2(values_.size() / std::max(near, 1.0));
  if (near > 1 || !IsFinite(value)) return by_count;
  // The sample is too small to tell. Count the values that could have come up.
  const size_t tail = values_.size() / 8;
  const double range = values_[values_.size() - 1 - tail] - values_[tail];
  const double step = values_are_whole_ ? 1 : grid_.StepAt(Size(value));
  const double by_room =
      std::log2(std::min(range, 4 * Size(value)) / std::max(2 * window, step));
  return std::min(
      kMaxBits,
      std::max({by_count, by_room, 2 * window < step ? kEqualValueBits : 0}));
}

}  // namespace xla::internal::diffing
