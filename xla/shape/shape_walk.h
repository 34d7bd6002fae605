// Walks through tuples that need no ShapeIndex, and so cost less than those of
// ShapeUtil.

#ifndef XLA_SHAPE_SHAPE_WALK_H_
#define XLA_SHAPE_SHAPE_WALK_H_

#include "absl/algorithm/container.h"
#include "xla/shape.h"

namespace xla::internal {

// Calls `edit(Shape&)` on each array in `shape`.
template <typename Edit>
void EditArrays(Shape& shape, const Edit& edit) {
  if (shape.IsArray()) edit(shape);
  for (Shape& member : *shape.mutable_tuple_shapes()) EditArrays(member, edit);
}

// Calls `edit(Layout&)` on each layout in `shape`.
template <typename Edit>
void EditLayouts(Shape& shape, const Edit& edit) {
  EditArrays(shape, [&](Shape& array) {
    if (array.has_layout()) edit(*array.mutable_layout());
  });
}

// Whether `test(const Shape&)` holds for some leaf of `shape`.
template <typename Test>
bool AnyLeaf(const Shape& shape, const Test& test) {
  if (!shape.IsTuple()) return test(shape);
  return absl::c_any_of(shape.tuple_shapes(), [&](const Shape& member) {
    return AnyLeaf(member, test);
  });
}

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_WALK_H_
