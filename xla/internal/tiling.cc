#include "xla/internal/tiling.h"

#include <optional>
#include <utility>

#include "xla/base/checked_math.h"
#include "xla/internal/literal_errors.h"
#include "xla/internal/shape_array.h"
#include "xla/numeric/element_type.h"
#include "xla/permutation_util.h"

namespace xla::internal {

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

absl::StatusOr<Literal> Tiling::Untile(Literal tiled) const {
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    // Bring the two halves of each dimension together, and drop the padding.
    const auto rank = static_cast<int64_t>(step->merged.size());
    const auto first = static_cast<int64_t>(rank - step->tile.size());
    DimensionVector halves_together;
    DimensionVector padded;
    for (int64_t d = 0; d < rank; ++d) {
      halves_together.push_back(d);
      padded.push_back(tiled.shape().dimensions(d));
      if (d < first) continue;
      halves_together.push_back(rank + d - first);
      padded.back() *= step->tile[d - first];
    }
    TF_ASSIGN_OR_RETURN(tiled, tiled.TryTranspose(halves_together));
    TF_ASSIGN_OR_RETURN(tiled, tiled.Reshape(padded));
    TF_ASSIGN_OR_RETURN(tiled,
                        tiled.TrySlice(DimensionVector(rank), step->merged));
    TF_ASSIGN_OR_RETURN(tiled, tiled.Reshape(step->before));
  }
  return tiled.TryTranspose(InversePermutation(order_));
}

}  // namespace xla::internal
