#include "xla/shape_layout.h"

#include "absl/status/status.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape/shape_walk.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"

namespace xla {
namespace {

absl::Status CheckCompatible(const Shape& other, const Shape& own) {
  if (ShapeUtil::Compatible(other, own)) return absl::OkStatus();
  return InvalidArgument("%s cannot share its layouts with %s",
                         internal::Describe(other), internal::Describe(own));
}

bool HasTiles(const Shape& shape) {
  return internal::AnyLeaf(shape, [](const Shape& leaf) {
    return leaf.has_layout() && !leaf.layout().tiles().empty();
  });
}

}  // namespace

absl::Status ShapeLayout::CopyLayoutFromShape(const Shape& other) {
  TF_RETURN_IF_ERROR(CheckCompatible(other, shape_));
  // As in XLA, the dynamic flags travel with the layouts.
  shape_ = other;
  return absl::OkStatus();
}

absl::Status ShapeLayout::AssignLayoutToShape(Shape* other) const {
  TF_RETURN_IF_ERROR(CheckCompatible(*other, shape_));
  *other = shape_;
  return absl::OkStatus();
}

bool ShapeLayout::MatchesLayoutInShape(const Shape& other,
                                       bool minor_to_major_only,
                                       bool ignore_fully_empty_tiling) const {
  Shape::Equal equal = Shape::Equal().IgnoreDynamicDimension();
  if (minor_to_major_only) equal.MinorToMajorOnlyInLayout();
  if (ignore_fully_empty_tiling && !(HasTiles(shape_) && HasTiles(other))) {
    equal.IgnoreTilesInLayout();
  }
  return equal(other, shape_);
}

void ShapeLayout::ResetLayout(const Layout& layout, ShapeIndexView index) {
  Shape* array = ShapeUtil::GetMutableSubshape(&shape_, index);
  CHECK_OK(LayoutUtil::ValidateLayoutForShape(layout, *array))
      << "in ShapeLayout::ResetLayout";
  *array->mutable_layout() = layout;
}

void ShapeLayout::Clear(ShapeIndexView index) {
  LayoutUtil::ClearLayout(ShapeUtil::GetMutableSubshape(&shape_, index));
}

}  // namespace xla
