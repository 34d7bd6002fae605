#include "xla/internal/shape_tiling.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "xla/base/checked_math.h"
#include "xla/layout.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {
namespace {

// A dimension, or several that `*` has merged, as the tile sees it.
struct Axis {
  int64_t size = 1;
  int64_t tile = 1;
  int64_t index = 0;
};

// Fastest first. The shorter of tile and array is extended with ones. `index`
// may be empty, and the product of `sizes` fits 64 bits.
absl::InlinedVector<Axis, InlineRank()> Axes(absl::Span<const int64_t> sizes,
                                             const Layout& layout,
                                             absl::Span<const int64_t> index) {
  absl::Span<const int64_t> tile;
  if (!layout.tiles().empty()) tile = layout.tiles(0).dimensions();
  absl::InlinedVector<Axis, InlineRank()> axes;
  for (size_t n = 0; n < std::max(sizes.size(), tile.size()); ++n) {
    Axis axis;
    if (n < sizes.size()) {
      const int64_t dimension = layout.minor_to_major()[n];
      if (sizes[dimension] != Shape::kUnboundedSize) {
        axis.size = sizes[dimension];
      }
      if (!index.empty()) axis.index = index[dimension];
    }
    if (n < tile.size()) axis.tile = tile[tile.size() - 1 - n];
    if (axis.tile != Tile::kCombineDimension) {
      axes.push_back(axis);
    } else if (axes.empty()) {
      axes.push_back({axis.size, 1, axis.index});
    } else {
      axes.back().index += axis.index * axes.back().size;
      axes.back().size *= axis.size;
    }
  }
  return axes;
}

}  // namespace

std::optional<int64_t> TiledElementCount(absl::Span<const int64_t> sizes,
                                         const Layout& layout) {
  if (absl::c_linear_search(sizes, 0)) return 0;
  DimensionVector factors;
  for (const Axis& axis : Axes(sizes, layout, {})) {
    factors.push_back(DivideRoundingUp(axis.size, axis.tile));
    factors.push_back(axis.tile);
  }
  const std::optional<int64_t> count = CheckedProduct(factors);
  if (!count) return std::nullopt;
  const int64_t tail = layout.tail_padding_alignment_in_elements();
  return CheckedMultiply(DivideRoundingUp(*count, tail), tail);
}

int64_t TiledPosition(absl::Span<const int64_t> sizes, const Layout& layout,
                      absl::Span<const int64_t> index) {
  int64_t tile_number = 0;
  int64_t within_tile = 0;
  int64_t tile_elements = 1;
  const auto axes = Axes(sizes, layout, index);
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    tile_number = tile_number * DivideRoundingUp(axis->size, axis->tile) +
                  axis->index / axis->tile;
    within_tile = within_tile * axis->tile + axis->index % axis->tile;
    tile_elements *= axis->tile;
  }
  return tile_number * tile_elements + within_tile;
}

std::optional<int64_t> BytesOfElements(int64_t count, PrimitiveType type,
                                       int64_t bits) {
  if (bits == 0) return CheckedMultiply(count, primitive_util::ByteWidth(type));
  // Eight elements at a time, since the count of bits need not fit 64 bits.
  const std::optional<int64_t> whole = CheckedMultiply(count / 8, bits);
  const std::optional<int64_t> rest_bits = CheckedMultiply(count % 8, bits);
  if (!whole || !rest_bits) return std::nullopt;
  return CheckedAdd(*whole, DivideRoundingUp(*rest_bits, 8));
}

}  // namespace xla::internal
