// Row-major indices, and the other parts of xla::Array that do not depend on
// the element type.

#ifndef XLA_SHAPE_SHAPE_ARRAY_H_
#define XLA_SHAPE_SHAPE_ARRAY_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/util_index.h"

namespace xla::internal {

// The product of `sizes`. Aborts if one is negative or the product overflows.
int64_t CountCells(absl::Span<const int64_t> sizes);

bool IsInside(absl::Span<const int64_t> sizes, absl::Span<const int64_t> index);

[[noreturn, gnu::cold]] void DieOnIndex(absl::Span<const int64_t> sizes,
                                        absl::Span<const int64_t> index);

// Between an index that is inside `sizes` and its place in row-major order.
inline int64_t RowMajorPosition(absl::Span<const int64_t> sizes,
                                absl::Span<const int64_t> index) {
  int64_t position = 0;
  for (size_t d = 0; d < index.size(); ++d) {
    position = position * sizes[d] + index[d];
  }
  return position;
}
DimensionVector RowMajorIndex(absl::Span<const int64_t> sizes,
                              int64_t position);

// Steps to the next index in row-major order. After the last one it wraps to
// zeros and returns false.
bool NextIndex(absl::Span<const int64_t> sizes, absl::Span<int64_t> index);

// Lays a block of `block_sizes` over an array of `sizes` at `corner`, and calls
// `visit` with the two row-major positions of each cell that they share.
void ForEachSharedCell(
    absl::Span<const int64_t> sizes, absl::Span<const int64_t> corner,
    absl::Span<const int64_t> block_sizes,
    absl::FunctionRef<void(int64_t in_array, int64_t in_block)> visit);

// Nested brackets around the cells, which `append` writes by position.
std::string BracketCells(
    absl::Span<const int64_t> sizes,
    absl::FunctionRef<void(int64_t position, std::string* out)> append);

// Each hands `take` the first `count` draws of a seeded Mersenne twister, which
// are the numbers that XLA's arrays get. They keep <random> out of the headers.
void DrawNormal(int64_t count, double mean, double stddev, int seed,
                absl::FunctionRef<void(double)> take);
void DrawUniform(int64_t count, uint64_t max, int seed,
                 absl::FunctionRef<void(uint64_t)> take);

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_ARRAY_H_
