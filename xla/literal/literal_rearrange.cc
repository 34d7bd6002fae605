// New literals with the same elements in other places. Each operation builds
// two views and copies once; none looks at the element type.

#include <algorithm>

#include "absl/algorithm/container.h"
#include "xla/base/checked_math.h"
#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/permutation_util.h"

namespace xla {
namespace {

using internal::ArrayView;
using internal::Braced;
using internal::Brief;
using internal::Invalid;
using internal::LiteralAccess;
using internal::LiteralPiece;
using internal::OrAbort;
using internal::WithContext;

// Unlike ViewOf(array), this includes what lies beyond the dynamic sizes, so
// that a result has no uninitialised elements.
ArrayView ViewToBounds(const LiteralPiece& array) {
  return internal::ViewOf(array.shape(), array.data());
}

// A literal of the valid `shape`, with the elements of `source`.
absl::StatusOr<Literal> Gather(const Shape& shape, const ArrayView& source) {
  absl::StatusOr<Literal> result = LiteralAccess::Allocate(shape);
  if (result.ok()) {
    CopyArray(source,
              internal::MutableViewOf(result->shape(), result->untyped_data()));
  }
  return result;
}

// Gives dimension `to` of `result` the size, if dynamic, of `array`'s `from`.
void CarrySize(const LiteralPiece& array, int64_t from, Literal& result,
               int64_t to) {
  if (!array.shape().is_dynamic_dimension(from)) return;
  LiteralAccess::MutableRoot(result).SetExtent(to, array.extent(from));
}

absl::Status CheckBox(const Shape& shape, absl::Span<const int64_t> start,
                      absl::Span<const int64_t> limit) {
  const auto fail = [&](const auto&... cause) {
    return Invalid("Slice: ", Braced(start), " to ", Braced(limit),
                   " does not lie within ", Brief(shape), ": ", cause...);
  };
  const absl::Span<const int64_t> bounds = shape.dimensions();
  if (start.size() != bounds.size() || limit.size() != bounds.size()) {
    return fail("its rank is ", bounds.size());
  }
  for (size_t d = 0; d < bounds.size(); ++d) {
    if (start[d] < 0 || start[d] > limit[d] || limit[d] > bounds[d]) {
      return fail("dimension ", d, " needs 0 <= start <= limit <= ", bounds[d]);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckBroadcast(const Shape& from, const Shape& to,
                            absl::Span<const int64_t> dimensions) {
  const auto fail = [&](const auto&... cause) {
    return Invalid("Broadcast: ", Brief(from), " cannot become dimensions ",
                   Braced(dimensions), " of ", Brief(to), ": ", cause...);
  };
  if (to.element_type() != from.element_type()) return fail("the types differ");
  if (dimensions.size() != from.dimensions().size()) {
    return fail("its rank is ", from.rank());
  }
  for (int64_t d = 0; d < from.rank(); ++d) {
    const int64_t target = dimensions[d];
    if (target < 0 || target >= to.rank()) {
      return fail("there is no dimension ", target);
    }
    if (absl::c_linear_search(dimensions.first(d), target)) {
      return fail("dimension ", target, " is named twice");
    }
    if (from.dimensions(d) != to.dimensions(target)) {
      return fail("size ", from.dimensions(d), " differs from size ",
                  to.dimensions(target));
    }
  }
  return WithContext("Broadcast", internal::CheckLiteralShape(to));
}

// Makes the dimensions that are dynamic in `from` so in the compatible `to`.
void KeepDynamic(const Shape& from, Shape& to) {
  if (from.IsTuple()) {
    for (size_t i = 0; i < from.tuple_shapes().size(); ++i) {
      KeepDynamic(from.tuple_shapes()[i], (*to.mutable_tuple_shapes())[i]);
    }
  } else if (!from.is_static()) {
    for (int64_t d = 0; d < from.rank(); ++d) {
      if (from.is_dynamic_dimension(d)) to.set_dynamic_dimension(d, true);
    }
  }
}

absl::StatusOr<Literal> CopyToShape(const LiteralPiece& from,
                                    const Shape& shape) {
  TF_RETURN_IF_ERROR(
      WithContext("Relayout", internal::CheckLiteralShape(shape)));
  LiteralPiece copy(shape);
  TF_RETURN_IF_ERROR(internal::CopyPiece(from, copy));
  return LiteralAccess::Wrap(std::move(copy));
}

Shape StaticShape(const LiteralPiece& piece) {
  Shape shape = piece.shape();
  for (size_t i = 0; i < piece.members().size(); ++i) {
    (*shape.mutable_tuple_shapes())[i] = StaticShape(piece.members()[i]);
  }
  for (int64_t d = 0; shape.IsArray() && d < shape.rank(); ++d) {
    shape.set_dynamic_dimension(d, false);
    shape.set_dimensions(d, piece.extent(d));
  }
  return shape;
}

// Gives `to` the current sizes of `from`, if they fit.
bool SetSizesWithinBounds(const LiteralPiece& from, LiteralPiece& to) {
  if (from.shape().element_type() != to.shape().element_type() ||
      from.members().size() != to.members().size()) {
    return false;
  }
  for (size_t i = 0; i < from.members().size(); ++i) {
    if (!SetSizesWithinBounds(from.members()[i], to.members()[i])) return false;
  }
  if (!to.shape().IsArray()) return true;
  if (from.shape().rank() != to.shape().rank()) return false;
  for (int64_t d = 0; d < to.shape().rank(); ++d) {
    if (to.shape().is_dynamic_dimension(d) && from.extent(d) <= to.extent(d)) {
      to.SetExtent(d, from.extent(d));
    }
    if (from.extent(d) != to.extent(d)) return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<Literal> LiteralBase::TryRelayout(
    const Layout& new_layout, const ShapeIndex& shape_index) const {
  const LiteralPiece* part = root_->Find(shape_index);
  if (part == nullptr) {
    return internal::NoSuchPart("Relayout", shape(), shape_index);
  }
  if (!part->shape().IsArray()) return part->CheckArray("Relayout");
  Shape result = shape();
  *ShapeUtil::GetMutableSubshape(&result, shape_index)->mutable_layout() =
      new_layout;
  return CopyToShape(*root_, result);
}

absl::StatusOr<Literal> LiteralBase::TryRelayout(
    const Shape& shape_with_layout) const {
  if (!ShapeUtil::Compatible(shape(), shape_with_layout)) {
    return Invalid("Relayout: ", Brief(shape()), " differs from ",
                   Brief(shape_with_layout), " in more than its layout");
  }
  Shape result = shape_with_layout;
  KeepDynamic(shape(), result);
  return CopyToShape(*root_, result);
}

Literal LiteralBase::Relayout(const Layout& new_layout,
                              const ShapeIndex& shape_index) const {
  return OrAbort(TryRelayout(new_layout, shape_index));
}

Literal LiteralBase::Relayout(const Shape& shape_with_layout) const {
  return OrAbort(TryRelayout(shape_with_layout));
}

absl::StatusOr<Literal> LiteralBase::Reshape(
    absl::Span<const int64_t> dimensions) const {
  TF_RETURN_IF_ERROR(root_->CheckArray("Reshape"));
  if (!shape().is_static()) {
    return absl::UnimplementedError(absl::StrCat(
        "Reshape: ", Brief(shape()), " is dynamic; call ToStatic() first"));
  }
  absl::StatusOr<Shape> reshaped =
      ShapeUtil::MakeValidatedShape(shape().element_type(), dimensions);
  if (!reshaped.ok()) return WithContext("Reshape", reshaped.status());
  if (!reshaped->is_static() ||
      internal::CheckedProduct(dimensions) != element_count()) {
    return Invalid("Reshape: the ", element_count(), " elements of ",
                   Brief(shape()), " cannot make up ", Brief(*reshaped));
  }
  TF_ASSIGN_OR_RETURN(Literal result, LiteralAccess::Allocate(*reshaped));
  const ArrayView source = ViewToBounds(*root_);
  CopyArray(source, internal::MutableRowMajorView(source.type, source.extents,
                                                  result.untyped_data()));
  return result;
}

absl::StatusOr<Literal> LiteralBase::Broadcast(
    const Shape& result_shape, absl::Span<const int64_t> dimensions) const {
  TF_RETURN_IF_ERROR(root_->CheckArray("Broadcast"));
  TF_RETURN_IF_ERROR(CheckBroadcast(shape(), result_shape, dimensions));
  ArrayView source = ViewToBounds(*root_);
  internal::Strides strides(result_shape.rank(), 0);
  for (size_t d = 0; d < dimensions.size(); ++d) {
    strides[dimensions[d]] = source.strides[d];
  }
  source.strides = std::move(strides);
  source.extents.assign(result_shape.dimensions().begin(),
                        result_shape.dimensions().end());
  absl::StatusOr<Literal> result = Gather(result_shape, source);
  for (int64_t d = 0; result.ok() && d < shape().rank(); ++d) {
    CarrySize(*root_, d, *result, dimensions[d]);
  }
  return result;
}

Literal LiteralBase::Repeat(int64_t times) const {
  DimensionVector bounds = {times};
  DimensionVector dimensions;
  for (const int64_t bound : shape().dimensions()) {
    dimensions.push_back(static_cast<int64_t>(bounds.size()));
    bounds.push_back(bound);
  }
  return OrAbort(Broadcast(ShapeUtil::MakeShape(shape().element_type(), bounds),
                           dimensions));
}

absl::StatusOr<Literal> LiteralBase::TryTranspose(
    absl::Span<const int64_t> permutation) const {
  TF_RETURN_IF_ERROR(root_->CheckArray("Transpose"));
  if (permutation.size() != shape().dimensions().size() ||
      !IsPermutation(permutation)) {
    return Invalid("Transpose: ", Braced(permutation),
                   " does not name each dimension of ", Brief(shape()),
                   " once");
  }
  TF_ASSIGN_OR_RETURN(Literal result,
                      LiteralAccess::Allocate(
                          ShapeUtil::PermuteDimensions(permutation, shape())));
  internal::CopyBytes(root_->data(), result.untyped_data(), size_bytes());
  for (int64_t d = 0; d < shape().rank(); ++d) {
    CarrySize(*root_, permutation[d], result, d);
  }
  return result;
}

Literal LiteralBase::Transpose(absl::Span<const int64_t> permutation) const {
  return OrAbort(TryTranspose(permutation));
}

absl::StatusOr<Literal> LiteralBase::TrySlice(
    absl::Span<const int64_t> start_indices,
    absl::Span<const int64_t> limit_indices) const {
  TF_RETURN_IF_ERROR(root_->CheckArray("Slice"));
  TF_RETURN_IF_ERROR(CheckBox(shape(), start_indices, limit_indices));
  const ArrayView box =
      ViewToBounds(*root_).Slice(start_indices, limit_indices);
  absl::StatusOr<Literal> result =
      Gather(ShapeUtil::MakeShapeWithDenseLayout(
                 box.type, box.extents, shape().layout().minor_to_major()),
             box);
  for (int64_t d = 0; result.ok() && d < shape().rank(); ++d) {
    if (!shape().is_dynamic_dimension(d)) continue;
    LiteralAccess::MutableRoot(*result).SetExtent(
        d, std::clamp<int64_t>(root_->extent(d) - start_indices[d], 0,
                               box.extents[d]));
  }
  return result;
}

Literal LiteralBase::Slice(absl::Span<const int64_t> start_indices,
                           absl::Span<const int64_t> limit_indices) const {
  return OrAbort(TrySlice(start_indices, limit_indices));
}

Literal LiteralBase::ToStatic() const {
  Literal result = LiteralAccess::Wrap(LiteralPiece(StaticShape(*root_)));
  OrAbort(result.CopyFrom(*this, {}, {}, /*only_dynamic_bound=*/true));
  return result;
}

Literal LiteralBase::ToBoundedDynamic(const Shape& bounded_shape) const {
  Literal result = CreateFromShape(bounded_shape);
  if (!SetSizesWithinBounds(*root_, LiteralAccess::MutableRoot(result))) {
    internal::AbortWith(
        Invalid("ToBoundedDynamic: ", Brief(StaticShape(*root_)),
                " does not fit ", Brief(bounded_shape)));
  }
  OrAbort(result.CopyFrom(*this, {}, {}, /*only_dynamic_bound=*/true));
  return result;
}

}  // namespace xla
