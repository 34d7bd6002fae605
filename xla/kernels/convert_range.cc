// FindFirstUnrepresentable: which values survive a conversion.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "xla/base/logging.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/search.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

// A closed interval.
struct Range {
  double low;
  double high;
};

// The numbers whose whole part is a value of `type`.
Range IntegerRange(const ElementType& type) {
  const auto min = static_cast<double>(type.min_integer());
  const auto max = static_cast<double>(type.max_integer());
  // For s64, min - 1 is rounded back to min.
  return {std::min(min, std::nextafter(min - 1, 0.0)),
          std::nextafter(max + 1, 0.0)};
}

// The numbers that round to a finite value of `format`.
Range FloatRange(const FloatFormat& format) {
  using Limits = std::numeric_limits<double>;
  if (format.bits() == 64) return {Limits::lowest(), Limits::max()};
  const uint64_t steps =
      format.mantissa_mask() + 1 + (format.largest() & format.mantissa_mask());
  const double tie = std::ldexp(static_cast<double>(steps) + 0.5,
                                format.max_exponent() - format.mantissa_bits);
  const double high = steps % 2 == 0 ? tie : std::nextafter(tie, 0.0);
  return {format.has_sign() ? -high : Limits::denorm_min(), high};
}

// Widens the elements to `Wide`, the C++ type of `wide`, and tests each.
template <typename Wide, typename Predicate>
int64_t FindFirstMisfit(const ElementType& from, PrimitiveType wide,
                        const void* in, int64_t count, Predicate fits) {
  return FindFirst(count, from.bytes, [&](int64_t begin, int64_t size) {
    std::array<Wide, 512> block;
    for (int64_t done = 0; done < size; done += block.size()) {
      const int64_t length = std::min<int64_t>(block.size(), size - done);
      ConvertElements(
          from.type, wide,
          static_cast<const char*>(in) + (begin + done) * from.bytes,
          block.data(), length);
      for (int64_t i = 0; i < length; ++i) {
        if (!fits(block[i])) return done + i;
      }
    }
    return size;
  });
}

int64_t FindBetweenIntegers(const ElementType& from, const ElementType& to,
                            const void* in, int64_t count) {
  // Offset by the least value, the range is one unsigned comparison.
  const auto low =
      static_cast<uint64_t>(std::max(from.min_integer(), to.min_integer()));
  const uint64_t span = std::min(from.max_integer(), to.max_integer()) - low;
  return FindFirstMisfit<uint64_t>(from, U64, in, count, [=](uint64_t value) {
    return value - low <= span;
  });
}

}  // namespace

int64_t FindFirstUnrepresentable(PrimitiveType from, PrimitiveType to,
                                 const void* in, int64_t count) {
  const ElementType& source = ElementTypeOf(from);
  const ElementType& target = ElementTypeOf(ElementTypeOf(to).part_type());
  CHECK(CanConvert(from, to))
      << "FindFirstUnrepresentable cannot turn " << source.name << " into "
      << ElementTypeOf(to).name;
  if (from == to) return count;
  if (source.is_complex()) {
    return FindFirstUnrepresentable(source.part_type(), target.type, in,
                                    2 * count) /
           2;
  }
  if (!source.is_float() && !target.is_float()) {
    return FindBetweenIntegers(source, target, in, count);
  }
  if (target.is_pred()) {
    return FindFirstMisfit<double>(source, F64, in, count, [](double value) {
      return value == 0 || value == 1;
    });
  }
  // No float's range ends among the integers that a double has to round.
  const FloatFormat& format = target.format;
  const Range range =
      target.is_float() ? FloatRange(format) : IntegerRange(target);
  return FindFirstMisfit<double>(source, F64, in, count, [&](double value) {
    if (value >= range.low && value <= range.high) return true;
    return std::isnan(value) ? format.has_nan()
                             : std::isinf(value) && format.has_infinity();
  });
}

}  // namespace xla::internal
