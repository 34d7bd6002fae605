#include "xla/layout_util.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "xla/base/checked_math.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/index_util.h"
#include "xla/layout.h"
#include "xla/permutation_util.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape/shape_walk.h"
#include "xla/shape/tiling.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

using internal::AnyLeaf;

bool LacksLayout(const Shape& leaf) {
  return leaf.IsArray() && !leaf.has_layout();
}

// Whether the two agree in nesting, and `test` holds for each pair of leaves.
template <typename Test>
bool LeavesMatch(const Shape& a, const Shape& b, const Test& test) {
  if (!a.IsTuple() && !b.IsTuple()) return test(a, b);
  return a.IsTuple() && b.IsTuple() &&
         absl::c_equal(a.tuple_shapes(), b.tuple_shapes(),
                       [&](const Shape& x, const Shape& y) {
                         return LeavesMatch(x, y, test);
                       });
}

void CopyLayouts(const Shape& from, Shape* to) {
  if (from.has_layout()) {
    *to->mutable_layout() = from.layout();
  } else {
    to->clear_layout();
  }
  for (int i = 0; i < from.tuple_shapes_size(); ++i) {
    CopyLayouts(from.tuple_shapes(i), to->mutable_tuple_shapes(i));
  }
}

bool IsCompressedMatrix(const Layout& layout,
                        absl::Span<const int64_t> minor_to_major) {
  return layout.minor_to_major() == minor_to_major &&
         layout.dim_level_types_size() == 2 &&
         layout.dim_level_type(0) == DIM_DENSE &&
         layout.dim_level_type(1) == DIM_COMPRESSED;
}

}  // namespace

Layout LayoutUtil::MakeLayoutFromMajorToMinor(
    absl::Span<const int64_t> major_to_minor) {
  Layout layout(major_to_minor);
  absl::c_reverse(*layout.mutable_minor_to_major());
  return layout;
}

Layout LayoutUtil::MakeDescendingLayout(int64_t rank) {
  Layout layout;
  while (rank > 0) layout.add_minor_to_major(--rank);
  return layout;
}

Layout LayoutUtil::MakeAscendingLayout(int64_t rank) {
  Layout layout;
  for (int64_t i = 0; i < rank; ++i) layout.add_minor_to_major(i);
  return layout;
}

Layout LayoutUtil::GetDefaultLayoutForShape(const Shape& shape) {
  CHECK(!shape.IsTuple()) << "LayoutUtil::GetDefaultLayoutForShape: " << shape
                          << " is a tuple";
  return MakeDescendingLayout(shape.rank());
}

Layout LayoutUtil::MoveDimToMajor(const Layout& layout, int64_t dimension) {
  Layout moved = layout;
  DimensionVector& order = *moved.mutable_minor_to_major();
  const auto found = absl::c_find(order, dimension);
  CHECK(found != order.end()) << "MoveDimToMajor: the layout " << layout
                              << " has no dimension " << dimension;
  std::rotate(found, found + 1, order.end());
  return moved;
}

Layout LayoutUtil::MoveDimToMinor(const Layout& layout, int64_t dimension) {
  Layout moved = MoveDimToMajor(layout, dimension);
  DimensionVector& order = *moved.mutable_minor_to_major();
  std::rotate(order.begin(), order.end() - 1, order.end());
  return moved;
}

void LayoutUtil::SetToDefaultLayout(Shape* shape) {
  if (!shape->IsArray()) shape->clear_layout();
  internal::EditArrays(*shape, [](Shape& array) {
    Layout& layout = array.mutable_layout()->clear_minor_to_major();
    for (int64_t i = array.rank(); i > 0;) layout.add_minor_to_major(--i);
  });
}

void LayoutUtil::SetToDefaultLayout(ProgramShape* shape) {
  for (Shape& parameter : *shape->mutable_parameters()) {
    SetToDefaultLayout(&parameter);
  }
  SetToDefaultLayout(shape->mutable_result());
}

Shape LayoutUtil::GetWithDefaultLayout(const Shape& shape) {
  Shape copy = shape;
  SetToDefaultLayout(&copy);
  return copy;
}

void LayoutUtil::ClearLayout(Shape* shape) {
  shape->clear_layout();
  for (Shape& member : *shape->mutable_tuple_shapes()) ClearLayout(&member);
}

void LayoutUtil::ClearLayout(ProgramShape* shape) {
  for (Shape& parameter : *shape->mutable_parameters()) ClearLayout(&parameter);
  ClearLayout(shape->mutable_result());
}

void LayoutUtil::ClearTiles(Shape* shape) {
  internal::EditLayouts(*shape, [](Layout& layout) { layout.clear_tiles(); });
}

bool LayoutUtil::HasLayout(const Shape& shape) {
  return !AnyLeaf(shape, LacksLayout);
}

bool LayoutUtil::HasLayout(const ProgramShape& shape) {
  return HasLayout(shape.result()) &&
         absl::c_all_of(shape.parameters(), [](const Shape& parameter) {
           return HasLayout(parameter);
         });
}

bool LayoutUtil::HasAnyLayout(const Shape& shape) {
  return AnyLeaf(shape, std::not_fn(LacksLayout));
}

bool LayoutUtil::HasCustomElementSizeInBits(const Shape& shape) {
  return AnyLeaf(shape, [](const Shape& leaf) {
    return leaf.has_layout() && leaf.layout().element_size_in_bits() != 0;
  });
}

absl::Status LayoutUtil::CopyLayoutBetweenShapes(const Shape& from, Shape* to) {
  const auto takes_layout = [](const Shape& source, const Shape& target) {
    return !source.has_layout() ||
           (target.IsArray() && source.rank() == target.rank());
  };
  if (!LeavesMatch(from, *to, takes_layout)) {
    return InvalidArgument(
        "cannot copy layout from shape %s to %s: they differ in rank or "
        "nesting",
        internal::Describe(from), internal::Describe(*to));
  }
  TF_RETURN_IF_ERROR(
      ValidateLayoutInShape(from, /*allow_missing_layouts=*/true));
  CopyLayouts(from, to);
  return absl::OkStatus();
}

bool LayoutUtil::LayoutsInShapesEqual(const Shape& a, const Shape& b,
                                      std::optional<Layout::Equal> equal) {
  const Layout::Equal same = equal.value_or(Layout::Equal());
  return LeavesMatch(a, b, [&](const Shape& x, const Shape& y) {
    // As in XLA, a token or an opaque value matches any leaf.
    if (!x.IsArray() || !y.IsArray()) return true;
    return x.rank() == y.rank() && x.has_layout() == y.has_layout() &&
           (!x.has_layout() || same(x.layout(), y.layout()));
  });
}

std::vector<int64_t> LayoutUtil::MakeLogicalToPhysical(const Layout& layout) {
  const DimensionVector major_to_minor(layout.minor_to_major().rbegin(),
                                       layout.minor_to_major().rend());
  return InversePermutation(major_to_minor);
}

bool LayoutUtil::IsMonotonicWithDim0Major(const Layout& layout) {
  return absl::c_is_sorted(layout.minor_to_major(), std::greater<>());
}

bool LayoutUtil::IsMonotonicWithDim0Minor(const Layout& layout) {
  return absl::c_is_sorted(layout.minor_to_major());
}

bool LayoutUtil::AreDimensionsConsecutive(
    const Layout& layout, absl::Span<const int64_t> dimensions) {
  DimensionVector positions;
  for (const int64_t dimension : dimensions) {
    positions.push_back(FindIndex(layout.minor_to_major(), dimension));
  }
  return DistinctNumbersAreConsecutiveIfSorted(positions);
}

bool LayoutUtil::ByteStridesIsMajorToMinor(
    absl::Span<const int64_t> byte_strides,
    absl::Span<const int64_t> dimensions, PrimitiveType element_type) {
  CHECK_EQ(byte_strides.size(), dimensions.size())
      << "LayoutUtil::ByteStridesIsMajorToMinor: the ranks differ";
  std::optional<int64_t> expected = primitive_util::ByteWidth(element_type);
  for (size_t i = dimensions.size(); i-- > 0;) {
    if (byte_strides[i] != expected) return false;
    expected = internal::CheckedMultiply(byte_strides[i], dimensions[i]);
  }
  return true;
}

int64_t LayoutUtil::LinearIndex(const Shape& shape,
                                absl::Span<const int64_t> index) {
  internal::CheckIndexInBounds("LayoutUtil::LinearIndex", shape, index);
  if (shape.layout().tiles().empty()) {
    return IndexUtil::MultidimensionalIndexToLinearIndex(shape, index);
  }
  return internal::TiledPosition(shape.dimensions(), shape.layout(), index);
}

int64_t LayoutUtil::MemorySpace(const Shape& shape) {
  return shape.has_layout() ? shape.layout().memory_space()
                            : Layout::kDefaultMemorySpace;
}

int64_t LayoutUtil::LinearIndexForNestedTiling(
    const Shape& shape, absl::Span<const int64_t> index) {
  internal::CheckIndexInBounds("LayoutUtil::LinearIndexForNestedTiling", shape,
                               index);
  const auto tiling = internal::Tiling::Of(shape);
  CHECK_OK(tiling.status());
  return tiling->OffsetOf(index);
}

std::vector<int64_t> LayoutUtil::DelinearizeIndexForNestedTiling(
    const Shape& shape, int64_t linear_index) {
  const auto tiling = internal::Tiling::Of(shape);
  CHECK_OK(tiling.status());
  CHECK(linear_index >= 0 && linear_index < tiling->padded_elements())
      << "LayoutUtil::DelinearizeIndexForNestedTiling: " << shape
      << " has no element " << linear_index;
  return InlinedVectorToVector(tiling->IndexAt(linear_index));
}

bool LayoutUtil::IsUntiledLayout(absl::Span<const Tile> tiles,
                                 absl::Span<const int64_t> sizes) {
  Shape shape(U8, sizes);
  *shape.mutable_layout() =
      Layout(MakeDescendingLayout(shape.rank()).minor_to_major(), tiles);
  const auto tiling = internal::Tiling::Of(shape);
  return tiling.ok() && tiling->padded_elements() == Product(sizes) &&
         tiling->KeepsOrder();
}

std::optional<SplitConfig> LayoutUtil::GetSplitConfig(const Shape& shape) {
  if (!shape.has_layout() || shape.layout().split_configs().empty()) {
    return std::nullopt;
  }
  return shape.layout().split_configs(0);
}

int64_t LayoutUtil::MaxSplitSize(const Shape& shape, int64_t dimension) {
  const int64_t size = ShapeUtil::GetDimension(shape, dimension);
  if (!shape.has_layout()) return size;
  const int64_t physical = MakeLogicalToPhysical(
      shape.layout())[ShapeUtil::GetDimensionNumber(shape, dimension)];
  DimensionVector cuts = {0, size};
  for (const SplitConfig& split : shape.layout().split_configs()) {
    if (split.dimension() != physical) continue;
    for (const int64_t cut : split.split_indices()) {
      if (cut > 0 && cut < size) cuts.push_back(cut);
    }
  }
  if (cuts.size() == 2) return size;
  absl::c_sort(cuts);
  absl::c_adjacent_difference(cuts, cuts.begin());
  return *absl::c_max_element(cuts);
}

int64_t LayoutUtil::MaxElementsInPerSplit(const Shape& shape) {
  DimensionVector sizes;
  for (int64_t i = 0; i < shape.rank(); ++i) {
    sizes.push_back(MaxSplitSize(shape, i));
  }
  return Product(sizes);
}

bool LayoutUtil::IsDense(const Layout& layout) {
  for (int i = 0; i < layout.dim_level_types_size(); ++i) {
    if (layout.dim_level_type(i) != DIM_DENSE) return false;
  }
  return true;
}

bool LayoutUtil::IsDenseArray(const Shape& shape) {
  return shape.IsArray() && !IsSparseArray(shape);
}

bool LayoutUtil::IsSparseArray(const Shape& shape) {
  return shape.has_layout() && IsSparse(shape.layout());
}

bool LayoutUtil::IsCOO(const Layout& layout) {
  for (int i = 1; i < layout.dim_level_types_size(); ++i) {
    if (layout.dim_level_type(i) != DIM_SINGLETON) return false;
  }
  return GetDimLevelType(layout, 0) == DIM_COMPRESSED;
}

bool LayoutUtil::IsCSR(const Layout& layout) {
  return IsCompressedMatrix(layout, {1, 0});
}

bool LayoutUtil::IsCSC(const Layout& layout) {
  return IsCompressedMatrix(layout, {0, 1});
}

bool LayoutUtil::IsCOOArray(const Shape& shape) {
  return shape.has_layout() && IsCOO(shape.layout());
}

bool LayoutUtil::IsCSRArray(const Shape& shape) {
  return shape.has_layout() && IsCSR(shape.layout());
}

bool LayoutUtil::IsCSCArray(const Shape& shape) {
  return shape.has_layout() && IsCSC(shape.layout());
}

DimLevelType LayoutUtil::GetDimLevelType(const Layout& layout,
                                         int64_t dimension) {
  return dimension < layout.dim_level_types_size()
             ? layout.dim_level_type(static_cast<int>(dimension))
             : DIM_DENSE;
}

bool LayoutUtil::DimUnique(const Layout& layout, int64_t dimension) {
  return dimension >= layout.dim_unique_size() ||
         layout.dim_unique(static_cast<int>(dimension));
}

bool LayoutUtil::DimOrdered(const Layout& layout, int64_t dimension) {
  return dimension >= layout.dim_ordered_size() ||
         layout.dim_ordered(static_cast<int>(dimension));
}

}  // namespace xla
