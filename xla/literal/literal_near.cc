#include "xla/literal/literal_near.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>

#include "xla/kernels/compare.h"
#include "xla/kernels/convert.h"

namespace xla::internal {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// How many values of `format` lie from zero to the one nearest to `value`, with
// its sign. Empty if the format has no place for it.
std::optional<int64_t> StepsFromZero(const FloatFormat& format, double value) {
  const uint64_t pattern = EncodeFloat(format, value);
  const bool saturated =
      !format.has_nan() && std::ilogb(value) > format.max_exponent();
  if (saturated || format.IsNan(pattern) || format.IsInfinite(pattern)) {
    return std::nullopt;
  }
  const auto steps = static_cast<int64_t>(pattern & format.magnitude_mask());
  return format.IsNegative(pattern) ? -steps : steps;
}

Verdict Worse(const Verdict& real, const Verdict& imaginary) {
  return {real.is_near && imaginary.is_near,
          real.is_nan_mismatch || imaginary.is_nan_mismatch,
          std::max(real.abs_error, imaginary.abs_error),
          std::max(real.rel_error, imaginary.rel_error),
          std::hypot(real.actual_magnitude, imaginary.actual_magnitude)};
}

}  // namespace

NearRule::NearRule(PrimitiveType type, const ErrorSpec& spec)
    : type_(ElementTypeOf(type)),
      part_(ElementTypeOf(type_.part_type())),
      spec_(spec),
      largest_(LargestFinite(part_.format)) {}

void NearRule::Judge(const char* expected, const char* actual, int64_t count,
                     Verdict* verdicts) const {
  const int64_t parts = type_.bytes / part_.bytes;
  double wide_expected[2 * kBatch];
  double wide_actual[2 * kBatch];
  ConvertElements(part_.type, F64, expected, wide_expected, count * parts);
  ConvertElements(part_.type, F64, actual, wide_actual, count * parts);
  const auto judge = [&](int64_t i) {
    // Only NaNs need their bits looked at, and widening may have changed those.
    const bool same_nan =
        std::isnan(wide_expected[i]) &&
        std::memcmp(expected + i * part_.bytes, actual + i * part_.bytes,
                    part_.bytes) == 0;
    Verdict verdict =
        same_nan ? Verdict() : JudgePart(wide_expected[i], wide_actual[i]);
    verdict.actual_magnitude = std::abs(wide_actual[i]);
    return verdict;
  };
  for (int64_t i = 0; i < count; ++i) {
    verdicts[i] = parts == 1 ? judge(i) : Worse(judge(2 * i), judge(2 * i + 1));
  }
}

int64_t NearRule::FindFirstFar(const char* expected, const char* actual,
                               int64_t count) const {
  const int64_t width = type_.bytes;
  const NearBounds bounds = {spec_.abs, spec_.rel};
  for (int64_t i = 0; i < count;) {
    i += FindFirstNotSurelyNear(type_.type, expected + i * width,
                                actual + i * width, count - i, bounds);
    if (i == count) break;
    // One doubtful pair is seldom alone, so judge its neighbours with it.
    const int64_t batch = std::min(kBatch, count - i);
    Verdict verdicts[kBatch];
    Judge(expected + i * width, actual + i * width, batch, verdicts);
    for (int64_t j = 0; j < batch; ++j, ++i) {
      if (!verdicts[j].is_near) return i;
    }
  }
  return count;
}

Verdict NearRule::JudgePart(double expected, double actual) const {
  if (expected == actual) return {};
  if (std::isnan(expected) || std::isnan(actual)) {
    const bool excused =
        std::isnan(expected) &&
        (spec_.relaxed_nans ||
         (std::isnan(actual) && spec_.all_nans_are_equivalent));
    return excused ? Verdict() : Verdict{false, true, kInfinity, kInfinity};
  }
  if (std::isinf(actual) && spec_.fewer_infs_ok) {
    actual = std::copysign(largest_, actual);
  }
  if (std::isinf(expected) || std::isinf(actual)) {
    return {false, false, kInfinity, kInfinity};
  }
  return JudgeFinite(expected, actual);
}

Verdict NearRule::JudgeFinite(double expected, double actual) const {
  Verdict verdict;
  const double distance = std::abs(actual - expected);
  // XLA subtracts in the element type. Rounding likewise gives its verdicts on
  // the boundary, but a distance beyond the type's range must stay as it is.
  verdict.abs_error = distance <= largest_ ? RoundToType(distance) : distance;
  // Only doubles of opposite signs overflow here, and then the ratio is simple.
  verdict.rel_error = std::isinf(distance)
                          ? 1 - actual / expected
                          : verdict.abs_error / std::abs(expected);
  verdict.is_near = verdict.abs_error <= spec_.abs ||
                    verdict.rel_error <= spec_.rel ||
                    WithinLowPrecision(expected, actual);
  return verdict;
}

double NearRule::RoundToType(double value) const {
  if (part_.bits == 64) return value;
  if (part_.bits == 32) return static_cast<float>(value);
  return DecodeNarrowFloat(part_.format, EncodeFloat(part_.format, value));
}

bool NearRule::WithinLowPrecision(double expected, double actual) const {
  const ErrorSpec::LowPrecisionFPErrorSpec& low =
      spec_.low_precision_fp_error_spec;
  const ElementType& type = ElementTypeOf(low.type);
  if (!type.is_float() || low.within_n_values < 0) return false;
  const std::optional<int64_t> from = StepsFromZero(type.format, expected);
  const std::optional<int64_t> to = StepsFromZero(type.format, actual);
  // No subtraction of the two, which could overflow for f64.
  return from && to &&
         std::max(*from, *to) - low.within_n_values <= std::min(*from, *to);
}

int64_t FindFirstBeyondOne(PrimitiveType type, const char* expected,
                           const char* actual, int64_t count) {
  const ElementType& row = ElementTypeOf(type);
  // With the sign bit flipped, signed integers keep their order as unsigned.
  const uint64_t flip = row.is_signed() ? row.max_integer() + 1 : 0;
  const auto load = [&](const char* elements, int64_t i) {
    uint64_t bits = 0;
    std::memcpy(&bits, elements + i * row.bytes, row.bytes);
    return (bits & row.value_mask()) ^ flip;
  };
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t a = load(expected, i);
    const uint64_t b = load(actual, i);
    if (std::max(a, b) - std::min(a, b) > 1) return i;
  }
  return count;
}

}  // namespace xla::internal
