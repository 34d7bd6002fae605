// A task computes one tile of the result. For each stretch of the depth it
// packs the columns into panels of the sum's type, in the order in which the
// innermost loop reads them. That loop takes a few rows, in place if it can,
// and keeps their sums in registers.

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
// The packed columns of a tile fit the second-level cache.
constexpr int64_t kTileRowBytes = 1024;
constexpr int kPanelRows = 6;
// A row of a panel of columns: two vectors, or one of AVX-512.
constexpr int64_t kPanelBytes = 64;

template <typename T, int kVectors>
struct VectorOf {
  typedef T Type __attribute__((vector_size(kPanelBytes / kVectors)));
};

template <typename Part>
struct VectorOf<ComplexOf<Part>, 2> {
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

// A few rows, the packed columns, and their sums. `column_count` is whole
// panels.
struct Strip {
  std::array<const char*, kPanelRows> rows;
  const char* columns;
  char* sums;
  int64_t column_count;
  int64_t depth;
};

template <typename T, int kRows, int kVectors>
inline void MultiplyPanel(const std::array<const char*, kPanelRows>& rows,
                          const char* columns, int64_t depth, T* out,
                          int64_t out_stride) {
  using Vector = typename VectorOf<T, kVectors>::Type;
  Vector sums[kRows * kVectors] = {};
  for (int64_t k = 0; k < depth; ++k) {
#pragma GCC unroll 12
    for (int i = 0; i < kRows * kVectors; ++i) {
      Vector part;
      std::memcpy(&part,
                  columns + k * kPanelBytes + i % kVectors * sizeof(Vector),
                  sizeof(Vector));
      sums[i] = sums[i] + part * Load<T>(rows[i / kVectors], k);
    }
  }
#pragma GCC unroll 12
  for (int i = 0; i < kRows * kVectors; ++i) {
    T* const to = out + i / kVectors * out_stride +
                  i % kVectors * sizeof(Vector) / sizeof(T);
    Vector total;
    std::memcpy(&total, to, sizeof(Vector));
    total = total + sums[i];
    std::memcpy(to, &total, sizeof(Vector));
  }
}

template <typename T, int kRows, int kVectors>
auto PanelLoop(const Strip& strip) {
  return [strip] {
    auto* sums = reinterpret_cast<T*>(strip.sums);
    for (int64_t j = 0; j < strip.column_count; j += kPanelBytes / sizeof(T)) {
      MultiplyPanel<T, kRows, kVectors>(
          strip.rows, strip.columns + j * strip.depth * sizeof(T), strip.depth,
          sums + j, strip.column_count);
    }
  };
}

template <typename T, int kRows>
void MultiplyStrip(const Strip& strip) {
#ifdef __x86_64__
  if constexpr (std::is_arithmetic_v<T>) {
    if (xla::internal::UsesAvx512()) {
      return xla::internal::RunWithAvx512(PanelLoop<T, kRows, 1>(strip));
    }
  }
#endif
  xla::internal::Vectorized(PanelLoop<T, kRows, 2>(strip));
}

template <int kRows>
auto MultiplierFor(PrimitiveType type) {
  if (type == F32) return &MultiplyStrip<float, kRows>;
  if (type == F64) return &MultiplyStrip<double, kRows>;
  if (type == C64) return &MultiplyStrip<ComplexOf<float>, kRows>;
  if (type == C128) return &MultiplyStrip<Complex128, kRows>;
  return ElementTypeOf(type).bits == 32 ? &MultiplyStrip<uint32_t, kRows>
                                        : &MultiplyStrip<uint64_t, kRows>;
}

template <typename Float>
void MakeNansCanonical(char* sums, int64_t bytes) {
  xla::internal::Vectorized([=] {
    auto* const values = reinterpret_cast<Float*>(sums);
    for (size_t i = 0; i < bytes / sizeof(Float); ++i)
      values[i] = Canonical(values[i]);
  });
}

// One side of the product, cut into the stretches that tiles take.
struct Side {
  // The stretches are whole panels, and as even as they can be.
  Side(const Matrices& matrices, int64_t longest, int64_t panel)
      : matrices(matrices),
        panel(panel),
        width(ElementTypeOf(matrices.type).bytes) {
    const int64_t rows = matrices.rows.count();
    tile =
        DivideRoundingUp(rows, DivideRoundingUp(rows, longest) * panel) * panel;
    tiles = DivideRoundingUp(rows, tile);
  }

  int64_t count(int64_t number) const {
    return std::min(tile, matrices.rows.count() - number * tile);
  }
  int64_t padded(int64_t number) const {
    return DivideRoundingUp(count(number), panel) * panel;
  }
  const char* Matrix(int64_t batch) const {
    return matrices.data + matrices.batch.Offset(batch) * width;
  }

  // The last row fills up the last panel.
  void FindRows(int64_t number, int64_t* offsets) const {
    matrices.rows.Offsets(number * tile, count(number), offsets);
    std::fill(offsets + count(number), offsets + padded(number),
              offsets[count(number) - 1]);
  }

  // Copies the element of each row of a panel and each of `steps`. The pitches
  // say where it goes.
  void Gather(const char* matrix, const int64_t* rows,
              absl::Span<const int64_t> steps, int64_t row_pitch,
              int64_t step_pitch, char* out) const {
    VisitWord(width, [=, panel = panel](auto word) {
      for (size_t k = 0; k < steps.size(); ++k) {
        const char* from = matrix + steps[k] * int64_t{sizeof(word)};
        for (int64_t i = 0; i < panel; ++i) {
          xla::internal::StoreUnaligned(Load<decltype(word)>(from, rows[i]),
                                        out, i * row_pitch + k * step_pitch);
        }
      }
    });
  }

  const Matrices& matrices;
  const int64_t panel;
  const int64_t width;
  int64_t tile;
  int64_t tiles;
};

struct Product {
  Side a;
  Side b;
  PrimitiveType sum_type;
  PrimitiveType out_type;
  char* out;
};

// Computes tiles on one thread.
class TileWorker {
 public:
  explicit TileWorker(const Product& product)
      : product_(product),
        a_(product.a),
        b_(product.b),
        width_(ElementTypeOf(product.sum_type).bytes) {
    const int64_t depth = std::min(kDepth, a_.matrices.depth.count());
    const int64_t sizes[] = {
        b_.tile * depth * width_, a_.tile * b_.tile * width_,
        a_.panel * depth * width_,
        std::max(a_.panel * a_.width, b_.panel * b_.width) * depth};
    memory_ = xla::internal::AllocateBuffer(sizes[0] + sizes[1] + sizes[2] +
                                            sizes[3]);
    if (!memory_.ok()) return;
    columns_ = memory_->get();
    sums_ = columns_ + sizes[0];
    rows_ = sums_ + sizes[1];
    unconverted_ = rows_ + sizes[2];
  }

  bool has_memory() const { return memory_.ok(); }

  void Run(int64_t task) {
    const int64_t j = task % b_.tiles;
    const int64_t i = task / b_.tiles % a_.tiles;
    const int64_t batch = task / b_.tiles / a_.tiles;
    const PrimitiveType sum_type = product_.sum_type;
    const int64_t row_bytes = b_.padded(j) * width_;
    std::memset(sums_, 0, a_.padded(i) * row_bytes);
    std::array<int64_t, kTileRows> rows;
    std::array<int64_t, kTileRowBytes / sizeof(float)> columns;
    a_.FindRows(i, rows.data());
    b_.FindRows(j, columns.data());
    const auto multiply = a_.panel == 1 ? MultiplierFor<1>(sum_type)
                                        : MultiplierFor<kPanelRows>(sum_type);
    for (int64_t k = 0; k < a_.matrices.depth.count(); k += kDepth) {
      const int64_t depth = std::min(kDepth, a_.matrices.depth.count() - k);
      b_.matrices.depth.Offsets(k, depth, steps_.data());
      for (int64_t first = 0; first < b_.padded(j); first += b_.panel) {
        PackColumns(b_.Matrix(batch), &columns[first], depth,
                    columns_ + first * depth * width_);
      }
      a_.matrices.depth.Offsets(k, depth, steps_.data());
      for (int64_t first = 0; first < a_.padded(i); first += a_.panel) {
        multiply({ReadRows(a_.Matrix(batch), &rows[first], k, depth), columns_,
                  sums_ + first * row_bytes, b_.padded(j), depth});
      }
    }
    const PrimitiveType part = ElementTypeOf(sum_type).part_type();
    if (part == F32) MakeNansCanonical<float>(sums_, a_.count(i) * row_bytes);
    if (part == F64) MakeNansCanonical<double>(sums_, a_.count(i) * row_bytes);
    for (int64_t r = 0; r < a_.count(i); ++r) {
      const int64_t row = batch * a_.matrices.rows.count() + i * a_.tile + r;
      const int64_t first = row * b_.matrices.rows.count() + j * b_.tile;
      ConvertElements(
          sum_type, product_.out_type, sums_ + r * row_bytes,
          product_.out + first * ElementTypeOf(product_.out_type).bytes,
          b_.count(j));
    }
  }

 private:
  void PackColumns(const char* matrix, const int64_t* columns, int64_t depth,
                   char* panel) const {
    char* const to =
        b_.matrices.type == product_.sum_type ? panel : unconverted_;
    const int64_t bytes = b_.panel * b_.width;
    const auto has_gap = [](int64_t column, int64_t next) {
      return next != column + 1;
    };
    if (std::adjacent_find(columns, columns + b_.panel, has_gap) !=
        columns + b_.panel) {
      b_.Gather(matrix, columns, {steps_.data(), static_cast<size_t>(depth)}, 1,
                b_.panel, to);
    } else {
      for (int64_t k = 0; k < depth; ++k) {
        const char* from = matrix + (columns[0] + steps_[k]) * b_.width;
        // A copy of a constant size is no call.
        bytes == kPanelBytes
            ? std::memcpy(to + k * kPanelBytes, from, kPanelBytes)
            : std::memcpy(to + k * bytes, from, bytes);
      }
    }
    if (to != panel)
      ConvertElements(b_.matrices.type, product_.sum_type, to, panel,
                      b_.panel * depth);
  }

  std::array<const char*, kPanelRows> ReadRows(const char* matrix,
                                               const int64_t* rows,
                                               int64_t begin,
                                               int64_t depth) const {
    const bool converts = a_.matrices.type != product_.sum_type;
    char* const to = converts ? unconverted_ : rows_;
    const Walk::Axis fastest = a_.matrices.depth.axes()[0];
    const bool has_runs = fastest.stride == 1 && fastest.size >= 8;
    if (!has_runs)
      a_.Gather(matrix, rows, {steps_.data(), static_cast<size_t>(depth)},
                depth, 1, to);
    std::array<const char*, kPanelRows> runs = {};
    for (int64_t r = 0; r < a_.panel; ++r) {
      char* const buffer = to + r * depth * a_.width;
      runs[r] = has_runs ? a_.matrices.depth.Read(matrix + rows[r] * a_.width,
                                                  begin, depth, buffer)
                         : buffer;
      if (!converts) continue;
      char* const wide = rows_ + r * depth * width_;
      ConvertElements(a_.matrices.type, product_.sum_type, runs[r], wide,
                      depth);
      runs[r] = wide;
    }
    return runs;
  }

  const Product& product_;
  const Side& a_;
  const Side& b_;
  const int64_t width_;  // Of a sum.
  absl::StatusOr<xla::internal::Buffer> memory_;
  char* columns_ = nullptr;
  char* sums_ = nullptr;
  char* rows_ = nullptr;
  char* unconverted_ = nullptr;
  std::array<int64_t, kDepth> steps_;  // Offsets along the depth.
};

}  // namespace

bool MultiplyMatrices(const Matrices& a, const Matrices& b,
                      PrimitiveType sum_type, PrimitiveType out_type,
                      char* out) {
  const int64_t width = ElementTypeOf(sum_type).bytes;
  const Product product = {
      {a, kTileRows, a.rows.count() <= kPanelRows / 2 ? 1 : kPanelRows},
      {b, kTileRowBytes / width, kPanelBytes / width},
      sum_type,
      out_type,
      out};
  // Packing a column costs as much as multiplying it by several rows.
  constexpr int64_t kProductsPerThread = 1 << 20;
  const int64_t grain = kProductsPerThread / (product.a.tile + 8) /
                        product.b.tile / (a.depth.count() + 8);
  std::atomic<bool> has_memory = true;
  xla::internal::ParallelFor(
      a.batch.count() * product.a.tiles * product.b.tiles, grain,
      [&](int64_t task, int64_t end) {
        TileWorker worker(product);
        if (!worker.has_memory()) return has_memory.store(false);
        for (; task < end; ++task) worker.Run(task);
      });
  return has_memory;
}

}  // namespace xla::ops::internal
