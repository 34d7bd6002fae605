// A shape whose layouts can change while all else about it stays, as a
// layout-assignment pass keeps one for each parameter and result:
//
//   ShapeLayout result(ShapeUtil::MakeShape(F32, {2, 3}));
//   result.ResetLayout(LayoutUtil::MakeLayout({0, 1}));
//   result.ToString();  // "f32[2,3]{0,1}"
//
// It is a plain value, with its own copy of the shape.

#ifndef XLA_SHAPE_LAYOUT_H_
#define XLA_SHAPE_LAYOUT_H_

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/printer.h"
#include "xla/shape.h"
#include "xla/shape_util.h"

namespace xla {

class ShapeLayout {
 public:
  explicit ShapeLayout(Shape shape) : shape_(std::move(shape)) {}

  const Shape& shape() const { return shape_; }
  // Aborts unless the shape is an array with a layout.
  const Layout& layout() const { return shape_.layout(); }

  // Whether every array, or some array, has a layout.
  bool LayoutIsSet() const { return LayoutUtil::HasLayout(shape_); }
  bool AnyLayoutIsSet() const { return LayoutUtil::HasAnyLayout(shape_); }

  // Both fail unless the other shape is compatible with this one.
  absl::Status CopyLayoutFromShape(const Shape& other);
  absl::Status AssignLayoutToShape(Shape* other) const;

  // Whether `other` is compatible and has these layouts. With
  // `ignore_fully_empty_tiling`, tiles count only if both shapes have some.
  bool MatchesLayoutInShape(const Shape& other,
                            bool minor_to_major_only = false,
                            bool ignore_fully_empty_tiling = false) const;

  // Replaces the layout of the array at `index`. Aborts if it does not suit.
  void ResetLayout(const Layout& layout, ShapeIndexView index = {});
  void SetToDefaultLayout() { LayoutUtil::SetToDefaultLayout(&shape_); }
  // Removes the layouts at and below `index`.
  void Clear(ShapeIndexView index = {});
  void ClearDynamicShape() { shape_.clear_dynamic_dimensions(); }

  void Print(Printer* printer) const {
    ShapeUtil::PrintHumanStringWithLayout(printer, shape_);
  }
  std::string ToString() const {
    return ShapeUtil::HumanStringWithLayout(shape_);
  }

  bool operator==(const ShapeLayout& other) const {
    return shape_ == other.shape_;
  }
  bool operator!=(const ShapeLayout& other) const { return !(*this == other); }

 private:
  Shape shape_;
};

}  // namespace xla

#endif  // XLA_SHAPE_LAYOUT_H_
