#include "xla/shape/tiling.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/numeric/element_type.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_array.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape_util.h"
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

absl::StatusOr<Tiling> Tiling::Of(const Shape& shape) {
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShape(shape));
  const auto refuse = [&](absl::string_view cause) {
    return Invalid(Describe(shape), " ", cause);
  };
  if (!LayoutUtil::IsDenseArray(shape) || shape.is_unbounded_dynamic()) {
    return refuse("is not a dense array of known size");
  }
  const Layout& layout = shape.layout();
  Tiling tiling;
  tiling.order_.assign(layout.minor_to_major().rbegin(),
                       layout.minor_to_major().rend());
  DimensionVector& sizes = tiling.tiled_;
  for (const int64_t d : tiling.order_) sizes.push_back(shape.dimensions(d));

  for (const Tile& tile : layout.tiles()) {
    Step step = {.before = sizes};
    const size_t rank = tile.dimensions().size();
    if (sizes.size() < rank) {
      sizes.insert(sizes.begin(), rank - sizes.size(), 1);
    }
    step.merged.assign(sizes.begin(), sizes.end() - rank);
    DimensionVector outer = step.merged;
    std::optional<int64_t> size = 1;
    for (size_t i = 0; i < rank; ++i) {
      size = CheckedMultiply(*size, sizes[sizes.size() - rank + i]);
      if (!size) return refuse("is too large once it is padded");
      if (tile.dimension(i) == Tile::kCombineDimension && i + 1 < rank) {
        continue;
      }
      if (tile.dimension(i) <= 0) return refuse("has a tile that ends in `*`");
      step.merged.push_back(*size);
      step.tile.push_back(tile.dimension(i));
      outer.push_back(DivideRoundingUp(*size, tile.dimension(i)));
      size = 1;
    }
    sizes = outer;
    sizes.insert(sizes.end(), step.tile.begin(), step.tile.end());
    if (sizes.size() > kMaxRank) return refuse("has too many tiles");
    tiling.steps_.push_back(std::move(step));
  }

  const int64_t tail = layout.tail_padding_alignment_in_elements();
  tiling.element_bits_ =
      layout.element_size_in_bits() != 0
          ? layout.element_size_in_bits()
          : int64_t{8} * ElementTypeOf(shape.element_type()).bytes;
  const std::optional<int64_t> count = CheckedProduct(sizes);
  const std::optional<int64_t> bits =
      count ? CheckedProduct(
                  {DivideRoundingUp(*count, tail), tail, tiling.element_bits_})
            : std::nullopt;
  if (!bits) return refuse("is too large once it is padded");
  tiling.padded_elements_ = *bits / tiling.element_bits_;
  tiling.padded_bytes_ = DivideRoundingUp(*bits, 8);
  return tiling;
}

int64_t Tiling::OffsetOf(absl::Span<const int64_t> index) const {
  DimensionVector position;
  for (const int64_t d : order_) position.push_back(index[d]);
  for (const Step& step : steps_) {
    position =
        RowMajorIndex(step.merged, RowMajorPosition(step.before, position));
    const size_t first = position.size() - step.tile.size();
    for (size_t i = 0; i < step.tile.size(); ++i) {
      position.push_back(position[first + i] % step.tile[i]);
      position[first + i] /= step.tile[i];
    }
  }
  return RowMajorPosition(tiled_, position);
}

DimensionVector Tiling::IndexAt(int64_t offset) const {
  DimensionVector position = RowMajorIndex(tiled_, offset);
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    const size_t first = step->merged.size() - step->tile.size();
    for (size_t i = step->tile.size(); i-- > 0; position.pop_back()) {
      position[first + i] =
          position[first + i] * step->tile[i] + position.back();
    }
    // Without `*`, the tile has at most added dimensions in front.
    const size_t rank = step->before.size();
    if (step->merged.size() >= rank &&
        std::equal(step->before.begin(), step->before.end(),
                   step->merged.end() - rank)) {
      position.erase(position.begin(), position.end() - rank);
    } else {
      position =
          RowMajorIndex(step->before, RowMajorPosition(step->merged, position));
    }
  }
  DimensionVector index(order_.size());
  for (size_t i = 0; i < index.size(); ++i) index[order_[i]] = position[i];
  return index;
}

bool Tiling::KeepsOrder() const {
  for (const Step& step : steps_) {
    // A tile's rows come after all tiles along each faster dimension.
    const size_t first = step.merged.size() - step.tile.size();
    bool has_rows = false;
    for (size_t i = 0; i < step.tile.size(); ++i) {
      if (has_rows && step.merged[first + i] > step.tile[i]) return false;
      has_rows = has_rows || step.tile[i] > 1;
    }
  }
  return true;
}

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
