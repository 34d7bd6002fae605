#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/permutation_util.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_walk.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

using internal::EditArrays;
using internal::EditLayouts;

void CheckIsArray(const char* caller, const Shape& shape) {
  CHECK(shape.IsArray()) << "ShapeUtil::" << caller << ": " << shape
                         << " is not an array";
}

// Adds a last dimension that is `position`th fastest in memory.
void AppendDimension(const char* caller, int64_t size, int64_t position,
                     Shape* array) {
  CheckIsArray(caller, *array);
  if (array->has_layout()) {
    InsertAt(array->mutable_layout()->mutable_minor_to_major(), position,
             array->rank());
  }
  array->add_dimensions(size, size == Shape::kUnboundedSize);
}

}  // namespace

Shape ShapeUtil::ChangeElementType(const Shape& shape, PrimitiveType type) {
  const bool packable = primitive_util::IsSubByteNonPredType(type);
  Shape changed = shape;
  EditLayouts(changed, [&](Layout& layout) {
    const int64_t bits = layout.element_size_in_bits();
    layout.set_element_size_in_bits(
        packable && bits != 0
            ? std::max<int64_t>(bits, primitive_util::BitWidth(type))
            : 0);
  });
  EditArrays(changed, [type](Shape& array) { array.set_element_type(type); });
  return changed;
}

Shape ShapeUtil::MakeStaticShape(const Shape& shape) {
  Shape fixed = MakeShapeWithStaticDimensions(shape);
  EditLayouts(fixed, [](Layout& layout) {
    layout.set_dynamic_shape_metadata_prefix_bytes(0);
  });
  return fixed;
}

Shape ShapeUtil::MakeShapeWithStaticDimensions(const Shape& shape) {
  Shape fixed = shape;
  fixed.clear_dynamic_dimensions();
  return fixed;
}

Shape ShapeUtil::DeviceShapeToHostShape(Shape shape) {
  EditLayouts(shape, [](Layout& layout) {
    layout.clear_tiles()
        .set_tail_padding_alignment_in_elements(1)
        .set_element_size_in_bits(0)
        .set_memory_space(Layout::kDefaultMemorySpace)
        .set_dynamic_shape_metadata_prefix_bytes(0)
        .clear_physical_shape();
  });
  return shape;
}

bool ShapeUtil::DeviceShapeIsHostShape(const Shape& shape) {
  return DeviceShapeToHostShape(shape) == shape;
}

Shape ShapeUtil::MoveDimToMajor(const Shape& shape, int64_t dimension) {
  Shape moved = shape;
  EditArrays(moved, [dimension](Shape& array) {
    if (!array.has_layout()) LayoutUtil::SetToDefaultLayout(&array);
    *array.mutable_layout() = LayoutUtil::MoveDimToMajor(
        Layout(LayoutUtil::MinorToMajor(array)), dimension);
  });
  return moved;
}

void ShapeUtil::UpdateElementSizeInBits(Shape* shape, bool pack_subbyte_types) {
  EditArrays(*shape, [pack_subbyte_types](Shape& array) {
    if (!array.has_layout()) return;
    const PrimitiveType type = array.element_type();
    const bool pack =
        pack_subbyte_types && primitive_util::IsSubByteNonPredType(type);
    array.mutable_layout()->set_element_size_in_bits(
        pack ? primitive_util::BitWidth(type) : 0);
  });
}

Shape ShapeUtil::ComplexComponentShape(const Shape& shape) {
  return ChangeElementType(
      shape, primitive_util::ComplexComponentType(shape.element_type()));
}

void ShapeUtil::UpdateDynamicDimension(Shape* shape, ShapeIndexView index,
                                       int64_t dimension, bool is_dynamic) {
  Shape* array = GetMutableSubshape(shape, index);
  array->mutable_dynamic_dimensions()[GetDimensionNumber(*array, dimension)] =
      is_dynamic;
}

void ShapeUtil::CopyDynamicDimensions(Shape* to, const Shape& from) {
  CHECK(SameRank(*to, from))
      << "ShapeUtil::CopyDynamicDimensions: from " << from << " to " << *to;
  for (int i = 0; i < from.dimensions_size(); ++i) {
    to->set_dynamic_dimension(i, from.is_dynamic_dimension(i));
  }
}

void ShapeUtil::AppendMajorDimension(int64_t size, Shape* shape) {
  AppendDimension("AppendMajorDimension", size, shape->rank(), shape);
}

void ShapeUtil::AppendMinorDimension(int64_t size, Shape* shape) {
  AppendDimension("AppendMinorDimension", size, 0, shape);
}

Shape ShapeUtil::PrependMajorDimension(int64_t size, Shape shape) {
  if (shape.has_layout()) {
    *shape.mutable_layout() = Layout(LayoutUtil::MinorToMajor(shape));
  }
  DimensionVector last_first = {shape.rank()};
  for (int64_t i = 0; i < shape.rank(); ++i) last_first.push_back(i);
  AppendDimension("PrependMajorDimension", size, shape.rank(), &shape);
  return PermuteDimensions(last_first, shape);
}

Shape ShapeUtil::InsertDimensionAtIndex(Shape shape, int64_t index,
                                        int64_t size) {
  const int64_t rank = shape.rank();
  CHECK(index >= 0 && index <= rank)
      << "ShapeUtil::InsertDimensionAtIndex: " << shape << " has no place "
      << index;
  const int64_t position =
      shape.has_layout() && index < rank
          ? FindIndex(shape.layout().minor_to_major(), index) + 1
          : 0;
  AppendDimension("InsertDimensionAtIndex", size, position, &shape);
  // Splits number the dimensions in memory order.
  EditLayouts(shape, [&](Layout& layout) {
    for (int i = 0; i < layout.split_configs_size(); ++i) {
      SplitConfig& split = *layout.mutable_split_configs(i);
      if (split.dimension() >= rank - position) {
        split.set_dimension(split.dimension() + 1);
      }
    }
  });
  DimensionVector order(rank);
  absl::c_iota(order, 0);
  InsertAt(&order, index, rank);
  return PermuteDimensions(order, shape);
}

Shape ShapeUtil::InsertDimensionsAtIndex(Shape shape, int64_t index,
                                         absl::Span<const int64_t> sizes) {
  for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
    shape = InsertDimensionAtIndex(std::move(shape), index, *size);
  }
  return shape;
}

Shape ShapeUtil::DeleteDimension(int64_t dimension, Shape shape) {
  shape.DeleteDimension(dimension);
  return shape;
}

Shape ShapeUtil::DeleteDimensions(absl::Span<const int64_t> dimensions,
                                  Shape shape) {
  shape.DeleteDimensions(dimensions);
  return shape;
}

Shape ShapeUtil::FilterDimensions(absl::FunctionRef<bool(int64_t)> keep,
                                  Shape shape) {
  DimensionVector doomed;
  for (int64_t i = 0; i < shape.rank(); ++i) {
    if (!keep(i)) doomed.push_back(i);
  }
  return DeleteDimensions(doomed, std::move(shape));
}

Shape ShapeUtil::DropDegenerateDimensions(const Shape& shape) {
  return FilterDimensions([&](int64_t i) { return shape.dimensions()[i] != 1; },
                          shape);
}

Shape ShapeUtil::PermuteDimensions(absl::Span<const int64_t> permutation,
                                   const Shape& shape) {
  internal::CheckPermutation("ShapeUtil::PermuteDimensions", permutation,
                             shape.dimensions().size());
  Shape permuted = shape;
  DimensionVector new_number(permutation.size());
  for (int i = 0; i < shape.dimensions_size(); ++i) {
    const int64_t source = permutation[i];
    new_number[source] = i;
    permuted.set_dimensions(i, shape.dimensions()[source],
                            shape.dynamic_dimensions()[source]);
  }
  EditLayouts(permuted, [&](Layout& layout) {
    for (int64_t& entry : *layout.mutable_minor_to_major()) {
      entry = new_number[entry];
    }
  });
  return permuted;
}

Shape ShapeUtil::PermuteDimensionsIgnoringLayout(
    absl::Span<const int64_t> permutation, const Shape& shape) {
  Shape permuted = PermuteDimensions(permutation, shape);
  if (shape.has_layout()) *permuted.mutable_layout() = shape.layout();
  return permuted;
}

absl::StatusOr<Shape>
ShapeUtil::MakeValidatedShapeWithDescendingLayoutAndSamePhysicalLayout(
    const Shape& shape) {
  TF_RETURN_IF_ERROR(ValidateShape(shape));
  if (!shape.IsArray()) {
    return InvalidArgument("%s is not an array", shape.ToString());
  }
  return MakeShapeWithDescendingLayoutAndSamePhysicalLayout(shape);
}

Shape ShapeUtil::MakeShapeWithDescendingLayoutAndSamePhysicalLayout(
    const Shape& shape) {
  const Layout& old = shape.layout();
  const DimensionVector major_to_minor(old.minor_to_major().rbegin(),
                                       old.minor_to_major().rend());
  Shape normal = PermuteDimensions(major_to_minor, shape);
  Layout layout(LayoutUtil::MinorToMajor(normal), old.tiles(),
                old.element_size_in_bits());
  layout.set_memory_space(old.memory_space())
      .set_tail_padding_alignment_in_elements(
          old.tail_padding_alignment_in_elements());
  *normal.mutable_layout() = std::move(layout);
  return normal;
}

}  // namespace xla
