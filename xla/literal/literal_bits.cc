#include "xla/literal/literal_bits.h"

#include <algorithm>
#include <atomic>

#include "xla/base/parallel.h"
#include "xla/kernels/compare.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

bool AllRunsMatch(const ArrayView& a, const ArrayView& b, MismatchFinder find) {
  const int64_t block = RunReader(a).block_size();
  std::atomic<bool> match{true};
  ParallelFor(a.count(), block, [&](int64_t begin, int64_t end) {
    RunReader reader_a(a);
    RunReader reader_b(b);
    for (; begin < end && match; begin += block) {
      const int64_t count = std::min(block, end - begin);
      if (find(reader_a.Read(begin, count), reader_b.Read(begin, count),
               count) != count) {
        match = false;
      }
    }
  });
  return match;
}

}  // namespace

bool HasUnusedBits(PrimitiveType type) {
  return type != PRED && ElementTypeOf(type).bits < 8;
}

void TidyElements(PrimitiveType type, char* elements, int64_t count) {
  if (type == PRED) {
    // Eight at a time: a byte's low bits carry into its top bit if any is set.
    constexpr uint64_t kOnes = 0x0101010101010101;
    constexpr uint64_t kLowBits = 0x7f * kOnes;
    int64_t i = 0;
    for (; i + 8 <= count; i += 8) {
      const auto word = LoadUnaligned<uint64_t>(elements + i);
      StoreUnaligned((((word & kLowBits) + kLowBits) | word) >> 7 & kOnes,
                     elements + i);
    }
    for (; i < count; ++i) elements[i] = elements[i] != 0 ? 1 : 0;
  } else if (HasUnusedBits(type)) {
    const auto mask = static_cast<char>(ElementTypeOf(type).value_mask());
    for (int64_t i = 0; i < count; ++i) elements[i] &= mask;
  }
}

int64_t FindFirstUnequal(PrimitiveType type, const char* a, const char* b,
                         int64_t count) {
  const ElementType& row = ElementTypeOf(type);
  int64_t i = FindFirstBitDifference(a, b, count, row.bytes);
  if (type == PRED) {
    while (i < count && (a[i] != 0) == (b[i] != 0)) ++i;
  } else if (HasUnusedBits(type)) {
    const auto mask = static_cast<char>(row.value_mask());
    while (i < count && ((a[i] ^ b[i]) & mask) == 0) ++i;
  }
  return i;
}

bool AllMatch(const LiteralPiece& a, const LiteralPiece& b,
              MismatchFinder find) {
  if (a.shape().is_static() && b.shape().is_static() &&
      a.shape().layout().minor_to_major() ==
          b.shape().layout().minor_to_major()) {
    const int64_t count = a.element_count();
    return find(a.data(), b.data(), count) == count;
  }
  // Go in the order of one side, so that only the other needs gathering.
  const ArrayView view = ViewOf(a);
  const DimensionVector order = view.MemoryOrder();
  return AllRunsMatch(view.Transpose(order), ViewOf(b).Transpose(order), find);
}

bool SameBits(const LiteralPiece& a, const LiteralPiece& b) {
  const PrimitiveType type = a.shape().element_type();
  return AllMatch(a, b, [type](const char* x, const char* y, int64_t count) {
    return FindFirstUnequal(type, x, y, count);
  });
}

}  // namespace xla::internal
