#include "xla/ops/view.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include "xla/base/parallel.h"
#include "xla/kernels/convert.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/walk.h"

namespace xla::ops::internal {
namespace {

// An error in the operand is passed on as it is, and one of `make` gets `name`.
template <typename Make>
Operand MakeView(const char* name, const Operand& operand, Make make) {
  TF_RETURN_IF_ERROR(operand.status());
  Operand view = make();
  TF_RETURN_IF_ERROR(WithContext(name, view.status()));
  return view;
}

Operand Broadcast(Operand& operand, Dimensions sizes, Dimensions dimensions) {
  TF_RETURN_IF_ERROR(CheckLength("dimensions", dimensions.size(), operand));
  TF_RETURN_IF_ERROR(CheckDimensions("dimensions", dimensions, sizes.size()));
  Strides strides(sizes.size());
  for (int64_t d = 0; d < operand.rank(); ++d) {
    const int64_t size = operand.dimensions()[d];
    if (size == 1) continue;
    if (size != sizes[dimensions[d]]) {
      return Invalid("dimension ", d, " of ", Describe(operand),
                     " cannot become one of size ", sizes[dimensions[d]]);
    }
    strides[dimensions[d]] = ViewOf(operand).strides[d];
  }
  return Restride(std::move(operand), sizes, strides);
}

Operand Transpose(Operand& operand, Dimensions order) {
  TF_RETURN_IF_ERROR(CheckLength("permutation", order.size(), operand));
  TF_RETURN_IF_ERROR(CheckDimensions("permutation", order, operand.rank()));
  const ArrayView view = ViewOf(operand).Transpose(order);
  return Restride(std::move(operand), view.extents, view.strides);
}

Operand Reverse(Operand& operand, Dimensions dimensions) {
  TF_RETURN_IF_ERROR(CheckDimensions("dimensions", dimensions, operand.rank()));
  ArrayView view = ViewOf(operand);
  int64_t offset = 0;
  for (const int64_t d : dimensions) {
    offset += (view.extents[d] - 1) * view.strides[d];
    view.strides[d] = -view.strides[d];
  }
  return Restride(std::move(operand), view.extents, view.strides, offset);
}

Operand Slice(Operand& operand, Dimensions start, Dimensions limit,
              Dimensions steps) {
  TF_RETURN_IF_ERROR(CheckLength("start", start.size(), operand));
  TF_RETURN_IF_ERROR(CheckLength("limit", limit.size(), operand));
  if (!steps.empty()) {
    TF_RETURN_IF_ERROR(CheckLength("strides", steps.size(), operand));
  }
  ArrayView view = ViewOf(operand);
  int64_t offset = 0;
  for (int64_t d = 0; d < operand.rank(); ++d) {
    const int64_t step = steps.empty() ? 1 : steps[d];
    if (start[d] < 0 || start[d] > limit[d] || limit[d] > view.extents[d] ||
        step < 1) {
      return Invalid("[", start[d], ":", limit[d], ":", step,
                     "] is not a rising range within dimension ", d, " of ",
                     Describe(operand));
    }
    view.extents[d] = DivideRoundingUp(limit[d] - start[d], step);
    if (view.extents[d] > 0) offset += start[d] * view.strides[d];
    if (view.extents[d] > 1) view.strides[d] *= step;
  }
  return Restride(std::move(operand), view.extents, view.strides, offset);
}

// Strides for `sizes`, if each of those lies within one axis of the walk.
std::optional<Strides> SplitAxes(const Walk& walk, Dimensions sizes) {
  Strides strides(sizes.size());
  if (walk.count() == 0) return strides;
  const Walk::Axis* next = walk.axes().begin();
  Walk::Axis rest = {1, 0};
  for (size_t d = sizes.size(); d-- > 0;) {
    if (sizes[d] == 1) continue;
    if (rest.size == 1) rest = *next++;
    if (rest.size % sizes[d] != 0) return std::nullopt;
    strides[d] = rest.stride;
    rest = {rest.size / sizes[d], rest.stride * sizes[d]};
  }
  return strides;
}

Operand Reshape(Operand& operand, Dimensions sizes) {
  TF_RETURN_IF_ERROR(CheckSizes(operand.element_type(), sizes));
  if (xla::internal::CheckedProduct(sizes) != operand.element_count()) {
    return Invalid(Describe(operand), " has another number of elements than ",
                   Braced(sizes));
  }
  if (const auto strides = SplitAxes(Walk(ViewOf(operand)), sizes)) {
    return Restride(std::move(operand), sizes, *strides);
  }
  Operand rows = RowMajor(std::move(operand));
  TF_RETURN_IF_ERROR(rows.status());
  return Restride(std::move(rows), sizes,
                  xla::internal::RowMajorStrides(sizes));
}

Operand Iota(const Operand& outline, int64_t dimension) {
  TF_RETURN_IF_ERROR(CheckDimensions("dimension", {dimension}, outline.rank()));
  const ElementType& type = ElementTypeOf(outline.element_type());
  if (outline.element_count() == 0) {
    return Allocate(type.type, outline.dimensions());
  }
  Operand row = Allocate(type.type, {outline.dimensions()[dimension]});
  TF_RETURN_IF_ERROR(row.status());
  xla::internal::ParallelFor(
      row.element_count(), 1 << 18, [&](int64_t begin, int64_t end) {
        std::array<int64_t, 1024> numbers;
        for (; begin < end; begin += numbers.size()) {
          const auto count = std::min<int64_t>(numbers.size(), end - begin);
          std::iota(numbers.begin(), numbers.begin() + count, begin);
          xla::internal::ConvertElements(S64, type.type, numbers.data(),
                                         MutableData(row) + begin * type.bytes,
                                         count);
        }
      });
  return Broadcast(row, outline.dimensions(), {dimension});
}

}  // namespace
}  // namespace xla::ops::internal

namespace xla::ops::view {

using internal::MakeView;

Operand Broadcast(Operand operand, Dimensions leading_sizes) {
  return MakeView("Broadcast", operand, [&] {
    DimensionVector dimensions(operand.rank());
    absl::c_iota(dimensions, leading_sizes.size());
    return internal::Broadcast(
        operand, internal::Joined(leading_sizes, operand.dimensions()),
        dimensions);
  });
}

Operand BroadcastInDim(Operand operand, Dimensions sizes,
                       Dimensions dimensions) {
  return MakeView("BroadcastInDim", operand, [&] {
    return internal::Broadcast(operand, sizes, dimensions);
  });
}

Operand Transpose(Operand operand, Dimensions permutation) {
  return MakeView("Transpose", operand,
                  [&] { return internal::Transpose(operand, permutation); });
}

Operand Rev(Operand operand, Dimensions dimensions) {
  return MakeView("Rev", operand,
                  [&] { return internal::Reverse(operand, dimensions); });
}

Operand Slice(Operand operand, Dimensions start, Dimensions limit,
              Dimensions strides) {
  return MakeView("Slice", operand, [&] {
    return internal::Slice(operand, start, limit, strides);
  });
}

Operand Reshape(Operand operand, Dimensions sizes) {
  return MakeView("Reshape", operand,
                  [&] { return internal::Reshape(operand, sizes); });
}

Operand Iota(const Shape& shape, int64_t dimension) {
  const Operand outline = shape;
  return MakeView("Iota", outline,
                  [&] { return internal::Iota(outline, dimension); });
}

}  // namespace xla::ops::view
