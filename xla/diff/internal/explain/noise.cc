#include "xla/diff/internal/explain/noise.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "xla/base/parallel.h"
#include "xla/diff/internal/measure/rule.h"
#include "xla/diff/internal/measure/values.h"

namespace xla::internal::diffing {
namespace {

// The largest RMS error of a computation, in units of its type's epsilon. Work
// in narrow types is summed in f32 and rounded a few times; in f32 and f64
// every step rounds.
double RmsInEpsilons(const ElementType& type) {
  if (type.bits <= 8) return 0.5;
  if (type.type == BF16) return 3;
  if (type.type == F16) return 8;
  return type.type == F32 ? 128 : 4096;
}

// The largest error is at most this many times the limit of the RMS error, but
// it may always be one ULP or so.
constexpr double kPeakOverRms = 6;
constexpr double kLargestPeak = 0.15;
constexpr double kPeakInEpsilons = 1.5;

// An index gets a floor of its own if its values are this much larger or
// smaller than the array's.
constexpr double kFarLarger = 4;
constexpr double kFarSmaller = 1.0 / 16;
constexpr int64_t kValuesPerIndex = 16;
constexpr int kDistinctValuesPerIndex = 8;
constexpr int64_t kMostIndices = 1 << 17;

}  // namespace

NoiseLimits::NoiseLimits(PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  if (!row.is_float()) return;
  const Grid grid(row.format);
  epsilon = grid.epsilon();
  smallest_normal = grid.smallest_normal();
  rms = std::min(RmsInEpsilons(row) * epsilon, kLargestPeak);
  peak = std::max(std::min(kPeakOverRms * rms, kLargestPeak),
                  std::min(kPeakInEpsilons * epsilon, 0.5));
}

double NoiseLimits::PeakAt(double level) const {
  return std::min(peak, std::max({kPeakOverLevel * level, rms, epsilon}));
}

PrimitiveType NoiseType(PrimitiveType expected, PrimitiveType actual,
                        PrimitiveType computed_in) {
  if (IsWhole(ElementTypeOf(actual))) return actual;
  const PrimitiveType coarser = CoarserFloat(expected, actual).type;
  return computed_in == PRIMITIVE_TYPE_INVALID
             ? coarser
             : CoarserFloat(coarser, computed_in).type;
}

NoiseFloor::NoiseFloor(const ArrayView& array, double least)
    : least_(std::max(least, DBL_MIN)),
      typical_(std::max(TypicalMagnitude(array), least_)) {
  for (size_t d = 0; d < array.extents.size(); ++d) {
    const int64_t size = array.extents[d];
    const int64_t inner = array.strides[d];
    const int64_t slice = array.count() / size;
    if (size == 1 || size > kMostIndices || slice < kValuesPerIndex) continue;
    // A few values show most indices to be ordinary, and more confirm the rest.
    const std::vector<int64_t> places[] = {
        SpreadPositions(slice, kValuesPerIndex),
        SpreadPositions(slice, 8 * kValuesPerIndex)};
    const auto factor_of = [&](int64_t index) {
      double factor = 1;
      for (const std::vector<int64_t>& some : places) {
        std::vector<double> magnitudes;
        magnitudes.reserve(some.size());
        for (const int64_t n : some) {
          const int64_t at = (n / inner * size + index) * inner + n % inner;
          magnitudes.push_back(Modulus(
              ValueOf(array.type, array.data + at * array.element_bytes)));
        }
        factor =
            TypicalMagnitude(std::move(magnitudes), kDistinctValuesPerIndex) /
            typical_;
        if (factor == 0 || (factor >= kFarSmaller && factor <= kFarLarger)) {
          return 1.0;
        }
      }
      // The noise of small values often comes from larger ones.
      return factor < 1 ? kFarLarger * factor : factor;
    };
    Axis axis = {inner, std::vector<double>(size)};
    ParallelFor(size, /*grain=*/512, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) axis.factors[i] = factor_of(i);
    });
    if (absl::c_count(axis.factors, 1) < size) axes_.push_back(std::move(axis));
  }
}

void NoiseFloor::Fill(int64_t position, int64_t count, double* floors) const {
  std::fill_n(floors, count, typical_);
  for (const Axis& axis : axes_) {
    size_t index = position / axis.inner % axis.factors.size();
    int64_t within = position % axis.inner;
    for (int64_t i = 0; i < count; ++i) {
      floors[i] = std::clamp(floors[i] * axis.factors[index], least_, DBL_MAX);
      if (++within < axis.inner) continue;
      within = 0;
      if (++index == axis.factors.size()) index = 0;
    }
  }
}

}  // namespace xla::internal::diffing
