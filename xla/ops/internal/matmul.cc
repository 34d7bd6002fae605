// A task computes one tile of the result. For each stretch of the depth it
// packs both sides into panels of the sum's type, in the order in which the
// innermost loop reads them. That loop keeps a few rows of sums in registers.

#include "xla/ops/internal/matmul.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "xla/base/buffer.h"
#include "xla/base/checked_math.h"
#include "xla/base/parallel.h"
#include "xla/kernels/convert.h"
#include "xla/ops/internal/loops.h"

namespace xla::ops::internal {
namespace {

using ::xla::internal::ConvertElements;
using ::xla::internal::DivideRoundingUp;
using ::xla::internal::ElementTypeOf;

constexpr int64_t kDepth = 256;
constexpr int64_t kTileRows = 132;
constexpr int64_t kTileColumns = 256;
constexpr int kPanelRows = 6;
// A row of a panel of columns: two vectors.
constexpr int64_t kPanelBytes = 64;

template <typename T>
struct VectorOf {
  typedef T Type __attribute__((vector_size(kPanelBytes / 2)));
};

template <typename Part>
struct VectorOf<ComplexOf<Part>> {
  struct Type {
    Type operator*(ComplexOf<Part> factor) const {
      Type result = *this;
      for (ComplexOf<Part>& lane : result.lanes) lane = lane * factor;
      return result;
    }
    Type operator+(Type other) const {
      for (size_t i = 0; i < lanes.size(); ++i) {
        other.lanes[i] = lanes[i] + other.lanes[i];
      }
      return other;
    }
    std::array<ComplexOf<Part>, kPanelBytes / 4 / sizeof(Part)> lanes;
  };
};

// Packed panels, and the sums of their tile. All sizes are whole panels.
struct Tile {
  const char* rows;
  const char* columns;
  char* sums;
  int64_t row_count;
  int64_t column_count;
  int64_t depth;
};

template <typename T, int kRows>
inline void MultiplyPanels(const T* rows, const char* columns, int64_t depth,
                           T* out, int64_t out_stride) {
  using Vector = typename VectorOf<T>::Type;
  Vector sums[kRows][2] = {};
  for (int64_t k = 0; k < depth; ++k) {
    Vector left, right;
    std::memcpy(&left, columns + k * kPanelBytes, sizeof(Vector));
    std::memcpy(&right, columns + k * kPanelBytes + sizeof(Vector),
                sizeof(Vector));
#pragma GCC unroll 6
    for (int r = 0; r < kRows; ++r) {
      sums[r][0] = sums[r][0] + left * rows[k * kRows + r];
      sums[r][1] = sums[r][1] + right * rows[k * kRows + r];
    }
  }
#pragma GCC unroll 12
  for (int i = 0; i < 2 * kRows; ++i) {
    T* const to = out + i / 2 * out_stride + i % 2 * sizeof(Vector) / sizeof(T);
    Vector total;
    std::memcpy(&total, to, sizeof(Vector));
    total = total + sums[i / 2][i % 2];
    std::memcpy(to, &total, sizeof(Vector));
  }
}

template <typename T, int kRows>
void MultiplyTile(const Tile& tile) {
  xla::internal::Vectorized([&] {
    const auto* rows = reinterpret_cast<const T*>(tile.rows);
    auto* sums = reinterpret_cast<T*>(tile.sums);
    for (int64_t j = 0; j < tile.column_count; j += kPanelBytes / sizeof(T)) {
      for (int64_t i = 0; i < tile.row_count; i += kRows) {
        MultiplyPanels<T, kRows>(
            rows + i * tile.depth, tile.columns + j * tile.depth * sizeof(T),
            tile.depth, sums + i * tile.column_count + j, tile.column_count);
      }
    }
  });
}

template <int kRows>
auto MultiplierFor(PrimitiveType type) {
  if (type == F32) return &MultiplyTile<float, kRows>;
  if (type == F64) return &MultiplyTile<double, kRows>;
  if (type == C64) return &MultiplyTile<ComplexOf<float>, kRows>;
  if (type == C128) return &MultiplyTile<Complex128, kRows>;
  return ElementTypeOf(type).bits == 32 ? &MultiplyTile<uint32_t, kRows>
                                        : &MultiplyTile<uint64_t, kRows>;
}

template <typename Float>
void MakeNansCanonical(char* sums, int64_t bytes) {
  auto* const values = reinterpret_cast<Float*>(sums);
  for (size_t i = 0; i < bytes / sizeof(Float); ++i) {
    values[i] = Canonical(values[i]);
  }
}

// One side of the product, cut into the stretches that tiles take.
struct Side {
  int64_t tiles() const {
    return DivideRoundingUp(matrices.rows.count(), tile);
  }
  int64_t count(int64_t number) const {
    return std::min(tile, matrices.rows.count() - number * tile);
  }
  int64_t padded(int64_t number) const {
    return DivideRoundingUp(count(number), panel) * panel;
  }

  // The places beyond the last row keep what they held, and go unused.
  void Pack(int64_t batch, int64_t number, int64_t begin, int64_t depth,
            PrimitiveType type, char* scratch, char* out) const {
    std::array<int64_t, kTileColumns> rows;
    std::array<int64_t, kDepth> steps;
    const int64_t total = count(number);
    matrices.rows.Offsets(number * tile, total, rows.data());
    matrices.depth.Offsets(begin, depth, steps.data());
    const int64_t width = ElementTypeOf(matrices.type).bytes;
    const char* base = matrices.data + matrices.batch.Offset(batch) * width;
    char* const to = matrices.type == type ? out : scratch;
    VisitWord(width, [&rows, &steps, base, to, total, depth,
                      panel = panel](auto word) {
      for (int64_t first = 0; first < total; first += panel) {
        const int64_t length = std::min(panel, total - first);
        for (int64_t k = 0; k < depth; ++k) {
          const char* from = base + steps[k] * int64_t{sizeof(word)};
          char* const line = to + (first * depth + k * panel) * sizeof(word);
          for (int64_t i = 0; i < length; ++i) {
            xla::internal::StoreUnaligned(
                Load<decltype(word)>(from, rows[first + i]), line, i);
          }
        }
      }
    });
    if (to == out) return;
    ConvertElements(matrices.type, type, scratch, out, padded(number) * depth);
  }

  const Matrices& matrices;
  int64_t tile;
  int64_t panel;
};

struct Product {
  // False if there is no memory.
  bool RunTasks(int64_t begin, int64_t end) const {
    const int64_t width = ElementTypeOf(sum_type).bytes;
    const int64_t depth = std::min(kDepth, a.matrices.depth.count());
    const int64_t a_bytes = a.padded(0) * depth * width;
    const int64_t b_bytes = b.padded(0) * depth * width;
    const int64_t sum_bytes = a.padded(0) * b.padded(0) * width;
    // No element of an operand is wider than 16 bytes.
    const int64_t bytes =
        b_bytes + sum_bytes + a_bytes + std::max(a_bytes, b_bytes) / width * 16;
    const auto memory = xla::internal::AllocateBuffer(bytes);
    if (!memory.ok()) return false;
    char* const columns = memory->get();
    std::memset(columns, 0, bytes);
    for (int64_t task = begin; task < end; ++task) {
      RunTask(task, columns + b_bytes + sum_bytes, columns, columns + b_bytes,
              columns + b_bytes + sum_bytes + a_bytes);
    }
    return true;
  }

  void RunTask(int64_t task, char* rows, char* columns, char* sums,
               char* scratch) const {
    const int64_t j = task % b.tiles();
    const int64_t i = task / b.tiles() % a.tiles();
    const int64_t batch = task / b.tiles() / a.tiles();
    const auto& type = ElementTypeOf(sum_type);
    const int64_t row_bytes = b.padded(j) * type.bytes;
    std::memset(sums, 0, a.padded(i) * row_bytes);
    const auto multiply = a.panel == 1 ? MultiplierFor<1>(sum_type)
                                       : MultiplierFor<kPanelRows>(sum_type);
    for (int64_t k = 0; k < a.matrices.depth.count(); k += kDepth) {
      const int64_t depth = std::min(kDepth, a.matrices.depth.count() - k);
      a.Pack(batch, i, k, depth, sum_type, scratch, rows);
      b.Pack(batch, j, k, depth, sum_type, scratch, columns);
      multiply({rows, columns, sums, a.padded(i), b.padded(j), depth});
    }
    if (type.part_type() == F32) {
      MakeNansCanonical<float>(sums, a.count(i) * row_bytes);
    } else if (type.part_type() == F64) {
      MakeNansCanonical<double>(sums, a.count(i) * row_bytes);
    }
    for (int64_t r = 0; r < a.count(i); ++r) {
      const int64_t row = batch * a.matrices.rows.count() + i * a.tile + r;
      const int64_t first = row * b.matrices.rows.count() + j * b.tile;
      ConvertElements(sum_type, out_type, sums + r * row_bytes,
                      out + first * ElementTypeOf(out_type).bytes, b.count(j));
    }
  }

  Side a;
  Side b;
  PrimitiveType sum_type;
  PrimitiveType out_type;
  char* out;
};

}  // namespace

bool MultiplyMatrices(const Matrices& a, const Matrices& b,
                      PrimitiveType sum_type, PrimitiveType out_type,
                      char* out) {
  const Product product = {
      {a, kTileRows, a.rows.count() <= kPanelRows / 2 ? 1 : kPanelRows},
      {b, kTileColumns, kPanelBytes / ElementTypeOf(sum_type).bytes},
      sum_type,
      out_type,
      out};
  constexpr int64_t kProductsPerThread = 1 << 20;
  const int64_t grain = kProductsPerThread / product.a.padded(0) /
                        product.b.padded(0) / (a.depth.count() + 1);
  std::atomic<bool> has_memory = true;
  xla::internal::ParallelFor(
      a.batch.count() * product.a.tiles() * product.b.tiles(), grain,
      [&](int64_t begin, int64_t end) {
        if (!product.RunTasks(begin, end)) has_memory = false;
      });
  return has_memory;
}

}  // namespace xla::ops::internal
