// Making, checking and reading layouts, alone or inside shapes.
//
//   Shape shape = ShapeUtil::MakeShape(F32, {2, 3});
//   *shape.mutable_layout() = LayoutUtil::MakeLayout({0, 1});  // Column-major.
//
// The default layout is row-major: {rank - 1, ..., 1, 0}.

#ifndef XLA_LAYOUT_UTIL_H_
#define XLA_LAYOUT_UTIL_H_

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "xla/layout.h"
#include "xla/printer.h"
#include "xla/shape.h"
#include "xla/xla_data.pb.h"

namespace xla {

class LayoutUtil {
 public:
  LayoutUtil() = delete;

  // ---- Making layouts. Nothing is validated. ----

  static Layout MakeLayout(
      absl::Span<const int64_t> minor_to_major,
      absl::Span<const DimLevelType> dim_level_types = {},
      absl::Span<const bool> dim_unique = {},
      absl::Span<const bool> dim_ordered = {},
      absl::Span<const Tile> tiles = {},
      int64_t tail_padding_alignment_in_elements = 1,
      PrimitiveType index_primitive_type = PRIMITIVE_TYPE_INVALID,
      PrimitiveType pointer_primitive_type = PRIMITIVE_TYPE_INVALID,
      int64_t element_size_in_bits = 0, int64_t memory_space = 0,
      absl::Span<const SplitConfig> split_configs = {},
      std::optional<Shape> physical_shape = std::nullopt,
      int64_t dynamic_shape_metadata_prefix_bytes = 0) {
    Layout layout(minor_to_major, dim_level_types, dim_unique, dim_ordered,
                  tiles, tail_padding_alignment_in_elements,
                  index_primitive_type, pointer_primitive_type,
                  element_size_in_bits, memory_space, split_configs, nullptr,
                  dynamic_shape_metadata_prefix_bytes);
    if (physical_shape) {
      *layout.mutable_physical_shape() = *std::move(physical_shape);
    }
    return layout;
  }

  // Newer XLA's forms, without the three sparse lists. They are templates so
  // that a call with `{}` for a list still selects the one above.
  template <typename = void>
  static Layout MakeLayout(absl::Span<const int64_t> minor_to_major,
                           absl::Span<const Tile> tiles) {
    return {minor_to_major, tiles, /*element_size_in_bits=*/0};
  }
  template <typename Int, typename = std::enable_if_t<std::is_integral_v<Int>>>
  static Layout MakeLayout(
      absl::Span<const int64_t> minor_to_major, absl::Span<const Tile> tiles,
      Int tail_padding_alignment_in_elements,
      PrimitiveType index_primitive_type = PRIMITIVE_TYPE_INVALID,
      PrimitiveType pointer_primitive_type = PRIMITIVE_TYPE_INVALID,
      int64_t element_size_in_bits = 0, int64_t memory_space = 0,
      absl::Span<const SplitConfig> split_configs = {},
      std::optional<Shape> physical_shape = std::nullopt,
      int64_t dynamic_shape_metadata_prefix_bytes = 0) {
    return MakeLayout(minor_to_major, {}, {}, {}, tiles,
                      tail_padding_alignment_in_elements, index_primitive_type,
                      pointer_primitive_type, element_size_in_bits,
                      memory_space, split_configs, std::move(physical_shape),
                      dynamic_shape_metadata_prefix_bytes);
  }

  static Layout MakeLayoutFromMajorToMinor(
      absl::Span<const int64_t> major_to_minor);
  // Row-major and column-major.
  static Layout MakeDescendingLayout(int64_t rank);
  static Layout MakeAscendingLayout(int64_t rank);

  static Layout GetDefaultLayoutForShape(const Shape& shape);
  static Layout GetDefaultLayoutForRank(int64_t rank) {
    return MakeDescendingLayout(rank);
  }
  static Layout GetDefaultLayoutForR2() { return MakeDescendingLayout(2); }
  static Layout GetDefaultLayoutForR3() { return MakeDescendingLayout(3); }
  static Layout GetDefaultLayoutForR4() { return MakeDescendingLayout(4); }

  // `layout` with `dimension` as the slowest, or the fastest, and the others in
  // their order. The attributes stay.
  static Layout MoveDimToMajor(const Layout& layout, int64_t dimension);
  static Layout MoveDimToMinor(const Layout& layout, int64_t dimension);

  // ---- The layouts in a shape. All of these go through tuples. ----

  // Resets the order and keeps the attributes.
  static void SetToDefaultLayout(Shape* shape);
  static void SetToDefaultLayout(ProgramShape* shape);
  static Shape GetWithDefaultLayout(const Shape& shape);
  static void ClearLayout(Shape* shape);
  static void ClearLayout(ProgramShape* shape);
  static void ClearTiles(Shape* shape);

  // Whether every leaf, or some leaf, has a layout. Tokens and opaque values
  // need none and count as having one.
  static bool HasLayout(const Shape& shape);
  static bool HasLayout(const ProgramShape& shape);
  static bool HasAnyLayout(const Shape& shape);
  static bool HasCustomElementSizeInBits(const Shape& shape);

  // The two shapes need only agree in nesting and ranks.
  static absl::Status CopyLayoutBetweenShapes(const Shape& from, Shape* to);
  static bool LayoutsInShapesEqual(
      const Shape& a, const Shape& b,
      std::optional<Layout::Equal> equal = std::nullopt);

  // ---- Validating ----

  static absl::Status ValidateLayoutInShape(const Shape& shape,
                                            bool allow_missing_layouts = false);
  // Whether `layout` would suit the array `shape`, whose own is not consulted.
  static absl::Status ValidateLayoutForShape(const Layout& layout,
                                             const Shape& shape);
  // A dense level must be unique and ordered.
  static bool ValidateDimLevel(DimLevelType level, bool unique, bool ordered);

  // ---- The order of dimensions ----

  static absl::Span<const int64_t> MinorToMajor(const Layout& layout) {
    return layout.minor_to_major();
  }
  static absl::Span<const int64_t> MinorToMajor(const Shape& shape) {
    return shape.layout().minor_to_major();
  }

  // The number of the dimension that is `n`th fastest, or `n`th slowest.
  static int64_t Minor(const Layout& layout, int64_t n) {
    return layout.minor_to_major(static_cast<int>(n));
  }
  static int64_t Major(const Layout& layout, int64_t n) {
    return Minor(layout, layout.minor_to_major_size() - 1 - n);
  }
  // For each dimension, the `n` for which Major returns it.
  static std::vector<int64_t> MakeLogicalToPhysical(const Layout& layout);

  // Row-major and column-major.
  static bool IsMonotonicWithDim0Major(const Layout& layout);
  static bool IsMonotonicWithDim0Minor(const Layout& layout);
  static bool HasDescendingLayout(const Layout& layout) {
    return IsMonotonicWithDim0Major(layout);
  }
  static bool HasAscendingLayout(const Layout& layout) {
    return IsMonotonicWithDim0Minor(layout);
  }

  // Whether `dimensions`, in some order, are neighbours in memory.
  static bool AreDimensionsConsecutive(const Layout& layout,
                                       absl::Span<const int64_t> dimensions);

  // Whether the strides are those of a row-major array without gaps.
  static bool ByteStridesIsMajorToMinor(absl::Span<const int64_t> byte_strides,
                                        absl::Span<const int64_t> dimensions,
                                        PrimitiveType element_type);

  // ---- Attributes ----

  // How many elements, padding included, lie before the one at `index`. Only
  // the outermost tile counts.
  static int64_t LinearIndex(const Shape& shape,
                             absl::Span<const int64_t> index);

  // The same through all tiles, and back.
  static int64_t LinearIndexForNestedTiling(const Shape& shape,
                                            absl::Span<const int64_t> index);
  static std::vector<int64_t> DelinearizeIndexForNestedTiling(
      const Shape& shape, int64_t linear_index);

  // Whether `tiles` neither pad nor reorder a row-major array of `sizes`.
  static bool IsUntiledLayout(absl::Span<const Tile> tiles,
                              absl::Span<const int64_t> sizes);

  // The first split of an array, if it has one.
  static std::optional<SplitConfig> GetSplitConfig(const Shape& shape);

  // The default one if the shape has no layout.
  static int64_t MemorySpace(const Shape& shape);

  // The longest piece that the splits leave of a dimension, and the product of
  // these over all dimensions.
  static int64_t MaxSplitSize(const Shape& shape, int64_t dimension);
  static int64_t MaxElementsInPerSplit(const Shape& shape);

  // A layout is sparse if some level is not dense. An array without a layout is
  // dense.
  static bool IsDense(const Layout& layout);
  static bool IsSparse(const Layout& layout) { return !IsDense(layout); }
  static bool IsDenseArray(const Shape& shape);
  static bool IsSparseArray(const Shape& shape);

  // The usual sparse formats: coordinate list, compressed rows and columns.
  static bool IsCOO(const Layout& layout);
  static bool IsCSR(const Layout& layout);
  static bool IsCSC(const Layout& layout);
  static bool IsCOOArray(const Shape& shape);
  static bool IsCSRArray(const Shape& shape);
  static bool IsCSCArray(const Shape& shape);

  // Dense, unique and ordered where the layout does not say.
  static DimLevelType GetDimLevelType(const Layout& layout, int64_t dimension);
  static bool DimUnique(const Layout& layout, int64_t dimension);
  static bool DimOrdered(const Layout& layout, int64_t dimension);

  // ---- Other spellings of Layout's own methods ----

  static bool Equal(const Layout& a, const Layout& b) { return a == b; }
  static std::string HumanString(const Layout& layout) {
    return layout.ToString();
  }
  static void PrintHumanString(Printer* printer, const Layout& layout) {
    layout.Print(printer);
  }
};

}  // namespace xla

#endif  // XLA_LAYOUT_UTIL_H_
