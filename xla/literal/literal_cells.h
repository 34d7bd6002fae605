// Walks and fills the cells of an array, for the templates of literal.h. Only
// the innermost loop is compiled for each element type.

#ifndef XLA_LITERAL_LITERAL_CELLS_H_
#define XLA_LITERAL_LITERAL_CELLS_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/literal/literal_piece.h"
#include "xla/shape/nested_list.h"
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
    // Copies, since a compiler must assume that storing an element changes
    // `run`.
    const auto [first, stride_bytes, count, index, coordinate, thread] = run;
    const int64_t start = *coordinate;
    for (int64_t i = 0; i < count; ++i) {
      *coordinate = start + i;
      visit(first + i * stride_bytes, index, thread);
    }
  });
}

// Calls `visit(begin, end, thread)` on several threads, for ranges that cover
// the positions from 0 to `count`.
void ForEachRangeInParallel(
    int64_t count, absl::FunctionRef<void(int64_t, int64_t, int)> visit);

// Stores `element` in every cell, up to the bounds.
void FillCells(const LiteralPiece& array, const void* element);
void ZeroCells(const LiteralPiece& array);

// Stores row-major `values`. Aborts unless `dimensions` are the array's current
// sizes or its bounds.
void StoreRowMajor(const LiteralPiece& array,
                   absl::Span<const int64_t> dimensions, const void* values);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_CELLS_H_
