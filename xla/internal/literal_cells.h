// Walks and fills the cells of an array, for the templates of literal.h. Only
// the innermost loop is compiled for each element type.

#ifndef XLA_INTERNAL_LITERAL_CELLS_H_
#define XLA_INTERNAL_LITERAL_CELLS_H_

#include <cstdint>
#include <initializer_list>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/internal/literal_piece.h"
#include "xla/util.h"

namespace xla::internal {

enum class CellOrder : uint8_t {
  kIndex,     // Last index fastest, within the dynamic sizes.
  kMemory,    // As they lie, up to the bounds.
  kParallel,  // The cells of kMemory, shared among threads.
};

// Cells whose indices differ only in `*coordinate`, an entry of `index`.
struct CellRun {
  char* first;
  int64_t stride_bytes;
  int64_t count;
  absl::Span<const int64_t> index;
  int64_t* coordinate;
  int thread;
};

void ForEachCellRun(const LiteralPiece& array, CellOrder order,
                    absl::FunctionRef<void(const CellRun&)> visit);

// Calls `visit(element, index, thread)`.
template <typename Visitor>
void ForEachCell(const LiteralPiece& array, CellOrder order, Visitor visit) {
  ForEachCellRun(array, order, [&visit](const CellRun& run) {
    for (int64_t i = 0; i < run.count; ++i, ++*run.coordinate) {
      visit(run.first + i * run.stride_bytes, run.index, run.thread);
    }
  });
}

// Stores `element` in every cell, up to the bounds.
void FillCells(const LiteralPiece& array, const void* element);
void ZeroCells(const LiteralPiece& array);

// Stores row-major `values`. Aborts unless `dimensions` are the array's current
// sizes or its bounds.
void StoreRowMajor(const LiteralPiece& array,
                   absl::Span<const int64_t> dimensions, const void* values);

// A braced list of T that is nested kRank deep.
template <typename T, int kRank>
struct NestedList {
  using Inner = NestedList<T, kRank - 1>;
  using Type = std::initializer_list<typename Inner::Type>;

  // Judged by the first list of each level.
  static DimensionVector Dimensions(Type list) {
    DimensionVector dimensions(kRank, 0);
    Measure(list, dimensions.data());
    return dimensions;
  }

  static void Measure(Type list, int64_t* dimensions) {
    *dimensions = list.size();
    if (list.size() != 0) Inner::Measure(*list.begin(), dimensions + 1);
  }

  // Writes the values in row-major order. Aborts on a ragged list.
  static void Flatten(Type list, const int64_t* dimensions, T*& out) {
    CHECK_EQ(static_cast<int64_t>(list.size()), *dimensions)
        << "the lists that make up a literal differ in length";
    for (const auto& inner : list) Inner::Flatten(inner, dimensions + 1, out);
  }
};

template <typename T>
struct NestedList<T, 0> {
  using Type = T;
  static void Measure(const T&, int64_t*) {}
  static void Flatten(const T& value, const int64_t*, T*& out) {
    *out++ = value;
  }
};

}  // namespace xla::internal

#endif  // XLA_INTERNAL_LITERAL_CELLS_H_
