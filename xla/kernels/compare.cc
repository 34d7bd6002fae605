#include "xla/kernels/compare.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "absl/numeric/bits.h"
#include "xla/base/logging.h"
#include "xla/kernels/inner_loops.h"
#include "xla/kernels/search.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

int64_t FindDifferentByte(const char* a, const char* b, int64_t size) {
  // memcmp is as fast as memory, but does not say where it stopped.
  constexpr int64_t kStretch = 2048;
  int64_t i = 0;
  while (i < size &&
         std::memcmp(a + i, b + i, std::min(kStretch, size - i)) == 0) {
    i += kStretch;
  }
  for (; i + 8 <= size; i += 8) {
    const uint64_t difference =
        LoadUnaligned<uint64_t>(a + i) ^ LoadUnaligned<uint64_t>(b + i);
    if (difference != 0) return i + absl::countr_zero(difference) / 8;
  }
  while (i < size && a[i] == b[i]) ++i;
  return std::min(i, size);
}

// Shrinks the bounds by more than the kernel's own arithmetic can err, and by
// one step of `type`, in case the caller rounds the distance to that. A bound
// that is negative or NaN lets nothing through.
NearBounds Tightened(const NearBounds& bounds, const ElementType& type) {
  const bool in_f32 = type.is_float() && type.bits <= 32;
  const double step =
      type.is_float() ? 1 / static_cast<double>(type.format.mantissa_mask() + 1)
                      : 0;
  const double factor = (1 - (in_f32 ? 0x1p-20 : 0x1p-48)) / (1 + step);
  const double largest = in_f32 ? std::numeric_limits<float>::max()
                                : std::numeric_limits<double>::max();
  const auto tighten = [&](double bound) {
    return bound > 0 ? std::min(bound * factor, largest) : 0;
  };
  const bool has_sum = bounds.atol >= 0 && bounds.rtol >= 0;
  return {tighten(bounds.abs), tighten(bounds.rel),
          has_sum ? tighten(bounds.atol) : 0,
          has_sum ? tighten(bounds.rtol) : 0};
}

// Takes two different words of an integer type.
bool IntegersAreNear(const ElementType& type, uint64_t expected,
                     uint64_t actual, const NearBounds& bounds) {
  // Flipping the sign bit adds the same offset to both, and makes them
  // unsigned.
  const uint64_t zero = 0 - static_cast<uint64_t>(type.min_integer());
  const uint64_t e = (expected & type.value_mask()) ^ zero;
  const uint64_t a = (actual & type.value_mask()) ^ zero;
  const auto distance = static_cast<double>(std::max(e, a) - std::min(e, a));
  const auto size = static_cast<double>(std::max(e, zero) - std::min(e, zero));
  return distance < std::max({bounds.abs, bounds.rel * size,
                              bounds.atol + bounds.rtol * size});
}

template <typename Word>
int64_t FindDistantInteger(const ElementType& type, const char* expected,
                           const char* actual, int64_t count,
                           const NearBounds& bounds) {
  constexpr int64_t kBytes = sizeof(Word);
  // One difference tends to be followed by more.
  constexpr int64_t kOneByOne = 64;
  for (int64_t i = 0; i < count;) {
    i += FindDifferentByte(expected + i * kBytes, actual + i * kBytes,
                           (count - i) * kBytes) /
         kBytes;
    for (const int64_t end = std::min(i + kOneByOne, count); i < end; ++i) {
      const auto e = LoadUnaligned<Word>(expected, i);
      const auto a = LoadUnaligned<Word>(actual, i);
      if (e != a && (type.is_pred() || !IntegersAreNear(type, e, a, bounds))) {
        return i;
      }
    }
  }
  return count;
}

}  // namespace

int64_t FindFirstBitDifference(const void* a, const void* b, int64_t count,
                               int64_t element_bytes) {
  return FindFirst(count * element_bytes, 1,
                   [&](int64_t begin, int64_t size) {
                     return FindDifferentByte(
                         static_cast<const char*>(a) + begin,
                         static_cast<const char*>(b) + begin, size);
                   }) /
         element_bytes;
}

int64_t FindFirstNotSurelyNear(PrimitiveType type, const void* expected,
                               const void* actual, int64_t count,
                               const NearBounds& bounds) {
  const ElementType& row = ElementTypeOf(type);
  CHECK(row.is_array()) << "FindFirstNotSurelyNear got the type " << row.name;
  if (row.is_complex()) {
    return FindFirstNotSurelyNear(row.part_type(), expected, actual, 2 * count,
                                  bounds) /
           2;
  }
  const NearBounds tight = Tightened(bounds, row);
  return FindFirst(count, row.bytes, [&](int64_t begin, int64_t size) {
    const char* e = static_cast<const char*>(expected) + begin * row.bytes;
    const char* a = static_cast<const char*>(actual) + begin * row.bytes;
    if (row.is_float()) {
      return ActiveLoops().find_distant(row.format, e, a, size, tight);
    }
    return VisitUnsignedOfSize(row.bytes, [&](auto word) {
      return FindDistantInteger<decltype(word)>(row, e, a, size, tight);
    });
  });
}

}  // namespace xla::internal
