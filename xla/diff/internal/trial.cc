#include "xla/diff/internal/trial.h"

#include <algorithm>
#include <cfloat>
#include <functional>
#include <mutex>
#include <type_traits>

#include "absl/algorithm/container.h"
#include "absl/strings/str_format.h"

namespace xla::internal::diffing {
namespace {

// Of the margin, the part that witnesses alone must supply.
constexpr double kWitnessMarginBits = 7;

// A prediction must follow the data's variation this many times more closely
// than a constant would.
constexpr double kVariationFactor = 5;

// A claim, in doubles or in complex numbers.
template <typename Value>
class Predictor {
 public:
  Predictor(const Case& subject, const Claim& claim)
      : case_(subject),
        scale_(Narrow(claim.scale)),
        offset_(Narrow(claim.offset)),
        gain_(Modulus(claim.scale)),
        bias_(Modulus(claim.offset)),
        is_identity_(claim.scale == 1.0 && claim.offset == 0.0) {}

  // What noise in the prediction from `source` is proportional to.
  double Scale(Value source) const {
    return gain_ * case_.Scale(source) + bias_ + DBL_MIN;
  }

  double Residual(Value source, Value actual) const {
    return Distance(Predict(source), actual);
  }

  // Adds a pair to `fit`, and returns whether it is as predicted.
  ABSL_ATTRIBUTE_ALWAYS_INLINE bool Admit(Value source, double residual,
                                          Fit& fit) const {
    const double level = residual / Scale(source);
    fit.level = std::max(fit.level, level);
    fit.largest = std::max(fit.largest, residual);
    return ABSL_PREDICT_TRUE(level <= case_.noise_limit()) ||
           case_.Excuses(residual, Modulus(Predict(source)));
  }

 private:
  static Value Narrow(complex128 value) {
    if constexpr (std::is_same_v<Value, double>) {
      return value.real();
    } else {
      return value;
    }
  }

  // A complex product would turn an infinite part into two NaNs.
  Value Predict(Value source) const {
    if (is_identity_) return source;
    if constexpr (!std::is_same_v<Value, double>) {
      if (scale_.imag() == 0) return scale_.real() * source + offset_;
    }
    return scale_ * source + offset_;
  }

  const Case& case_;
  const Value scale_;
  const Value offset_;
  const double gain_;
  const double bias_;
  const bool is_identity_;
};

template <typename Value>
std::optional<Fit> FitBatch(const Case& subject, const Claim& claim,
                            const Value* sources, const Value* actual,
                            int64_t count, bool finite_only) {
  const Predictor<Value> predictor(subject, claim);
  Fit fit;
  for (int64_t i = 0; i < count; ++i) {
    if (finite_only && !(IsFinite(sources[i]) && IsFinite(actual[i]))) continue;
    if (!predictor.Admit(sources[i], predictor.Residual(sources[i], actual[i]),
                         fit))
      return std::nullopt;
  }
  return fit;
}

// Whether `arrays` has integers that doubles round, so that only a Rule can
// tell whether they match.
bool OutgrowsDoubles(const ArrayPair& arrays) {
  if (!IsWhole(ElementTypeOf(arrays.actual.type)) ||
      arrays.actual.element_bytes < 8)
    return false;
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
  return largest == 0 ? ""
                      : absl::StrFormat(", up to differences of %.2g", largest);
}

std::optional<Fit> MeasureFit(const Case& subject, const Claim& claim,
                              const ArrayPair& arrays, bool finite_only) {
  const bool is_identity = claim.scale == 1.0 && claim.offset == 0.0;
  if (is_identity &&
      Rule(arrays.expected.type, arrays.actual.type, {}).AllMatch(arrays))
    return Fit();
  if (OutgrowsDoubles(arrays) &&
      !(is_identity && subject.rule().AllMatch(arrays)))
    return std::nullopt;
  Fit total;
  std::mutex mutex;
  const bool fits = arrays.AllBatches(
      [&](const Batch& run) {
        Fit fit;
        for (int64_t i = 0; i < run.count; i += kBatchSize) {
          const Batch batch = {0, std::min(kBatchSize, run.count - i),
                               run.expected + i * arrays.expected.element_bytes,
                               run.actual + i * arrays.actual.element_bytes};
          const std::optional<Fit> part = VisitValues(
              arrays, batch, [&](const auto* sources, const auto* actual) {
                return FitBatch(subject, claim, sources, actual, batch.count,
                                finite_only);
              });
          if (!part) return false;
          fit.Raise(*part);
        }
        const std::lock_guard<std::mutex> lock(mutex);
        total.Raise(fit);
        return true;
      },
      kPairsPerThread);
  return fits ? std::optional(total) : std::nullopt;
}

bool Trial::Screen(absl::FunctionRef<std::optional<Reading>(const Probe&)> read,
                   double ceiling) {
  const Predictor<complex128> predictor(*case_, claim_);
  for (const Probe& probe : case_->probes()) {
    const std::optional<Reading> reading = read(probe);
    if (!reading) continue;
    if (observations_.empty()) {
      // No later probe is further off, so more noise would leave no witness.
      if (probe.gap == 0) return false;
      ceiling = std::min(ceiling, probe.departure);
    }
    const double residual =
        predictor.Residual(reading->source, reading->actual);
    if (!predictor.Admit(reading->source, residual, fit_) ||
        fit_.level > ceiling)
      return false;
    observations_.push_back({reading->source, residual, probe.gap});
  }
  for (const Observation& seen : observations_)
    misfit_ += seen.residual / observations_.size();
  return FollowsVariation() && IsConvincing();
}

bool Trial::Verify(absl::Span<const ArrayPair> pieces) {
  for (const ArrayPair& piece : pieces) {
    const std::optional<Fit> fit = MeasureFit(*case_, claim_, piece);
    if (!fit) return false;
    fit_.Raise(*fit);
  }
  return IsConvincing();
}

// Any two arrays of values near 1000 agree within a few percent.
bool Trial::FollowsVariation() const {
  const double share = 1.0 / observations_.size();
  complex128 mean = 0;
  for (const Observation& seen : observations_) {
    if (IsFinite(seen.source)) mean += seen.source * share;
  }
  double variation = 0;
  for (const Observation& seen : observations_) {
    if (IsFinite(seen.source)) variation += Modulus(seen.source - mean) * share;
  }
  return misfit_ * kVariationFactor <= variation * Modulus(claim_.scale);
}

bool Trial::IsConvincing() const {
  const Predictor<complex128> predictor(*case_, claim_);
  std::vector<double> witnesses;
  double other_bits = 0;
  for (const Observation& seen : observations_) {
    const double noise = fit_.level * predictor.Scale(seen.source);
    const double bits =
        case_->Rarity(seen.source, noise / Modulus(claim_.scale));
    if (seen.gap > kWitnessFactor * noise) {
      witnesses.push_back(bits);
    } else {
      other_bits += bits;
    }
  }
  absl::c_sort(witnesses);
  witnesses.resize(std::max<int64_t>(
      0, static_cast<int64_t>(witnesses.size()) - claim_.fitted_numbers));
  const double surplus = absl::c_accumulate(witnesses, -claim_.search_bits);
  return surplus >= kWitnessMarginBits && surplus + other_bits >= kMarginBits;
}

}  // namespace xla::internal::diffing
