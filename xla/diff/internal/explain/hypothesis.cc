#include "xla/diff/internal/explain/hypothesis.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "xla/kernels/bit_packing.h"

namespace xla::internal::diffing {
namespace {

complex128 SwappedActual(const Sample& sample, int64_t position, int width) {
  const ArrayView& actual = sample.actual();
  char element[sizeof(complex128)];
  SwapBytes(width, actual.data + position * actual.element_bytes, element,
            actual.element_bytes / width);
  return ValueOf(actual.type, element);
}

}  // namespace

std::vector<Residual> ResidualsOf(const Sample& sample,
                                  const Movement* movement,
                                  const ValueMap* map) {
  const bool is_complex = HasComplex(sample.arrays());
  const double allowance = RoundingAllowance(sample, map);
  std::vector<Residual> residuals;
  residuals.reserve(sample.probes().size());
  for (const Probe& probe : sample.probes()) {
    Residual& residual = residuals.emplace_back(
        Residual{&probe, true, probe.expected, 0, probe.actual, 0, 1, true});
    if (movement != nullptr) {
      const int64_t from = movement->Locate(probe.position).position;
      residual.has_source = from != Source::kNone;
      if (!residual.has_source) continue;
      residual.source = sample.ExpectedAt(from);
      if (const int width = movement->swapped_width()) {
        residual.actual = SwappedActual(sample, probe.position, width);
      }
    }
    double parts[] = {residual.source.real(), residual.source.imag()};
    residual.size =
        (IsFinite(residual.source) ? Modulus(residual.source) : 0) +
        (movement == nullptr ? probe.floor : sample.floor().typical());
    if (map != nullptr) {
      const double actual = residual.actual.real();
      map->apply({probe.position, 1, &parts[0],
                  is_complex ? &parts[1] : nullptr, &residual.size, &actual});
    }
    const complex128 predicted = residual.predicted = {parts[0], parts[1]};
    residual.size = std::clamp(residual.size, DBL_MIN, DBL_MAX);
    residual.distance = Distance(predicted, residual.actual);
    residual.is_tolerated =
        residual.distance <= allowance ||
        (IsFinite(predicted) &&
         residual.distance <= sample.ToleranceAt(Modulus(predicted)));
  }
  return residuals;
}

double RoundingAllowance(const Sample& sample, const ValueMap* map) {
  constexpr double kRoundingAndFit = 1.5;
  return map != nullptr && map->gain &&
                 IsWhole(ElementTypeOf(sample.actual().type))
             ? kRoundingAndFit
             : 0;
}

}  // namespace xla::internal::diffing
