// Where a device puts the elements of an array whose layout has tiles.
//
// Take the dimensions from slowest to fastest. A tile pads the last few to
// multiples of its own, and splits each in two: which tile, and where in it.
// Under T(8,128), [100,300] becomes [13,3,8,128]. The next tile does the same
// to that, and the result lies row-major in memory.

#ifndef XLA_SHAPE_TILING_H_
#define XLA_SHAPE_TILING_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/layout.h"
#include "xla/shape.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

class Tiling {
 public:
  // Fails unless `shape` is a valid dense array with a layout and bounds, whose
  // padded size fits 64 bits.
  static absl::StatusOr<Tiling> Of(const Shape& shape);

  // The dimensions after the last tile.
  absl::Span<const int64_t> tiled_dimensions() const { return tiled_; }

  // With the padding of the tiles and of the tail.
  int64_t padded_elements() const { return padded_elements_; }
  int64_t padded_bytes() const { return padded_bytes_; }
  int64_t element_bits() const { return element_bits_; }

  // How many elements, padding included, lie before the one at `index`.
  int64_t OffsetOf(absl::Span<const int64_t> index) const;

  // The reverse. For padding, an index that may lie outside the array.
  DimensionVector IndexAt(int64_t offset) const;

  // Whether the elements lie in the order that they would without tiles.
  bool KeepsOrder() const;

  // What one tile does to the dimensions.
  struct Step {
    DimensionVector before;
    // `before`, lengthened to the tile's rank and with its `*`s merged.
    DimensionVector merged;
    // Without its `*`s.
    DimensionVector tile;
  };

  absl::Span<const Step> steps() const { return steps_; }

  // The dimensions of the shape, from slowest to fastest.
  absl::Span<const int64_t> order() const { return order_; }

 private:
  Tiling() = default;

  DimensionVector order_;
  std::vector<Step> steps_;
  DimensionVector tiled_;
  int64_t padded_elements_ = 0;
  int64_t padded_bytes_ = 0;
  int64_t element_bits_ = 0;
};

// XLA's own sizes and positions count only the outermost tile. In these three,
// `layout` is valid for `sizes`, and an unbounded size counts as
// 1. Those that return an optional return nothing on overflow.

// The number of elements after padding to whole tiles, and then to L.
std::optional<int64_t> TiledElementCount(absl::Span<const int64_t> sizes,
                                         const Layout& layout);

// How many elements, padding included, lie before the one at `index`.
int64_t TiledPosition(absl::Span<const int64_t> sizes, const Layout& layout,
                      absl::Span<const int64_t> index);

// The bytes of `count` elements of `bits` each, or of `type` if `bits` is 0.
std::optional<int64_t> BytesOfElements(int64_t count, PrimitiveType type,
                                       int64_t bits);

}  // namespace xla::internal

#endif  // XLA_SHAPE_TILING_H_
