#include "xla/diff/internal/hypothesis.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/wording.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

// Of the margin, the part that witnesses alone must supply.
constexpr double kWitnessMarginBits = 7;

// A prediction must follow the data's variation this many times more closely
// than a constant would.
constexpr double kVariationFactor = 5;

std::optional<Fit> FitBatch(const Case& subject, const Residuals& residuals,
                            int64_t count, bool finite_only) {
  const Fit whole = {Greatest(residuals.shares, count),
                     Greatest(residuals.distances, count)};
  if (whole.level <= subject.noise_limit()) return whole;
  Fit fit;
  for (int64_t i = 0; i < count; ++i) {
    const double distance = residuals.distances[i];
    if (finite_only && std::isinf(distance)) continue;
    if (residuals.shares[i] > subject.noise_limit() &&
        !subject.IsWithinTolerance(distance, residuals.predicted[i])) {
      return std::nullopt;
    }
    fit.Raise({residuals.shares[i], distance});
  }
  return fit;
}

// Whether `arrays` has integers that doubles round, so that only a Rule can
// tell whether they match.
bool OutgrowsDoubles(const ArrayPair& arrays) {
  if (!IsWhole(ElementTypeOf(arrays.actual.type)) ||
      arrays.actual.element_bytes < 8) {
    return false;
  }
  return !arrays.AllBatches([&](const Batch& batch) {
    return VisitValues(
        arrays, batch, [&](const auto* expected, const auto* actual) {
          bool is_small = true;
          for (int64_t i = 0; i < batch.count; ++i) {
            is_small &=
                std::max(Modulus(expected[i]), Modulus(actual[i])) < 0x1p53;
          }
          return is_small;
        });
  });
}

}  // namespace

std::string Fit::Qualifier() const {
  return largest == 0 ? "" : ", up to differences of " + NumberText(largest, 2);
}

std::optional<Fit> MeasureFit(const Case& subject, const Affine& map,
                              const ArrayPair& arrays, bool finite_only) {
  const Rule exact(arrays.expected.type, arrays.actual.type, {});
  if (map.is_identity() && exact.AllMatch(arrays)) return Fit();
  if (OutgrowsDoubles(arrays) &&
      !(map.is_identity() && subject.rule().AllMatch(arrays))) {
    return std::nullopt;
  }
  return arrays.Gather<Fit>([&](const Batch& batch, Fit& fit) {
    Residuals residuals;
    subject.Measure(arrays, batch, map, residuals);
    const std::optional<Fit> part =
        FitBatch(subject, residuals, batch.count, finite_only);
    if (part) fit.Raise(*part);
    return part.has_value();
  });
}

bool HypothesisTest::Screen(
    absl::FunctionRef<std::optional<Reading>(const Probe&)> read,
    double ceiling) {
  for (const Probe& probe : case_->probes()) {
    const std::optional<Reading> reading = read(probe);
    if (!reading) continue;
    if (observations_.empty()) {
      // No later probe is further off, so more noise would leave no witness.
      if (probe.gap == 0) return false;
      ceiling = std::min(ceiling, probe.departure);
    }
    const complex128 predicted = hypothesis_.map(reading->source);
    const double residual = Distance(predicted, reading->actual);
    const double share =
        residual / case_->Scale(reading->source, hypothesis_.map);
    if (share > ceiling ||
        (share > case_->noise_limit() &&
         !case_->IsWithinTolerance(residual, Modulus(predicted)))) {
      return false;
    }
    fit_.Raise({share, residual});
    observations_.push_back({reading->source, residual, probe.gap});
  }
  for (const Observation& seen : observations_) {
    misfit_ += seen.residual / observations_.size();
  }
  return FollowsVariation() && IsConvincing();
}

bool HypothesisTest::Verify(absl::Span<const ArrayPair> pieces) {
  for (const ArrayPair& piece : pieces) {
    const std::optional<Fit> fit = MeasureFit(*case_, hypothesis_.map, piece);
    if (!fit) return false;
    fit_.Raise(*fit);
  }
  return IsConvincing();
}

// Any two arrays of values near 1000 agree within a few percent.
bool HypothesisTest::FollowsVariation() const {
  const double share = 1.0 / observations_.size();
  complex128 mean = 0;
  for (const Observation& seen : observations_) {
    if (IsFinite(seen.source)) mean += seen.source * share;
  }
  double variation = 0;
  for (const Observation& seen : observations_) {
    if (IsFinite(seen.source)) variation += Modulus(seen.source - mean) * share;
  }
  return misfit_ * kVariationFactor <=
         variation * Modulus(hypothesis_.map.scale);
}

bool HypothesisTest::IsConvincing() const {
  std::vector<double> witnesses;
  double other_bits = 0;
  for (const Observation& seen : observations_) {
    const double noise =
        fit_.level * case_->Scale(seen.source, hypothesis_.map);
    const double bits =
        case_->Rarity(seen.source, noise / Modulus(hypothesis_.map.scale));
    if (seen.gap > kWitnessFactor * noise) {
      witnesses.push_back(bits);
    } else {
      other_bits += bits;
    }
  }
  absl::c_sort(witnesses);
  witnesses.resize(std::max<int64_t>(
      0, static_cast<int64_t>(witnesses.size()) - hypothesis_.fitted_numbers));
  const double surplus =
      absl::c_accumulate(witnesses, -hypothesis_.search_bits);
  return surplus >= kWitnessMarginBits && surplus + other_bits >= kMarginBits;
}

}  // namespace xla::internal::diffing
