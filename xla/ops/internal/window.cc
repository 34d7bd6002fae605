#include "xla/ops/internal/window.h"

#include <utility>

#include "xla/ops/internal/arrays.h"
#include "xla/ops/rearrange.h"
#include "xla/window_util.h"

namespace xla::ops::internal {

absl::StatusOr<DimensionVector> WindowPlaces(const Operand& array,
                                             const Window& window) {
  using Int128 = __int128;
  TF_RETURN_IF_ERROR(
      CheckLength("the window", window.dimensions_size(), array));
  DimensionVector places;
  for (const WindowDimension& dimension : window.dimensions()) {
    if (dimension.size() < 1 || dimension.stride() < 1 ||
        dimension.base_dilation() < 1 || dimension.window_dilation() < 1) {
      return Invalid("the sizes, strides and dilations of the window {",
                     window_util::ToString(window), "} must be at least 1");
    }
    const Int128 count = array.dimensions()[places.size()];
    const Int128 padded =
        (count == 0 ? 0 : (count - 1) * dimension.base_dilation() + 1) +
        dimension.padding_low() + dimension.padding_high();
    const Int128 span =
        Int128{dimension.size() - 1} * dimension.window_dilation() + 1;
    if (padded > INT64_MAX) {
      return Invalid("the padded operand is too large for 64-bit sizes");
    }
    places.push_back(
        padded < span
            ? 0
            : static_cast<int64_t>((padded - span) / dimension.stride() + 1));
  }
  return places;
}

bool ReachesPadding(const Window& window) {
  return window_util::HasPadding(window) ||
         window_util::HasBaseDilation(window);
}

Operand SlidingWindows(Operand array, Operand padding_value,
                       const Window& window) {
  TF_ASSIGN_OR_RETURN(DimensionVector sizes, WindowPlaces(array, window));
  const int rank = window.dimensions_size();
  PaddingConfig padding;
  for (const WindowDimension& dimension : window.dimensions()) {
    sizes.push_back(dimension.size());
    auto& amounts = *padding.add_dimensions();
    amounts.set_edge_padding_low(dimension.padding_low());
    amounts.set_edge_padding_high(dimension.padding_high());
    amounts.set_interior_padding(dimension.base_dilation() - 1);
  }
  Strides strides(sizes.size());
  if (absl::c_linear_search(sizes, 0)) {
    return Restride(std::move(array), sizes, strides);
  }
  if (ReachesPadding(window)) {
    array = Pad(array, std::move(padding_value), padding);
    TF_RETURN_IF_ERROR(array.status());
  }
  for (int d = 0; d < rank; ++d) {
    const int64_t stride = ViewOf(array).strides[d];
    const WindowDimension& dimension = window.dimensions(d);
    if (sizes[d] > 1) strides[d] = stride * dimension.stride();
    if (dimension.size() > 1) {
      strides[rank + d] = stride * dimension.window_dilation();
    }
  }
  return Restride(std::move(array), sizes, strides);
}

}  // namespace xla::ops::internal
