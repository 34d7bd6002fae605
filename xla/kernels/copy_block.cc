#include "xla/kernels/copy_block.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "xla/base/buffer.h"
#include "xla/kernels/inner_loops.h"

namespace xla::internal {
namespace {

constexpr int64_t kCacheLine = 64;

// A loop shorter than this is mostly overhead.
constexpr int64_t kShortLoop = 8;

// Copies units of exactly kBytes. The compiler vectorises the special cases.
template <int kBytes>
void CopyExactUnits(CopyAxis axis, int64_t /*unit_bytes*/,
                    const char* __restrict from, char* __restrict to) {
  const auto copy = [&](int64_t from_stride, int64_t to_stride) {
    for (int64_t i = 0; i < axis.extent; ++i) {
      std::memcpy(to + i * to_stride, from + i * from_stride, kBytes);
    }
  };
  if (axis.to == kBytes && axis.from == 0) return copy(0, kBytes);
  if (axis.to == kBytes && axis.from == -kBytes) return copy(-kBytes, kBytes);
  copy(axis.from, axis.to);
}

// Copies units of kBytes to twice that, as two pieces that may overlap.
template <int kBytes>
void CopyShortUnits(CopyAxis axis, int64_t unit_bytes, const char* from,
                    char* to) {
  const int64_t last = unit_bytes - kBytes;
  for (int64_t i = 0; i < axis.extent; ++i) {
    std::memcpy(to + i * axis.to, from + i * axis.from, kBytes);
    std::memcpy(to + i * axis.to + last, from + i * axis.from + last, kBytes);
  }
}

void CopyLongUnits(CopyAxis axis, int64_t unit_bytes, const char* from,
                   char* to) {
  const auto copy = ActiveLoops().copy;
  for (int64_t i = 0; i < axis.extent; ++i) {
    copy(from + i * axis.from, to + i * axis.to, unit_bytes);
  }
}

auto UnitLoopFor(int64_t unit_bytes) {
  if (unit_bytes == 1) return CopyExactUnits<1>;
  if (unit_bytes == 2) return CopyExactUnits<2>;
  if (unit_bytes == 3) return CopyShortUnits<2>;
  if (unit_bytes == 4) return CopyExactUnits<4>;
  if (unit_bytes < 8) return CopyShortUnits<4>;
  if (unit_bytes == 8) return CopyExactUnits<8>;
  if (unit_bytes < 16) return CopyShortUnits<8>;
  if (unit_bytes == 16) return CopyExactUnits<16>;
  if (unit_bytes <= 32) return CopyShortUnits<16>;
  if (unit_bytes <= 64) return CopyShortUnits<32>;
  return CopyLongUnits;
}

void CopyUnitByUnit(CopyBlockShape shape, const char* from, char* to) {
  auto& [inner, middle, outer] = shape.axes;
  if (inner.extent < kShortLoop && shape.unit_bytes < kCacheLine) {
    CopyAxis& longest = middle.extent >= outer.extent ? middle : outer;
    if (longest.extent > inner.extent) std::swap(inner, longest);
  }
  const auto loop = UnitLoopFor(shape.unit_bytes);
  for (int64_t i = 0; i < outer.extent; ++i) {
    for (int64_t j = 0; j < middle.extent; ++j) {
      loop(inner, shape.unit_bytes, from + i * outer.from + j * middle.from,
           to + i * outer.to + j * middle.to);
    }
  }
}

// Rows that lie far apart, by a power of two above all, compete for the same
// few cache sets. So the block is transposed into a compact buffer, from which
// each row is then written in one go. Streaming it spares reading the lines
// that it replaces.
void TransposeThroughBuffer(int64_t unit_bytes, const Transposition& block,
                            bool stream) {
  const int64_t row_bytes = block.rows * unit_bytes;
  Transposition staged = block;
  staged.to_row_bytes =
      ((row_bytes + kCacheLine - 1) & -kCacheLine) | kCacheLine;
  // A large buffer would overflow a small stack, and repays an allocation.
  alignas(kCacheLine) std::array<char, 16 << 10> on_stack;
  const int64_t bytes = block.columns * staged.to_row_bytes;
  Buffer on_heap;
  if (bytes > static_cast<int64_t>(on_stack.size())) {
    absl::StatusOr<Buffer> allocated = AllocateBuffer(bytes);
    if (!allocated.ok()) return ActiveLoops().transpose(unit_bytes, block);
    on_heap = *std::move(allocated);
  }
  staged.to = on_heap ? on_heap.get() : on_stack.data();
  ActiveLoops().transpose(unit_bytes, staged);
  if (stream) {
    return ActiveLoops().stream_rows(staged.to, staged.to_row_bytes, block.to,
                                     block.to_row_bytes, block.columns,
                                     row_bytes);
  }
  CopyLongUnits({block.columns, staged.to_row_bytes, block.to_row_bytes},
                row_bytes, staged.to, block.to);
}

bool IsVectorTransposition(const CopyBlockShape& shape) {
  const auto& [inner, middle, outer] = shape.axes;
  const int64_t unit = shape.unit_bytes;
  return unit <= 16 && (unit & (unit - 1)) == 0 && inner.to == unit &&
         middle.from == unit && inner.from != 0 &&
         inner.extent * middle.extent >= kShortLoop * kShortLoop;
}

}  // namespace

void CopyBlock(const CopyBlockShape& shape, const char* from, char* to) {
  if (!IsVectorTransposition(shape)) return CopyUnitByUnit(shape, from, to);
  const auto& [inner, middle, outer] = shape.axes;
  // From four lines on, padding a row adds at most half to it.
  const bool buffered = inner.extent * shape.unit_bytes >= 4 * kCacheLine &&
                        middle.extent > kShortLoop;
  for (int64_t i = 0; i < outer.extent; ++i) {
    const Transposition block = {from + i * outer.from, inner.from,
                                 to + i * outer.to,     middle.to,
                                 inner.extent,          middle.extent};
    if (buffered) {
      TransposeThroughBuffer(shape.unit_bytes, block, shape.streamed);
    } else {
      ActiveLoops().transpose(shape.unit_bytes, block);
    }
  }
}

}  // namespace xla::internal
