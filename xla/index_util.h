// Between an index such as {1, 2} and an element's position in memory:
//
//   Shape matrix = ShapeUtil::MakeShape(F32, {2, 3});
//   IndexUtil::MultidimensionalIndexToLinearIndex(matrix, {1, 2});  // 5
//
// Positions count elements and follow the order of the shape's layout. Tiles
// are not consulted, as in a Literal; LayoutUtil::LinearIndex honours them.

#ifndef XLA_INDEX_UTIL_H_
#define XLA_INDEX_UTIL_H_

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/layout_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/util_index.h"

namespace xla {
namespace internal {

// Aborts in the name of `caller` unless `index` is inside the array `shape`.
void CheckIndexInBounds(const char* caller, const Shape& shape,
                        absl::Span<const int64_t> index);

}  // namespace internal

class IndexUtil {
 public:
  IndexUtil() = delete;

  // Only debug builds check the index.
  static int64_t MultidimensionalIndexToLinearIndex(
      const Shape& shape, absl::Span<const int64_t> index) {
    return MultidimensionalIndexToLinearIndex(
        shape, shape.layout().minor_to_major(), index);
  }
  static int64_t MultidimensionalIndexToLinearIndex(
      const Shape& shape, absl::Span<const int64_t> minor_to_major,
      absl::Span<const int64_t> index) {
#ifndef NDEBUG
    internal::CheckIndexInBounds(
        "IndexUtil::MultidimensionalIndexToLinearIndex", shape, index);
#endif
    const absl::Span<const int64_t> sizes = shape.dimensions();
    int64_t position = 0;
    // The length of `index` is often a constant, which lets this unroll.
    for (size_t i = index.size(); i-- > 0;) {
      const int64_t dimension = minor_to_major[i];
      position = position * sizes[dimension] + index[dimension];
    }
    return position;
  }

  static DimensionVector LinearIndexToMultidimensionalIndex(const Shape& shape,
                                                            int64_t position);

  // Steps to the next index in row-major order, whatever the layout. At the
  // last one it returns false and leaves `index` alone.
  static bool BumpIndices(const Shape& shape, absl::Span<int64_t> index);

  // How many elements apart two neighbours along `dimension` are.
  static int64_t GetDimensionStride(const Shape& shape, int64_t dimension);

  // False too for an index of the wrong rank.
  static bool IndexInBounds(const Shape& shape,
                            absl::Span<const int64_t> index);

  // -1, 0 or 1 as `a` comes before, at or after `b` in row-major order.
  static int CompareIndices(absl::Span<const int64_t> a,
                            absl::Span<const int64_t> b);
};

}  // namespace xla

#endif  // XLA_INDEX_UTIL_H_
