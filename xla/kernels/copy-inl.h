// The vector loops that move bytes. vector_loops.cc includes this file once for
// each instruction set, so it has no guard.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "hwy/highway.h"
#include "xla/kernels/inner_loops.h"

HWY_BEFORE_NAMESPACE();
namespace xla::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Elements are moved as bytes, which need no alignment and may alias anything.
template <typename D>
HWY_INLINE hn::Vec<D> LoadBytes(D d, const char* from) {
  const hn::Repartition<uint8_t, D> bytes;
  return hn::BitCast(d,
                     hn::LoadU(bytes, reinterpret_cast<const uint8_t*>(from)));
}

template <typename D>
HWY_INLINE void StoreBytes(hn::Vec<D> vector, D /*d*/, char* to) {
  const hn::Repartition<uint8_t, D> bytes;
  hn::StoreU(hn::BitCast(bytes, vector), bytes, reinterpret_cast<uint8_t*>(to));
}

// memcpy hands rows of a few kilobytes to a string instruction, which on some
// processors is several times slower if the two sides are aligned differently.
inline void Copy(const char* from, char* to, int64_t size) {
  const hn::ScalableTag<uint8_t> d;
  constexpr auto kStep = static_cast<int64_t>(hn::MaxLanes(decltype(d)()));
  if (size < kStep) return kPlainLoops.copy(from, to, size);
  StoreBytes(LoadBytes(d, from), d, to);
  auto i = static_cast<int64_t>(-reinterpret_cast<uintptr_t>(to) % kStep);
#pragma GCC unroll 4
  for (; i + kStep <= size; i += kStep) {
    StoreBytes(LoadBytes(d, from + i), d, to + i);
  }
  StoreBytes(LoadBytes(d, from + size - kStep), d, to + size - kStep);
}

// Interleaving works within 16-byte halves of a vector, so a tile is two
// squares of that width, one above the other.
template <typename T>
constexpr int64_t kTileColumns = 16 / sizeof(T);
template <typename T>
constexpr int64_t kTileRows = 2 * kTileColumns<T>;

template <typename T>
HWY_INLINE void TransposeTile(const char* from, int64_t from_row_bytes,
                              char* to, int64_t to_row_bytes) {
  constexpr int kSide = kTileColumns<T>;
  const hn::FixedTag<T, kTileRows<T>> d;
  const hn::Half<decltype(d)> half;
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array drops vector attributes.
  hn::Vec<decltype(d)> rows[kSide];
  hn::Vec<decltype(d)> mixed[kSide];
  // NOLINTEND(modernize-avoid-c-arrays)
#pragma GCC unroll 16
  for (int i = 0; i < kSide; ++i) {
    rows[i] =
        hn::Combine(d, LoadBytes(half, from + (i + kSide) * from_row_bytes),
                    LoadBytes(half, from + i * from_row_bytes));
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

// At an edge the last tile moves back, and overlaps the one before it.
template <typename T>
void TransposeInTiles(const Transposition block) {
  constexpr int64_t kBytes = sizeof(T);
  for (int64_t r = 0; r < block.rows; r += kTileRows<T>) {
    const int64_t row = std::min(r, block.rows - kTileRows<T>);
    for (int64_t c = 0; c < block.columns; c += kTileColumns<T>) {
      const int64_t column = std::min(c, block.columns - kTileColumns<T>);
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

inline void Transpose(int64_t element_bytes, const Transposition& block) {
  if (element_bytes == 1) return TransposeElements<uint8_t>(block);
  if (element_bytes == 2) return TransposeElements<uint16_t>(block);
  if (element_bytes == 4) return TransposeElements<uint32_t>(block);
  TransposeElements<uint64_t>(block);
}

}  // namespace
}  // namespace xla::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
