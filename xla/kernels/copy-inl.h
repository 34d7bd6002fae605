// The vector loops that move bytes. vector_loops.cc includes this file once for
// each instruction set, so it has no guard.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hwy/cache_control.h"
#include "hwy/highway.h"
#include "xla/kernels/inner_loops.h"

HWY_BEFORE_NAMESPACE();
namespace xla::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Elements are moved as bytes, which need no alignment and may alias anything.
template <typename D>
HWY_INLINE hn::Vec<D> LoadBytes(D d, const void* from) {
  const hn::Repartition<uint8_t, D> bytes;
  return hn::BitCast(d, hn::LoadU(bytes, static_cast<const uint8_t*>(from)));
}

template <typename D>
HWY_INLINE void StoreBytes(hn::Vec<D> vector, D /*d*/, void* to) {
  const hn::Repartition<uint8_t, D> bytes;
  hn::StoreU(hn::BitCast(bytes, vector), bytes, static_cast<uint8_t*>(to));
}

constexpr int64_t kCacheLine = 64;

// From this size on, memcpy uses a string instruction.
constexpr int64_t kLongCopy = 4 << 10;

// That instruction need not read the lines that it overwrites, but on some
// processors it is several times slower if the two sides are aligned
// differently.
inline void Copy(const char* from, char* to, int64_t size) {
  const hn::ScalableTag<uint8_t> d;
  constexpr auto kStep = static_cast<int64_t>(hn::MaxLanes(decltype(d)()));
  const bool aligned_alike =
      (reinterpret_cast<uintptr_t>(from) - reinterpret_cast<uintptr_t>(to)) %
          kCacheLine ==
      0;
  if (size < kStep || (size >= kLongCopy && aligned_alike)) {
    return kPlainLoops.copy(from, to, size);
  }
  StoreBytes(LoadBytes(d, from), d, to);
  auto i = static_cast<int64_t>(-reinterpret_cast<uintptr_t>(to) % kStep);
#pragma GCC unroll 4
  for (; i + kStep <= size; i += kStep) {
    StoreBytes(LoadBytes(d, from + i), d, to + i);
  }
  StoreBytes(LoadBytes(d, from + size - kStep), d, to + size - kStep);
}

// Only whole cache lines are streamed; the two ends of a row share theirs.
inline void StreamRows(const char* from, int64_t from_row_bytes, char* to,
                       int64_t to_row_bytes, int64_t rows, int64_t size) {
  const hn::ScalableTag<uint32_t> d;
  constexpr int64_t kStep = 4 * hn::MaxLanes(decltype(d)());
  for (int64_t row = 0; row < rows; ++row) {
    const char* in = from + row * from_row_bytes;
    char* out = to + row * to_row_bytes;
    const int64_t begin =
        std::min<int64_t>(size, -reinterpret_cast<uintptr_t>(out) % kCacheLine);
    const int64_t end = size - (size - begin) % kCacheLine;
    if (begin > 0) Copy(in, out, begin);
    for (int64_t i = begin; i < end; i += kStep) {
      hn::Stream(LoadBytes(d, in + i), d, reinterpret_cast<uint32_t*>(out + i));
    }
    if (end < size) Copy(in + end, out + end, size - end);
  }
  hwy::FlushStream();
}

// Interleaving works within 16-byte blocks of a vector. A tile is one square of
// that width or, if a vector has room, two, one above the other.
constexpr int64_t kTileSquares = HWY_MAX_BYTES >= 32 ? 2 : 1;
template <typename T>
constexpr int64_t kTileColumns = 16 / sizeof(T);
template <typename T>
constexpr int64_t kTileRows = kTileSquares* kTileColumns<T>;

template <typename T>
HWY_INLINE void TransposeTile(const char* from, int64_t from_row_bytes,
                              char* to, int64_t to_row_bytes) {
  constexpr int kSide = kTileColumns<T>;
  const hn::FixedTag<T, kTileRows<T>> d;
  const hn::FixedTag<T, kSide> block;
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array drops vector attributes.
  hn::Vec<decltype(d)> rows[kSide];
  hn::Vec<decltype(d)> mixed[kSide];
  // NOLINTEND(modernize-avoid-c-arrays)
#pragma GCC unroll 16
  for (int i = 0; i < kSide; ++i) {
    const auto first = LoadBytes(block, from + i * from_row_bytes);
    if constexpr (kTileSquares == 1) {
      rows[i] = first;
    } else {
      rows[i] = hn::Combine(
          d, LoadBytes(block, from + (i + kSide) * from_row_bytes), first);
    }
  }
  // Each perfect shuffle moves one bit of the row number into the column
  // number.
#pragma GCC unroll 4
  for (int stage = 1; stage < kSide; stage *= 2) {
#pragma GCC unroll 8
    for (int i = 0; i < kSide / 2; ++i) {
      mixed[2 * i] = hn::InterleaveLower(d, rows[i], rows[i + kSide / 2]);
      mixed[2 * i + 1] = hn::InterleaveUpper(d, rows[i], rows[i + kSide / 2]);
    }
#pragma GCC unroll 16
    for (int i = 0; i < kSide; ++i) rows[i] = mixed[i];
  }
#pragma GCC unroll 16
  for (int i = 0; i < kSide; ++i) StoreBytes(rows[i], d, to + i * to_row_bytes);
}

// The processor does not foresee short runs from many rows. Four tiles share
// their cache lines, so each fetches a quarter of those that lie below.
template <typename T>
HWY_INLINE void PrefetchShareOfNextTiles(const Transposition& block,
                                         int64_t row, int64_t column) {
  constexpr int64_t kShare = kTileRows<T> / 4;
  const int64_t byte = column * static_cast<int64_t>(sizeof(T));
  const char* first = block.from + byte / kCacheLine * kCacheLine +
                      (row + byte / 16 % 4 * kShare) * block.from_row_bytes;
#pragma GCC unroll 8
  for (int64_t i = 0; i < kShare; ++i) {
    __builtin_prefetch(first + i * block.from_row_bytes, 0, 2);
  }
}

// At an edge the last tile moves back, and overlaps the one before it.
template <typename T>
void TransposeInTiles(const Transposition block) {
  constexpr int64_t kBytes = sizeof(T);
  for (int64_t r = 0; r < block.rows; r += kTileRows<T>) {
    const int64_t row = std::min(r, block.rows - kTileRows<T>);
    for (int64_t c = 0; c < block.columns; c += kTileColumns<T>) {
      const int64_t column = std::min(c, block.columns - kTileColumns<T>);
      if (r + 2 * kTileRows<T> <= block.rows) {
        PrefetchShareOfNextTiles<T>(block, r + kTileRows<T>, c);
      }
      TransposeTile<T>(
          block.from + row * block.from_row_bytes + column * kBytes,
          block.from_row_bytes,
          block.to + column * block.to_row_bytes + row * kBytes,
          block.to_row_bytes);
    }
  }
}

// Splits rows of 2 to 4 elements, such as pixels, into planes.
template <typename T, int kColumns>
void Deinterleave(const Transposition block) {
  const hn::FixedTag<T, kTileRows<T>> d;
  for (int64_t r = 0; r < block.rows; r += kTileRows<T>) {
    const int64_t row = std::min(r, block.rows - kTileRows<T>);
    const T* from = reinterpret_cast<const T*>(block.from) + row * kColumns;
    hn::Vec<decltype(d)> planes[4];  // NOLINT(modernize-avoid-c-arrays)
    if constexpr (kColumns == 2) {
      hn::LoadInterleaved2(d, from, planes[0], planes[1]);
    } else if constexpr (kColumns == 3) {
      hn::LoadInterleaved3(d, from, planes[0], planes[1], planes[2]);
    } else {
      hn::LoadInterleaved4(d, from, planes[0], planes[1], planes[2], planes[3]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < kColumns; ++i) {
      StoreBytes(planes[i], d,
                 block.to + i * block.to_row_bytes + row * sizeof(T));
    }
  }
}

// The reverse of Deinterleave.
template <typename T, int kRows>
void Interleave(const Transposition block) {
  const hn::FixedTag<T, kTileRows<T>> d;
  for (int64_t c = 0; c < block.columns; c += kTileRows<T>) {
    const int64_t column = std::min(c, block.columns - kTileRows<T>);
    hn::Vec<decltype(d)> planes[4];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 4
    for (int i = 0; i < kRows; ++i) {
      planes[i] = LoadBytes(
          d, block.from + i * block.from_row_bytes + column * sizeof(T));
    }
    T* to = reinterpret_cast<T*>(block.to) + column * kRows;
    if constexpr (kRows == 2) {
      hn::StoreInterleaved2(planes[0], planes[1], d, to);
    } else if constexpr (kRows == 3) {
      hn::StoreInterleaved3(planes[0], planes[1], planes[2], d, to);
    } else {
      hn::StoreInterleaved4(planes[0], planes[1], planes[2], planes[3], d, to);
    }
  }
}

template <typename T>
void TransposeElements(const Transposition& block) {
  constexpr int64_t kBytes = sizeof(T);
  if (block.rows >= kTileRows<T>) {
    if (block.columns >= kTileColumns<T>) return TransposeInTiles<T>(block);
    if (block.from_row_bytes == block.columns * kBytes) {
      if (block.columns == 2) return Deinterleave<T, 2>(block);
      if (block.columns == 3) return Deinterleave<T, 3>(block);
      if (block.columns == 4) return Deinterleave<T, 4>(block);
    }
  } else if (block.columns >= kTileRows<T> &&
             block.to_row_bytes == block.rows * kBytes) {
    if (block.rows == 2) return Interleave<T, 2>(block);
    if (block.rows == 3) return Interleave<T, 3>(block);
    if (block.rows == 4) return Interleave<T, 4>(block);
  }
  kPlainLoops.transpose(kBytes, block);
}

// An element of 16 bytes needs no shuffling. Four rows fill a line of `to`.
inline void TransposeWideElements(const Transposition block) {
  constexpr int64_t kBytes = 16;
  constexpr int64_t kRows = kCacheLine / kBytes;
  if (block.rows < kRows) return kPlainLoops.transpose(kBytes, block);
  for (int64_t r = 0; r < block.rows; r += kRows) {
    const int64_t row = std::min(r, block.rows - kRows);
    for (int64_t column = 0; column < block.columns; ++column) {
      const char* from =
          block.from + row * block.from_row_bytes + column * kBytes;
      char* to = block.to + column * block.to_row_bytes + row * kBytes;
      if (const int64_t ahead = 2 * kRows + column % kRows;
          row + ahead < block.rows) {
        __builtin_prefetch(from + ahead * block.from_row_bytes, 0, 2);
      }
      for (int64_t i = 0; i < kRows; ++i) {
        std::memcpy(to + i * kBytes, from + i * block.from_row_bytes, kBytes);
      }
    }
  }
}

inline void Transpose(int64_t element_bytes, const Transposition& block) {
  if (element_bytes == 1) return TransposeElements<uint8_t>(block);
  if (element_bytes == 2) return TransposeElements<uint16_t>(block);
  if (element_bytes == 4) return TransposeElements<uint32_t>(block);
  if (element_bytes == 8) return TransposeElements<uint64_t>(block);
  TransposeWideElements(block);
}

}  // namespace
}  // namespace xla::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
