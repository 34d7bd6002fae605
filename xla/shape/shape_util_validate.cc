// What makes a shape or a layout valid.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/permutation_util.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape/tiling.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

using internal::Counted;
using internal::Describe;

constexpr size_t kDescriptionLimit = 200;

absl::Status Validate(const Shape& shape, bool need_layout, int depth);

// Names the shape in front of what is wrong with it.
absl::Status About(const Shape& shape, const absl::Status& problem) {
  if (problem.ok()) return problem;
  return AddStatus(problem, absl::StrCat("shape ", Describe(shape)));
}

absl::Status TooLarge() {
  return absl::InvalidArgumentError("it takes 2^63 bytes or more");
}

absl::Status CheckOrder(const Layout& layout, int64_t rank) {
  if (layout.minor_to_major_size() != rank) {
    return InvalidArgument("the layout orders %s, but the array has %d",
                           Counted(layout.minor_to_major_size(), "dimension"),
                           rank);
  }
  if (IsPermutation(layout.minor_to_major())) return absl::OkStatus();
  return InvalidArgument(
      "the layout must name each dimension from 0 to %d exactly once",
      rank - 1);
}

absl::Status CheckNumbers(const Layout& layout) {
  if (layout.tail_padding_alignment_in_elements() < 1) {
    return InvalidArgument("the tail padding alignment L must be 1 or more");
  }
  if (layout.element_size_in_bits() < 0) {
    return InvalidArgument("the element size E must not be negative");
  }
  if (layout.dynamic_shape_metadata_prefix_bytes() < 0) {
    return InvalidArgument("the metadata size M must not be negative");
  }
  return absl::OkStatus();
}

absl::Status CheckLevels(const Layout& layout) {
  const int rank = layout.minor_to_major_size();
  for (const int count :
       {layout.dim_level_types_size(), layout.dim_unique_size(),
        layout.dim_ordered_size()}) {
    if (count != 0 && count != rank) {
      return InvalidArgument("D describes %s, but the array has %d",
                             Counted(count, "dimension"), rank);
    }
  }
  for (int i = 0; i < rank; ++i) {
    const DimLevelType level = LayoutUtil::GetDimLevelType(layout, i);
    if (!DimLevelType_IsValid(level)) {
      return InvalidArgument("dimension %d has the unknown level type %d", i,
                             static_cast<int>(level));
    }
    if (!LayoutUtil::ValidateDimLevel(level, LayoutUtil::DimUnique(layout, i),
                                      LayoutUtil::DimOrdered(layout, i))) {
      return InvalidArgument(
          "dimension %d is dense, so it must be unique and ordered", i);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckDense(const Layout& layout) {
  if (layout.has_physical_shape() ||
      layout.index_primitive_type() != PRIMITIVE_TYPE_INVALID ||
      layout.pointer_primitive_type() != PRIMITIVE_TYPE_INVALID) {
    return InvalidArgument("only a sparse layout can have #, * or P");
  }
  for (const Tile& tile : layout.tiles()) {
    TF_RETURN_IF_ERROR(internal::ValidateTile(tile));
  }
  return absl::OkStatus();
}

absl::Status CheckSparse(const Layout& layout, int depth) {
  if (!layout.tiles().empty()) {
    return InvalidArgument("a sparse layout cannot have tiles");
  }
  for (const PrimitiveType type :
       {layout.index_primitive_type(), layout.pointer_primitive_type()}) {
    if (type != PRIMITIVE_TYPE_INVALID &&
        !primitive_util::IsIntegralType(type)) {
      return InvalidArgument("the types in # and * must be integers");
    }
  }
  if (!layout.has_physical_shape()) return absl::OkStatus();
  if (depth >= internal::kMaxNesting) return internal::NestedTooDeeply();
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachLeafShapeWithStatus(
      layout.physical_shape(), [](const Shape& leaf, const ShapeIndex&) {
        return LayoutUtil::IsSparseArray(leaf)
                   ? InvalidArgument("the arrays in P must be dense")
                   : absl::OkStatus();
      }));
  return Validate(layout.physical_shape(), /*need_layout=*/false, depth + 1);
}

absl::Status CheckLayout(const Layout& layout, int64_t rank, int depth) {
  TF_RETURN_IF_ERROR(CheckOrder(layout, rank));
  if (!layout.may_have_attributes()) return absl::OkStatus();
  TF_RETURN_IF_ERROR(CheckNumbers(layout));
  TF_RETURN_IF_ERROR(CheckLevels(layout));
  return LayoutUtil::IsDense(layout) ? CheckDense(layout)
                                     : CheckSparse(layout, depth);
}

absl::Status CheckDimensions(const Shape& array) {
  int64_t bytes = primitive_util::ByteWidth(array.element_type());
  for (int i = 0; i < array.dimensions_size(); ++i) {
    const int64_t size = array.dimensions(i);
    if (size == Shape::kUnboundedSize) {
      if (array.is_dynamic_dimension(i)) continue;
      return InvalidArgument("dimension %d is unbounded, so it must be dynamic",
                             i);
    }
    if (size < 0) return InvalidArgument("dimension %d has a negative size", i);
    if (__builtin_mul_overflow(bytes, size, &bytes)) return TooLarge();
  }
  return absl::OkStatus();
}

// Padding and a large E can make an array too large whose elements are not.
absl::Status CheckStoredSize(const Shape& array) {
  const Layout& layout = array.layout();
  if (!layout.may_have_attributes()) return absl::OkStatus();
  const std::optional<int64_t> count =
      internal::TiledElementCount(array.dimensions(), layout);
  const bool fits =
      count && internal::BytesOfElements(*count, array.element_type(),
                                         layout.element_size_in_bits());
  return fits ? absl::OkStatus() : TooLarge();
}

absl::Status CheckArray(const Shape& array, int depth) {
  TF_RETURN_IF_ERROR(CheckDimensions(array));
  if (!array.has_layout()) return absl::OkStatus();
  TF_RETURN_IF_ERROR(CheckLayout(array.layout(), array.rank(), depth));
  return CheckStoredSize(array);
}

absl::Status MissingLayout(const Shape& array) {
  return InvalidArgument("shape %s does not have a layout", Describe(array));
}

absl::Status NotAnArray(const Shape& shape) {
  return About(shape,
               InvalidArgument("only an array has dimensions or a layout"));
}

absl::Status Validate(const Shape& shape, bool need_layout, int depth) {
  if (shape.rank() > internal::kMaxRank) return internal::RankTooHigh();
  if (shape.element_type() == BUFFER) {
    return InvalidArgument("a buffer must hold one array");
  }
  if (!shape.IsTuple() && !shape.tuple_shapes().empty()) {
    return About(shape, InvalidArgument("only a tuple has members"));
  }
  if (shape.IsArray()) {
    TF_RETURN_IF_ERROR(About(shape, CheckArray(shape, depth)));
    return need_layout && !shape.has_layout() ? MissingLayout(shape)
                                              : absl::OkStatus();
  }
  if (!shape.IsTuple() && !shape.IsToken() && !shape.IsOpaque()) {
    return InvalidArgument("a shape has the invalid element type %d",
                           static_cast<int>(shape.element_type()));
  }
  if (shape.rank() > 0 || shape.has_layout()) return NotAnArray(shape);
  if (shape.IsTuple() && depth >= internal::kMaxNesting) {
    return internal::NestedTooDeeply();
  }
  for (const Shape& member : shape.tuple_shapes()) {
    TF_RETURN_IF_ERROR(Validate(member, need_layout, depth + 1));
  }
  return absl::OkStatus();
}

}  // namespace

namespace internal {

std::string Describe(const Shape& shape) {
  return Abbreviated(shape.ToString(/*print_layout=*/true), kDescriptionLimit);
}

absl::Status ValidateTile(const Tile& tile) {
  bool valid = !tile.dimensions().empty();
  for (const int64_t size : tile.dimensions()) {
    valid = valid && (size > 0 || size == Tile::kCombineDimension);
  }
  if (valid) return absl::OkStatus();
  return InvalidArgument("the tile %s needs sizes, each positive or *",
                         Abbreviated(tile.ToString()));
}

absl::Status ValidateLayoutAlone(const Layout& layout) {
  if (layout.minor_to_major_size() > kMaxRank) return RankTooHigh();
  const absl::Status problem =
      CheckLayout(layout, layout.minor_to_major_size(), /*depth=*/0);
  if (problem.ok()) return absl::OkStatus();
  return AddStatus(
      problem, "layout " + Abbreviated(layout.ToString(), kDescriptionLimit));
}

absl::Status RankTooHigh() {
  return InvalidArgument("an array can have a rank of at most %d", kMaxRank);
}

absl::Status NestedTooDeeply() {
  return InvalidArgument("tuples can be nested at most %d deep", kMaxNesting);
}

}  // namespace internal

absl::Status ShapeUtil::ValidateShape(const Shape& shape) {
  return Validate(shape, /*need_layout=*/true, /*depth=*/0);
}

absl::Status ShapeUtil::ValidateShapeWithOptionalLayout(const Shape& shape) {
  return Validate(shape, /*need_layout=*/false, /*depth=*/0);
}

absl::Status LayoutUtil::ValidateLayoutInShape(const Shape& shape,
                                               bool allow_missing_layouts) {
  return ShapeUtil::ForEachSubshapeWithStatus(
      shape, [&](const Shape& subshape, const ShapeIndex&) {
        if (subshape.has_layout()) {
          return subshape.IsArray()
                     ? ValidateLayoutForShape(subshape.layout(), subshape)
                     : NotAnArray(subshape);
        }
        return subshape.IsArray() && !allow_missing_layouts
                   ? MissingLayout(subshape)
                   : absl::OkStatus();
      });
}

absl::Status LayoutUtil::ValidateLayoutForShape(const Layout& layout,
                                                const Shape& shape) {
  if (!shape.IsArray()) {
    return !shape.IsTuple() && layout == Layout() ? absl::OkStatus()
                                                  : NotAnArray(shape);
  }
  const absl::Status problem = CheckLayout(layout, shape.rank(), /*depth=*/0);
  if (problem.ok()) return absl::OkStatus();
  Shape laid_out = shape;
  *laid_out.mutable_layout() = layout;
  return About(laid_out, problem);
}

bool LayoutUtil::ValidateDimLevel(DimLevelType level, bool unique,
                                  bool ordered) {
  return level != DIM_DENSE || (unique && ordered);
}

}  // namespace xla
