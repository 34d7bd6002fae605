#include "xla/diff/internal/measure/rule.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <limits>
#include <tuple>

#include "absl/numeric/int128.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/vectorized.h"
#include "xla/literal/literal_number.h"
#include "xla/numeric/number_text.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::diffing {
namespace {

// From here on, doubles skip integers.
constexpr double kLargestExactInteger = 0x1p52;

// Long enough to hide the cost of a call to a kernel.
constexpr int64_t kRunSize = 4096;

// The most that a run takes once it is converted. It lies on the stack, of
// which a thread may have as little as 128 KiB.
constexpr int64_t kConvertedBytes = kRunSize * sizeof(float);

bool IsLongInteger(const ElementType& type) {
  return type.is_integer() && type.bits == 64;
}

PrimitiveType CommonType(const ElementType& a, const ElementType& b) {
  if (a.type == b.type) return a.type;
  if (IsLongInteger(a) || IsLongInteger(b)) {
    const auto fits_s64 = [](const ElementType& type) {
      return IsWhole(type) && type.type != U64;
    };
    return fits_s64(a) && fits_s64(b) ? S64 : PRIMITIVE_TYPE_INVALID;
  }
  if (a.is_complex() || b.is_complex()) return C128;
  const auto fits_f32 = [](const ElementType& type) {
    return type.bits <= 16 || type.type == F32;
  };
  return fits_f32(a) && fits_f32(b) ? F32 : F64;
}

// The value of an element, or its real part, as the nearest double and what
// that lacks of a 64-bit integer.
struct ExactValue {
  double nearest;
  double rest = 0;
};

ExactValue LoadExactly(const ElementType& type, const char* run, int64_t i) {
  if (!IsLongInteger(type))
    return {Number(type.type, run + i * type.bytes).ToDouble()};
  const absl::int128 value =
      type.type == S64 ? absl::int128(LoadUnaligned<int64_t>(run, i))
                       : absl::int128(LoadUnaligned<uint64_t>(run, i));
  const auto nearest = static_cast<double>(value);
  return {nearest, static_cast<double>(value - absl::int128(nearest))};
}

uint64_t IntegerUlps(double distance) {
  const double rounded = distance + 0.5 * (distance < kLargestExactInteger);
  return rounded < 0x1p64 ? static_cast<uint64_t>(rounded) : UINT64_MAX;
}

// Both are integers of up to 64 bits.
uint64_t IntegerUlps(const ExactValue& a, const ExactValue& b) {
  const absl::int128 difference = absl::int128(a.nearest) -
                                  absl::int128(b.nearest) +
                                  absl::int128(a.rest - b.rest);
  const absl::int128 ulps = difference < 0 ? -difference : difference;
  return static_cast<uint64_t>(std::min<absl::int128>(ulps, UINT64_MAX));
}

double Ratio(double distance, double magnitude) {
  return distance / (distance == 0 ? 1 : magnitude);
}

// ||, without its branches.
template <typename... Conditions>
bool AnyOf(Conditions... conditions) {
  return (static_cast<int64_t>(conditions) | ...) != 0;
}

// `run` as `to`: in place, or converted into `buffer`.
const char* As(PrimitiveType to, PrimitiveType from, const char* run,
               int64_t count, char* buffer) {
  if (from == to) return run;
  ConvertElements(from, to, run, buffer, count);
  return buffer;
}

}  // namespace

const ElementType& CoarserFloat(PrimitiveType a, PrimitiveType b) {
  const auto part = [](PrimitiveType type) {
    const ElementType& row = ElementTypeOf(ElementTypeOf(type).part_type());
    return row.is_float() ? &row : &ElementTypeOf(F64);
  };
  return *std::min(part(a), part(b), [](const auto* x, const auto* y) {
    return std::tie(x->format.mantissa_bits, x->format.bias) <
           std::tie(y->format.mantissa_bits, y->format.bias);
  });
}

Rule::Rule(PrimitiveType expected, PrimitiveType actual,
           const diff::Tolerance& tolerance)
    : expected_(ElementTypeOf(expected)),
      actual_(ElementTypeOf(actual)),
      tolerance_(tolerance),
      has_integer_(IsWhole(expected_) || IsWhole(actual_)),
      has_long_integer_(IsLongInteger(expected_) || IsLongInteger(actual_)),
      common_(CommonType(expected_, actual_)),
      grid_(CoarserFloat(expected, actual).format),
      bounds_(KernelBounds()),
      ulps_limit_(static_cast<uint64_t>(tolerance.ulps.value_or(-1)) + 1),
      rel_limit_(tolerance.rel > 0 ? tolerance.rel : -1) {}

inline bool Rule::MeetsOwnBound(const Verdict& verdict) const {
  return AnyOf(verdict.abs <= tolerance_.abs, verdict.rel <= rel_limit_,
               verdict.ulps < ulps_limit_);
}

inline bool Rule::MeetsSummedBound(double distance, double magnitude) const {
  return distance <= tolerance_.atol + tolerance_.rtol * magnitude;
}

inline bool Rule::MeetsAnyBound(const Verdict& verdict,
                                double magnitude) const {
  return AnyOf(MeetsOwnBound(verdict),
               MeetsSummedBound(verdict.abs, magnitude));
}

// Right if the difference is finite, and neither type is an integer.
inline Verdict Rule::MeasureReal(double expected, double actual) const {
  const double distance = std::abs(actual - expected);
  return {distance, Ratio(distance, std::abs(expected)),
          grid_.UlpsBetween(expected, actual)};
}

Verdict Rule::JudgeReal(double expected, double actual) const {
  if (!std::isfinite(expected) || !std::isfinite(actual)) {
    return {0, 0, 0, false,
            expected == actual || (std::isnan(expected) && std::isnan(actual))};
  }
  Verdict verdict = MeasureReal(expected, actual);
  if (std::isinf(verdict.abs)) {
    verdict.rel = 1 - actual / expected;  // Opposite signs overflowed.
  }
  if (has_integer_) {
    verdict.ulps = std::min(verdict.ulps, IntegerUlps(verdict.abs));
  }
  verdict.matches = MeetsAnyBound(verdict, std::abs(expected));
  return verdict;
}

// For finite values of which one is an integer that a double may have rounded.
Verdict Rule::JudgeExactly(const Batch& batch, int64_t i) const {
  const ExactValue expected = LoadExactly(expected_, batch.expected, i);
  const ExactValue actual = LoadExactly(actual_, batch.actual, i);
  // The first difference is exact wherever it is small.
  const double distance = std::abs((actual.nearest - expected.nearest) +
                                   (actual.rest - expected.rest));
  const double magnitude = std::abs(expected.nearest);
  const uint64_t ulps =
      IsWhole(expected_) && IsWhole(actual_)
          ? IntegerUlps(actual, expected)
          : std::min(IntegerUlps(distance),
                     grid_.UlpsBetween(expected.nearest, actual.nearest));
  Verdict verdict = {distance, Ratio(distance, magnitude), ulps, true, false};
  verdict.matches = MeetsAnyBound(verdict, magnitude);
  return verdict;
}

void Rule::JudgeReals(const Batch& batch, Verdicts& verdicts) const {
  double expected[kBatchSize];
  double actual[kBatchSize];
  ConvertElements(expected_.type, F64, batch.expected, expected, batch.count);
  ConvertElements(actual_.type, F64, batch.actual, actual, batch.count);
  // Above this, a pair needs more care than the vector loops take.
  const double ordinary = has_long_integer_ ? kLargestExactInteger : DBL_MAX;
  const auto is_special = [&](int64_t i) {
    return !(std::abs(expected[i]) + std::abs(actual[i]) <= ordinary);
  };
  // The copy tells the compiler that no store can change the rule.
  const bool has_special = Vectorized([&] {
    const Rule rule = *this;
    const int64_t count = batch.count;
    Verdicts* __restrict const out = &verdicts;
    int64_t specials = 0;
    for (int64_t i = 0; i < count; ++i) {
      const Verdict verdict = rule.MeasureReal(expected[i], actual[i]);
      out->abs[i] = verdict.abs;
      out->rel[i] = verdict.rel;
      out->ulps[i] = verdict.ulps;
      out->magnitude[i] = std::abs(expected[i]);
      specials += is_special(i);
    }
    for (int64_t i = 0; rule.has_integer_ && i < count; ++i) {
      out->ulps[i] = std::min(out->ulps[i], IntegerUlps(out->abs[i]));
    }
    std::fill_n(out->is_finite, count, 1);
    int64_t matches[kBatchSize];  // A loop of one width vectorises better.
    for (int64_t i = 0; i < count; ++i) {
      matches[i] = rule.MeetsAnyBound({out->abs[i], out->rel[i], out->ulps[i]},
                                      std::abs(expected[i]));
    }
    std::copy_n(matches, count, out->matches);
    return specials > 0;
  });
  for (int64_t i = 0; has_special && i < batch.count; ++i) {
    if (!is_special(i)) continue;
    const Verdict verdict = JudgeReal(expected[i], actual[i]);
    verdicts.Set(i, has_long_integer_ && verdict.is_finite
                        ? JudgeExactly(batch, i)
                        : verdict);
  }
}

Verdict Rule::JudgeParts(const Verdict& real, const Verdict& imaginary,
                         complex128 expected, complex128 actual) const {
  if (!real.is_finite || !imaginary.is_finite) {
    return {0, 0, 0, false, real.matches && imaginary.matches};
  }
  const double distance = has_long_integer_
                              ? std::hypot(real.abs, imaginary.abs)
                              : Modulus(actual - expected);
  const double magnitude = Modulus(expected);
  // A modulus that overflows would allow any distance. That of a half cannot.
  const bool meets_sum =
      std::isinf(magnitude)
          ? Modulus(actual / 2.0 - expected / 2.0) <=
                tolerance_.atol / 2 + tolerance_.rtol * Modulus(expected / 2.0)
          : MeetsSummedBound(distance, magnitude);
  return {distance,
          std::isinf(magnitude) ? std::max(real.rel, imaginary.rel)
                                : Ratio(distance, magnitude),
          std::max(real.ulps, imaginary.ulps), true,
          (MeetsOwnBound(real) && MeetsOwnBound(imaginary)) || meets_sum};
}

void Rule::JudgeComplex(const Batch& batch, Verdicts& verdicts) const {
  complex128 expected[kBatchSize];
  complex128 actual[kBatchSize];
  ConvertElements(expected_.type, C128, batch.expected, expected, batch.count);
  ConvertElements(actual_.type, C128, batch.actual, actual, batch.count);
  for (int64_t i = 0; i < batch.count; ++i) {
    verdicts.magnitude[i] = std::min(Modulus(expected[i]), DBL_MAX);
    Verdict real = JudgeReal(expected[i].real(), actual[i].real());
    if (has_long_integer_ && real.is_finite) real = JudgeExactly(batch, i);
    verdicts.Set(
        i, JudgeParts(real, JudgeReal(expected[i].imag(), actual[i].imag()),
                      expected[i], actual[i]));
  }
}

void Rule::Judge(const Batch& batch, Verdicts& verdicts) const {
  if (expected_.is_complex() || actual_.is_complex()) {
    JudgeComplex(batch, verdicts);
  } else {
    JudgeReals(batch, verdicts);
  }
  if (!tolerance_.bitwise) return;
  if (expected_.is_pred()) {
    // A pred has one bit, whichever byte stands for it.
    for (int64_t i = 0; i < batch.count; ++i) {
      verdicts.matches[i] = verdicts.abs[i] == 0;
    }
    return;
  }
  const int64_t width = expected_.bytes;
  for (int64_t i = 0; i < batch.count; ++i) {
    // Values that differ have different bits.
    verdicts.matches[i] = verdicts.matches[i] &&
                          std::memcmp(batch.expected + i * width,
                                      batch.actual + i * width, width) == 0;
  }
}

// Bounds that pass no pair which the tolerance fails.
NearBounds Rule::KernelBounds() const {
  NearBounds bounds = {tolerance_.abs, tolerance_.rel, tolerance_.atol,
                       tolerance_.rtol};
  if (tolerance_.ulps && has_integer_) {
    bounds.abs = std::max<double>(bounds.abs, *tolerance_.ulps);
  } else if (tolerance_.ulps) {
    // Down to half of a value, n ULPs span at least n * epsilon / 2 of it.
    // Rounding the two sides to the coarser type can add one.
    const double ulps =
        *tolerance_.ulps - (expected_.type == actual_.type ? 0 : 1);
    bounds.rel =
        std::max(bounds.rel, std::min(ulps * grid_.epsilon(), 0.5) / 2);
  }
  if (ElementTypeOf(common_).is_complex()) {
    // The kernel judges each part alone, so both must meet the same kind of
    // bound, and together stay within atol.
    if (bounds.abs > 0 || bounds.rel > 0) return {bounds.abs, bounds.rel};
    bounds.atol /= 1.5;
  }
  return bounds;
}

int64_t Rule::FindFirstInDoubt(const char* expected, const char* actual,
                               int64_t count) const {
  return tolerance_.bitwise
             ? FindFirstBitDifference(expected, actual, count, expected_.bytes)
             : FindFirstNotSurelyNear(common_, expected, actual, count,
                                      bounds_);
}

bool Rule::RunMatches(const Batch& run) const {
  const bool has_kernel = common_ != PRIMITIVE_TYPE_INVALID;
  const int64_t width = ElementTypeOf(common_).bytes;
  char buffers[2][kConvertedBytes];
  const char* expected = has_kernel ? As(common_, expected_.type, run.expected,
                                         run.count, buffers[0])
                                    : nullptr;
  const char* actual =
      has_kernel ? As(common_, actual_.type, run.actual, run.count, buffers[1])
                 : nullptr;
  // One pair in doubt is seldom alone, so more and more are judged with it.
  int64_t batch_size = 16;
  for (int64_t i = 0; i < run.count;) {
    if (has_kernel) {
      i += FindFirstInDoubt(expected + i * width, actual + i * width,
                            run.count - i);
    }
    const int64_t count = std::min(batch_size, run.count - i);
    if (count == 0) break;
    Verdicts verdicts;
    Judge({0, count, run.expected + i * expected_.bytes,
           run.actual + i * actual_.bytes},
          verdicts);
    if (std::memchr(verdicts.matches, 0, count) != nullptr) return false;
    i += count;
    batch_size = std::min(2 * batch_size, kBatchSize);
  }
  return true;
}

bool Rule::AllMatch(const ArrayPair& arrays) const {
  ArrayPair ordered = arrays;
  if (arrays.expected.extents == arrays.actual.extents) {
    const DimensionVector order = arrays.actual.MemoryOrder();
    ordered = {arrays.expected.Transpose(order),
               arrays.actual.Transpose(order)};
  }
  const bool converts =
      common_ != PRIMITIVE_TYPE_INVALID && expected_.type != actual_.type;
  return ordered.AllBatches(
      [this](const Batch& run) { return RunMatches(run); },
      converts ? kConvertedBytes / ElementTypeOf(common_).bytes : kRunSize);
}

std::pair<std::string, std::string> Rule::Format(const char* expected,
                                                 const char* actual) const {
  // The few digits of a narrow float could also be those of a wider neighbour.
  const auto format = [this](const ElementType& type, const char* element) {
    if (IsWhole(type) || type.type == common_) {
      return FormatElement(type.type, element);
    }
    PrimitiveType wide = type.is_complex() ? C128 : F64;
    if (common_ == F32) wide = F32;
    char converted[sizeof(complex128)];
    ConvertElements(type.type, wide, element, converted, 1);
    return FormatElement(wide, converted);
  };
  return {format(expected_, expected), format(actual_, actual)};
}

}  // namespace xla::internal::diffing
