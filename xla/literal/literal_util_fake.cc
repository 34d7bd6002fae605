// MakeFakeLiteral. Values are drawn as 64-bit numbers and then converted, so
// nothing here is compiled for each element type.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <unordered_set>
#include <vector>

#include "absl/algorithm/container.h"
#include "xla/kernels/convert.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/literal_util.h"
#include "xla/util_math.h"

namespace xla {
namespace {

using internal::ElementType;
using internal::ElementTypeOf;
using internal::FloatFormat;
using internal::Invalid;
using internal::LiteralPiece;

struct Recipe {
  std::minstd_rand0& engine;
  std::optional<std::pair<int64_t, int64_t>> limit;
  bool is_sorted;
  bool no_duplicates;
  bool use_large_range;
  std::optional<int64_t> precision;
  int64_t alignment = 1;
  uint64_t zero_bits = 0;
  std::function<double(std::minstd_rand0*)> generator = nullptr;
  std::optional<ConstraintInterval> interval = {};
};

// From 0 to `greatest`.
uint64_t DrawUpTo(uint64_t greatest, std::minstd_rand0& engine) {
  return std::uniform_int_distribution<uint64_t>(0, greatest)(engine);
}

// Integers are drawn as distances from the least one allowed, which serves
// signed and unsigned types alike.
struct IntegerRange {
  uint64_t least;
  uint64_t span;  // In multiples of the alignment.
};

absl::StatusOr<IntegerRange> RangeFor(const ElementType& type,
                                      const Recipe& recipe) {
  int64_t least = type.min_integer();
  uint64_t greatest = type.max_integer();
  if (recipe.limit) {
    const auto [low, high] = *recipe.limit;
    if (low > high || high < least ||
        (low > 0 && static_cast<uint64_t>(low) > greatest)) {
      return Invalid("MakeFakeLiteral: no ", type.name, " lies from ", low,
                     " to ", high);
    }
    least = std::max(least, low);
    greatest = high < 0 ? high : std::min<uint64_t>(greatest, high);
  } else if (recipe.precision && *recipe.precision < type.bits - 1) {
    const int64_t reach = int64_t{1} << *recipe.precision;
    least = std::max(least, -reach);
    greatest = std::min<uint64_t>(greatest, reach);
  }
  const uint64_t span = greatest - least;
  const uint64_t skipped =
      (recipe.alignment - FloorDivMod(least, recipe.alignment).modulo) %
      recipe.alignment;
  if (skipped > span) {
    return Invalid("MakeFakeLiteral: no multiple of ", recipe.alignment,
                   " lies within the limit");
  }
  return IntegerRange{least + skipped, (span - skipped) / recipe.alignment};
}

absl::Status FillIntegers(const LiteralPiece& array, const Recipe& recipe) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  TF_ASSIGN_OR_RETURN(IntegerRange range, RangeFor(type, recipe));
  std::vector<uint64_t> values(array.element_count());
  if (recipe.no_duplicates) {
    // Without a limit, count from 0 if there is room, to give a permutation.
    if (!recipe.limit && recipe.alignment == 1 &&
        values.size() - 1 <= type.max_integer()) {
      range.least = 0;
    }
    for (uint64_t i = 0; i < values.size(); ++i) {
      values[i] = i <= range.span ? i : i % (range.span + 1);
    }
    absl::c_shuffle(values, recipe.engine);
  } else {
    for (uint64_t& value : values) value = DrawUpTo(range.span, recipe.engine);
  }
  const uint64_t greatest = range.least + range.span * recipe.alignment;
  for (uint64_t& value : values) {
    value = (range.least + value * recipe.alignment) & ~recipe.zero_bits;
    const bool is_aligned =
        type.is_signed() ? static_cast<int64_t>(value) % recipe.alignment == 0
                         : value % recipe.alignment == 0;
    if (recipe.zero_bits != 0 &&
        (!is_aligned ||
         (recipe.limit && value - range.least > greatest - range.least))) {
      return Invalid(
          "MakeFakeLiteral: clearing index_known_zeroes breaks the limit or "
          "the alignment");
    }
  }
  if (recipe.is_sorted) {
    const uint64_t flip = type.is_signed() ? uint64_t{1} << 63 : 0;
    absl::c_sort(values, [&](uint64_t a, uint64_t b) {
      return (a ^ flip) < (b ^ flip);
    });
  }
  internal::ConvertElements(U64, type.type, values.data(), array.data(),
                            array.element_count());
  return absl::OkStatus();
}

// The fused step gives the same bits whether or not a compiler would fuse it.
template <typename Float>
Float DrawUsual(std::minstd_rand0& engine) {
  constexpr Float kLow = -0.1f;
  constexpr Float kHigh = 0.2f;
  return std::fma(std::uniform_real_distribution<Float>()(engine), kHigh - kLow,
                  kLow);
}

double DrawWithin(const ConstraintInterval& interval, const FloatFormat& format,
                  std::minstd_rand0& engine) {
  double low = interval.min;
  double high = interval.max;
  if (low == ConstraintInterval::kMin) low = high > -0.1 ? -0.1 : high - 0.3;
  if (high == ConstraintInterval::kMax) high = low < 0.2 ? 0.2 : low + 0.3;
  const double share = std::uniform_real_distribution<>()(engine);
  const double value = std::clamp(low * (1 - share) + high * share, low, high);
  // A value that would round to zero moves to the type's least.
  const double least =
      std::ldexp(1.0, format.min_exponent() - format.mantissa_bits);
  if (!interval.exclude_zero || std::abs(value) >= least) return value;
  return value < 0 || high <= 0 ? -least : least;
}

double DrawFloat(const ElementType& type, const Recipe& recipe) {
  const FloatFormat& format = type.format;
  double value = 0;
  if (recipe.generator) return recipe.generator(&recipe.engine);
  if (recipe.interval) {
    value = DrawWithin(*recipe.interval, format, recipe.engine);
  } else if (recipe.precision) {
    const int bits = static_cast<int>(std::min<int64_t>(*recipe.precision, 52));
    const uint64_t steps = DrawUpTo(uint64_t{2} << bits, recipe.engine);
    value = std::ldexp(static_cast<double>(steps), -bits) - 1;
  } else if (recipe.use_large_range) {
    // The top exponent is left out, since rounding could overflow from there.
    const int exponent = std::uniform_int_distribution<int>(
        format.min_exponent(), format.max_exponent() - 1)(recipe.engine);
    value = std::ldexp(std::uniform_real_distribution<>(1, 2)(recipe.engine),
                       exponent);
    if (DrawUpTo(1, recipe.engine) == 1) value = -value;
  } else if (type.bits == 64) {
    value = DrawUsual<double>(recipe.engine);
  } else {
    value = DrawUsual<float>(recipe.engine);
  }
  if (format.has_sign()) return value;
  return std::max(std::abs(value), std::ldexp(1.0, format.min_exponent()));
}

// Every finite value of a narrow float once, in random order, and then again.
void FillDistinctNarrowFloats(const ElementType& type, char* out, int64_t count,
                              const Recipe& recipe) {
  const FloatFormat& format = type.format;
  std::vector<uint64_t> patterns;
  for (uint64_t magnitude = 0; magnitude <= format.largest(); ++magnitude) {
    patterns.push_back(magnitude);
    if (magnitude != 0 && format.has_sign()) {
      patterns.push_back(format.sign_mask() | magnitude);
    }
  }
  absl::c_shuffle(patterns, recipe.engine);
  for (int64_t i = 0; i < count; ++i) {
    std::memcpy(out + i * type.bytes, &patterns[i % patterns.size()],
                type.bytes);
  }
}

// Writes `count` floats of the real `type` to `out`.
void FillFloats(const ElementType& type, char* out, int64_t count,
                const Recipe& recipe) {
  if (recipe.no_duplicates && type.bits <= 16 && !recipe.generator &&
      !recipe.interval) {
    return FillDistinctNarrowFloats(type, out, count, recipe);
  }
  // The usual range may run out of fresh values; the large one hardly does.
  Recipe wider = recipe;
  wider.use_large_range = true;
  constexpr int kAttempts = 64;
  std::unordered_set<double> seen;
  const auto is_new = [&](double value) {
    return seen.insert(type.bits == 32 ? static_cast<float>(value) : value)
        .second;
  };
  std::vector<double> values(count);
  for (double& value : values) {
    value = DrawFloat(type, recipe);
    for (int i = 0; recipe.no_duplicates && i < kAttempts && !is_new(value);
         ++i) {
      value = DrawFloat(type, i < kAttempts / 8 ? recipe : wider);
    }
  }
  internal::ConvertElements(F64, type.type, values.data(), out, count);
}

absl::Status Fill(const LiteralPiece& array, const Recipe& recipe) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  const int64_t count = array.element_count();
  if (type.is_float()) {
    FillFloats(type, array.data(), count, recipe);
  } else if (type.is_complex()) {
    // All the real parts are drawn first.
    const ElementType& part = ElementTypeOf(type.part_type());
    std::vector<char> parts(array.size_bytes());
    FillFloats(part, parts.data(), 2 * count, recipe);
    internal::CopyStrided({2, count}, part.bytes, {parts.data(), {count, 1}},
                          {array.data(), {1, 2}});
  } else if (type.is_pred()) {
    return FillIntegers(array, {recipe.engine, {}, false, false, false, {}});
  } else {
    return FillIntegers(array, recipe);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Literal> MakeFakeLiteral(
    const Shape& shape, std::minstd_rand0* engine,
    std::optional<std::pair<int64_t, int64_t>> limit, bool is_sorted,
    bool no_duplicates, bool use_large_range,
    std::optional<int64_t> max_bits_of_precision,
    std::optional<int64_t> index_alignment,
    std::optional<uint64_t> index_known_zeroes,
    const std::function<double(std::minstd_rand0*)>& float_generator,
    std::optional<ConstraintInterval> interval) {
  if (index_alignment.value_or(1) < 1 || (interval && interval->IsEmpty())) {
    return Invalid(
        "MakeFakeLiteral: the alignment must be positive, and the interval not "
        "empty");
  }
  if (interval && interval->min == ConstraintInterval::kMin &&
      interval->max == ConstraintInterval::kMax && !interval->exclude_zero) {
    interval.reset();
  }
  if (max_bits_of_precision &&
      (*max_bits_of_precision < 0 || no_duplicates || use_large_range)) {
    return Invalid(
        "MakeFakeLiteral: max_bits_of_precision must not be negative, "
        "nor come with no_duplicates or use_large_range");
  }
  TF_ASSIGN_OR_RETURN(Literal literal, Literal::Make(shape));
  absl::Status status;
  internal::LiteralAccess::Root(literal).ForEachArray(
      [&](const LiteralPiece& array) {
        if (engine == nullptr) return internal::ZeroCells(array);
        status.Update(
            Fill(array,
                 {*engine, limit, is_sorted, no_duplicates, use_large_range,
                  max_bits_of_precision, index_alignment.value_or(1),
                  index_known_zeroes.value_or(0), float_generator, interval}));
      });
  TF_RETURN_IF_ERROR(status);
  return literal;
}

absl::StatusOr<Literal> MakeFakeLiteral(const Shape& shape, bool pseudo_random,
                                        bool use_large_range) {
  std::minstd_rand0 engine;
  return MakeFakeLiteral(shape, pseudo_random ? &engine : nullptr,
                         /*limit=*/std::nullopt, /*is_sorted=*/false,
                         /*no_duplicates=*/false, use_large_range,
                         /*max_bits_of_precision=*/std::nullopt);
}

}  // namespace xla
