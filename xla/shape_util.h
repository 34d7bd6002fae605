// Making, checking, measuring and transforming shapes.
//
//   Shape image = ShapeUtil::MakeShape(U8, {480, 640, 3});
//   ShapeUtil::ByteSizeOf(image);                     // 921600
//   ShapeUtil::PermuteDimensions({2, 0, 1}, image);   // u8[3,480,640]{0,2,1}
//
// A function that returns a Status takes any input. The others expect valid
// shapes of the kind that they speak of, and abort with the values at fault.
// Each section's definitions are in the file that its heading names.

#ifndef XLA_SHAPE_UTIL_H_
#define XLA_SHAPE_UTIL_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/overflow_util.h"
#include "xla/primitive_util.h"
#include "xla/printer.h"
#include "xla/shape.h"
#include "xla/shape_index.h"  // IWYU pragma: export
#include "xla/util.h"         // IWYU pragma: export
#include "xla/xla_data.pb.h"

namespace xla {

class ShapeUtil {
 public:
  ShapeUtil() = delete;

  // The type in which the size of a dynamic dimension is stored.
  using DynamicSizeType = int32_t;

  // ---- Making shapes: shape_util_make.cc ----
  //
  // Where a MakeValidated function returns an error, its Make form aborts.

  // An array with the default, row-major layout. Without `dynamic_dimensions`,
  // only a size of Shape::kUnboundedSize is dynamic.
  static Shape MakeShape(PrimitiveType type,
                         absl::Span<const int64_t> dimensions);
  static Shape MakeShape(PrimitiveType type,
                         absl::Span<const int64_t> dimensions,
                         const std::vector<bool>& dynamic_dimensions);
  static Shape MakeScalarShape(PrimitiveType type) {
    return MakeShape(type, {});
  }
  static Shape MakeShapeWithDescendingLayout(
      PrimitiveType type, absl::Span<const int64_t> dimensions) {
    return MakeShape(type, dimensions);
  }
  template <typename NativeT>
  static Shape MakeShapeWithType(absl::Span<const int64_t> dimensions) {
    return MakeShape(primitive_util::NativeToPrimitiveType<NativeT>(),
                     dimensions);
  }

  static absl::StatusOr<Shape> MakeValidatedShape(
      PrimitiveType type, absl::Span<const int64_t> dimensions);
  static absl::StatusOr<Shape> MakeValidatedShape(
      PrimitiveType type, absl::Span<const int64_t> dimensions,
      const std::vector<bool>& dynamic_dimensions);
  static absl::StatusOr<Shape> MakeValidatedScalarShape(PrimitiveType type) {
    return MakeValidatedShape(type, {});
  }
  static absl::StatusOr<Shape> MakeValidatedShapeWithDescendingLayout(
      PrimitiveType type, absl::Span<const int64_t> dimensions) {
    return MakeValidatedShape(type, dimensions);
  }
  template <typename NativeT>
  static absl::StatusOr<Shape> MakeValidatedShapeWithType(
      absl::Span<const int64_t> dimensions) {
    return MakeValidatedShape(primitive_util::NativeToPrimitiveType<NativeT>(),
                              dimensions);
  }
  static absl::Status PopulateShape(PrimitiveType type,
                                    absl::Span<const int64_t> dimensions,
                                    Shape* shape);

  // An array with the given layout. An element size that equals the type's
  // whole bytes is stored as 0.
  static Shape MakeShapeWithDenseLayout(
      PrimitiveType type, absl::Span<const int64_t> dimensions,
      absl::Span<const int64_t> minor_to_major,
      absl::Span<const Tile> tiles = {},
      int64_t tail_padding_alignment_in_elements = 1,
      int64_t element_size_in_bits = 0, int64_t memory_space = 0,
      absl::Span<const SplitConfig> split_configs = {});
  static absl::StatusOr<Shape> MakeValidatedShapeWithDenseLayout(
      PrimitiveType type, absl::Span<const int64_t> dimensions,
      absl::Span<const int64_t> minor_to_major,
      absl::Span<const Tile> tiles = {},
      int64_t tail_padding_alignment_in_elements = 1,
      int64_t element_size_in_bits = 0, int64_t memory_space = 0,
      absl::Span<const SplitConfig> split_configs = {});
  static Shape MakeShapeWithSparseLayout(
      PrimitiveType type, absl::Span<const int64_t> dimensions,
      absl::Span<const int64_t> minor_to_major,
      absl::Span<const DimLevelType> dim_level_types,
      absl::Span<const bool> dim_unique = {},
      absl::Span<const bool> dim_ordered = {},
      PrimitiveType index_primitive_type = PRIMITIVE_TYPE_INVALID,
      PrimitiveType pointer_primitive_type = PRIMITIVE_TYPE_INVALID,
      int64_t tail_padding_alignment_in_elements = 1,
      int64_t element_size_in_bits = 0, int64_t memory_space = 0,
      std::optional<Shape> physical_shape = std::nullopt);

  static absl::StatusOr<Shape> MakeValidatedShapeWithSparseLayout(
      PrimitiveType type, absl::Span<const int64_t> dimensions,
      absl::Span<const int64_t> minor_to_major) {
    return MakeValidatedShapeWithDenseLayout(type, dimensions, minor_to_major);
  }

  // See Shape::IsBuffer.
  static absl::StatusOr<Shape> MakeValidatedBufferShape(Shape array);
  static absl::StatusOr<Shape> MakeValidatedBufferShape(
      PrimitiveType type, absl::Span<const int64_t> dimensions);

  // The plain forms take the members on trust.
  static Shape MakeTupleShape(absl::Span<const Shape> members);
  static Shape MakeTupleShapeWithPtrs(absl::Span<const Shape* const> members);
  // A lone member is returned as it is.
  static Shape MakeMaybeTupleShape(absl::Span<const Shape> members);
  static absl::StatusOr<Shape> MakeValidatedTupleShape(
      absl::Span<const Shape> members);
  static absl::StatusOr<Shape> MakeValidatedTupleShapeWithPtrs(
      absl::Span<const Shape* const> members);
  static absl::StatusOr<Shape> MakeValidatedMaybeTupleShape(
      absl::Span<const Shape> members);

  static Shape MakeNil() { return Shape(TUPLE); }
  static Shape MakeTokenShape() { return Shape(TOKEN); }
  static Shape MakeOpaqueShape() { return Shape(OPAQUE_TYPE); }
  // Each parameter gets an empty name.
  static ProgramShape MakeProgramShape(std::initializer_list<Shape> parameters,
                                       Shape result);

  // ---- Validating: shape_util_validate.cc ----

  // OK if the types are known, the sizes are not negative and come to fewer
  // than 2^63 bytes, rank and nesting are at most 64, and each array has a
  // layout that suits it. The second form lets layouts be missing.
  static absl::Status ValidateShape(const Shape& shape);
  static absl::Status ValidateShapeWithOptionalLayout(const Shape& shape);

  // ---- Text: the same as Shape::Print and Shape::ToString ----

  static std::string HumanString(const Shape& shape) {
    return shape.ToString();
  }
  static std::string HumanStringWithLayout(const Shape& shape) {
    return shape.ToString(/*print_layout=*/true);
  }
  static std::string HumanString(const ProgramShape& shape) {
    return shape.ToString();
  }
  static void PrintHumanString(Printer* printer, const Shape& shape) {
    shape.Print(printer);
  }
  static void PrintHumanStringWithLayout(Printer* printer, const Shape& shape) {
    shape.Print(printer, /*print_layout=*/true);
  }
  static void PrintHumanString(Printer* printer, const ProgramShape& shape) {
    shape.Print(printer);
  }

  // ---- Questions and comparisons: shape_util.cc ----

  static bool IsInitialized(const Shape& shape) {
    return shape.element_type() != PRIMITIVE_TYPE_INVALID;
  }
  static bool IsScalar(const Shape& shape) {
    return shape.dimensions().empty() && shape.IsArray();
  }
  static bool IsScalarWithElementType(const Shape& shape, PrimitiveType type);
  // An array whose dimensions, if any, all have size 1.
  static bool IsEffectiveScalar(const Shape& shape);
  static bool IsZeroElementArray(const Shape& shape);
  // Whether some dimension has size 1, and how many have another.
  static bool HasDegenerateDimensions(const Shape& shape);
  static int64_t TrueNumDimensions(const Shape& shape);
  static int64_t TrueRank(const Shape& shape) {
    return TrueNumDimensions(shape);
  }

  // The number and the size of a dimension, where -1 stands for the last.
  static int64_t GetDimensionNumber(const Shape& shape,
                                    int64_t dimension_number);
  static int64_t GetDimension(const Shape& shape, int64_t dimension_number);
  static DimensionVector CreateDimensionVectorFromShape(const Shape& shape);

  // Whether every slower dimension in the layout has size 1.
  static bool IsEffectivelyMostMajorDimension(const Shape& shape,
                                              int64_t dimension);

  // True too without a layout, and for a scalar.
  static bool LastDimIsMinorMost(const Shape& shape);

  // pred is not integral. Real floats are signed; complex numbers are neither
  // floating nor signed.
  static bool ElementIsIntegral(const Shape& shape);
  static bool ElementIsIntegralWithBits(const Shape& shape, int bits);
  static bool ElementIsFloating(const Shape& shape);
  static bool ElementIsComplex(const Shape& shape);
  static bool ElementIsSigned(const Shape& shape);
  static bool ElementHasBitWidth(const Shape& shape, int bits);
  // Whether the shape or one nested in it has this type.
  static bool HasPrimitiveType(const Shape& shape, PrimitiveType type);

  // See primitive_util::HigherPrecisionType.
  static PrimitiveType HigherPrecisionElementType(const Shape& a,
                                                  const Shape& b);
  // Whether `to` has the higher of the two types.
  static bool ElementCanUpcast(const Shape& from, const Shape& to);

  // Equal shapes agree in everything, layouts included.
  static bool Equal(const Shape& a, const Shape& b) { return a == b; }
  static bool EqualIgnoringElementType(const Shape& a, const Shape& b);
  static bool EqualIgnoringFpPrecision(const Shape& a, const Shape& b);
  // Whether the same ShapeIndexes are valid in both.
  static bool EqualStructure(const Shape& a, const Shape& b);

  // Whether `prefix` is `shape`, less some of the last members of any tuples.
  static bool IsPrefix(const Shape& prefix, const Shape& shape,
                       absl::FunctionRef<bool(const Shape&, const Shape&)>
                           leaves_equal = Shape::Equal());

  // Compatible shapes may differ in layout and in which dimensions are dynamic.
  static bool Compatible(const Shape& a, const Shape& b);
  static bool CompatibleIgnoringElementType(const Shape& a, const Shape& b);
  static bool CompatibleIgnoringFpPrecision(const Shape& a, const Shape& b);
  // Only the nesting and the ranks must agree.
  static bool CompatibleKind(const Shape& a, const Shape& b);

  static bool SameElementType(const Shape& a, const Shape& b) {
    return a.element_type() == b.element_type();
  }
  static bool SameElementTypeIgnoringFpPrecision(const Shape& a,
                                                 const Shape& b);
  static bool SameRank(const Shape& a, const Shape& b);
  // An unbounded dimension matches any size.
  static bool SameDimensions(const Shape& a, const Shape& b);

  // Whether no dimension of `dynamic_shape` exceeds that of `bounded_shape`.
  // The second form goes through tuples.
  static bool DynamicArrayShapeIsCompatible(const Shape& dynamic_shape,
                                            const Shape& bounded_shape);
  static bool DynamicShapeIsCompatible(const Shape& dynamic_shape,
                                       const Shape& bounded_shape);

  // ---- Sizes: shape_util_size.cc ----
  //
  // A dynamic dimension counts at its bound.

  // The number of elements in an array, and in all the arrays of any shape.
  static int64_t ElementsIn(const Shape& shape);
  static int64_t ElementsInRecursive(const Shape& shape);

  // The product of the dimensions, and whether it overflowed. An unbounded
  // dimension is left out if `kSkipUnbounded`, and else counts as overflow.
  template <bool kSkipUnbounded>
  static std::pair<int64_t, bool> ExtentProduct(const Shape& shape) {
    std::pair<int64_t, bool> product = {1, false};
    for (const int64_t size : shape.dimensions()) {
      if (kSkipUnbounded && size == Shape::kUnboundedSize) continue;
      const auto [next, failed] = OverflowSafeMultiply(product.first, size);
      product = {next, product.second || failed};
    }
    return product;
  }
  static int64_t StaticExtentProduct(const Shape& shape);

  // The bytes of the shape's own buffer. For an array that is its elements,
  // without padding. A tuple's buffer is a table of pointers to its members; if
  // `pointer_size` is not given, this machine's is used. A token takes nothing
  // and an opaque value one pointer.
  static int64_t ByteSizeOf(const Shape& shape, int64_t pointer_size = -1);
  static int64_t ByteSizeOfElements(const Shape& shape);
  static int64_t ByteSizeOfTupleIndexTable(const Shape& shape,
                                           int64_t pointer_size);
  static int64_t ByteSizeOfPrimitiveType(PrimitiveType type);

  // The bytes of all the arrays in any shape.
  static int64_t ByteSizeOfElementsRecursive(const Shape& shape);

  // The layout's element size, or else the type's whole bytes.
  static int64_t ElementSizeInBits(const Shape& shape);

  // The bytes of an array padded to whole tiles, and those up to the end of its
  // last element. As in XLA, only the outermost tile counts, and L only if
  // there is a tile.
  static int64_t ArraySize(const Shape& shape);
  static int64_t ArrayDataSize(const Shape& shape);

  // The bytes from one element to the next along each dimension, tiles and
  // packing aside. Fails unless `shape` is an array with a layout.
  static absl::Status UnpackedByteStrides(const Shape& shape,
                                          absl::Span<int64_t> strides);
  static std::optional<absl::InlinedVector<int64_t, 4>> UnpackedByteStrides(
      const Shape& shape);
  static absl::Status ByteStrides(const Shape& shape,
                                  absl::Span<int64_t> strides) {
    return UnpackedByteStrides(shape, strides);
  }
  // This form gives nothing if the layout packs elements into parts of bytes.
  static std::optional<absl::InlinedVector<int64_t, 4>> ByteStrides(
      const Shape& shape);

  // The length of Literal::Serialize's output. `proto` is shape.ToProto().
  static absl::StatusOr<int64_t> SerializedSize(const Shape& shape);
  static absl::StatusOr<int64_t> SerializedSizeWithProto(
      const Shape& shape, const ShapeProto& proto);

  // For a vector with three tiles, the first size of the innermost: how many
  // elements are interleaved. 2 for bf16[1024]{0:T(1024)(128)(2,1)}.
  static absl::StatusOr<int64_t> PackedFactorFor1DInterleavedArray(
      const Shape& shape);

  // ---- Tuples: shape_util_tuple.cc ----
  //
  // A leaf is any shape but a tuple, so the empty tuple has no leaves.

  static bool IsEmptyTuple(const Shape& shape);
  static bool IsNestedTuple(const Shape& shape);
  static int64_t TupleElementCount(const Shape& tuple);
  static const Shape& GetTupleElementShape(const Shape& tuple, int64_t index);
  // The members from `start` up to but not including `limit`.
  static Shape SliceTuple(const Shape& tuple, int64_t start, int64_t limit);
  static void AppendShapeToTuple(const Shape& member, Shape* tuple);
  static void UpdateTupleShape(const Shape& member, int64_t index,
                               Shape* tuple);

  static bool IndexIsValid(const Shape& shape, ShapeIndexView index);
  static bool IsLeafIndex(const Shape& shape, const ShapeIndex& index);
  static const Shape& GetSubshape(const Shape& shape, ShapeIndexView index);
  static const Shape& GetSubshapeOneIndex(const Shape& shape, int64_t index);
  static Shape* GetMutableSubshape(Shape* shape, ShapeIndexView index);
  static absl::StatusOr<const Shape*> TryGetSubshape(const Shape& shape,
                                                     ShapeIndexView index);

  // Counts `shape` itself too.
  static int64_t SubshapeCount(const Shape& shape);
  static int64_t GetLeafCount(const Shape& shape);
  static int64_t GetLeafCountTuple(const Shape& tuple);

  struct IndexedShape {
    IndexedShape() = default;
    IndexedShape(ShapeIndex path, Shape leaf)
        : index(std::move(path)), shape(std::move(leaf)) {}
    ShapeIndex index;
    Shape shape;
  };
  static std::vector<IndexedShape> GetLeafShapes(const Shape& shape);

  // The leaves, depth first. The first form appends them.
  static void FlattenTupleShape(const Shape& shape,
                                std::vector<const Shape*>& leaves);
  static std::vector<const Shape*> FlattenTupleShape(const Shape& shape);

  // Depth-first walks that call `fn(const Shape&, const ShapeIndex&)`, or
  // `fn(Shape*, const ShapeIndex&)` in the Mutable forms. A tuple comes before
  // its members, in PostOrder after them, and in the Leaf forms not at all. In
  // the WithStatus forms `fn` returns a Status, and an error ends the walk.
  template <typename Fn>
  static void ForEachSubshape(const Shape& shape, Fn&& fn) {
    Visit(shape, Tuples::kFirst, fn);
  }
  template <typename Fn>
  static void ForEachSubshapePostOrder(const Shape& shape, Fn&& fn) {
    Visit(shape, Tuples::kLast, fn);
  }
  template <typename Fn>
  static void ForEachLeafShape(const Shape& shape, Fn&& fn) {
    Visit(shape, Tuples::kSkipped, fn);
  }
  template <typename Fn>
  static void ForEachMutableSubshape(Shape* shape, Fn&& fn) {
    Visit(shape, Tuples::kFirst, fn);
  }
  template <typename Fn>
  static void ForEachMutableSubshapePostOrder(Shape* shape, Fn&& fn) {
    Visit(shape, Tuples::kLast, fn);
  }
  template <typename Fn>
  static void ForEachMutableLeafShape(Shape* shape, Fn&& fn) {
    Visit(shape, Tuples::kSkipped, fn);
  }
  template <typename Fn>
  static absl::Status ForEachSubshapeWithStatus(const Shape& shape, Fn&& fn) {
    return Walk(shape, Tuples::kFirst, std::ref(fn));
  }
  template <typename Fn>
  static absl::Status ForEachSubshapePostOrderWithStatus(const Shape& shape,
                                                         Fn&& fn) {
    return Walk(shape, Tuples::kLast, std::ref(fn));
  }
  template <typename Fn>
  static absl::Status ForEachLeafShapeWithStatus(const Shape& shape, Fn&& fn) {
    return Walk(shape, Tuples::kSkipped, std::ref(fn));
  }
  template <typename Fn>
  static absl::Status ForEachMutableSubshapeWithStatus(Shape* shape, Fn&& fn) {
    return Walk(shape, Tuples::kFirst, std::ref(fn));
  }
  template <typename Fn>
  static absl::Status ForEachMutableSubshapePostOrderWithStatus(Shape* shape,
                                                                Fn&& fn) {
    return Walk(shape, Tuples::kLast, std::ref(fn));
  }
  template <typename Fn>
  static absl::Status ForEachMutableLeafShapeWithStatus(Shape* shape, Fn&& fn) {
    return Walk(shape, Tuples::kSkipped, std::ref(fn));
  }

  // ---- Editing: shape_util_edit.cc ----
  //
  // Layouts and dynamic flags follow the dimensions that they belong to.

  // The next six change every array in the shape.
  //
  // The layout's element size stays only for a type of under 8 bits, pred
  // aside.
  static Shape ChangeElementType(const Shape& shape, PrimitiveType type);
  // Both turn bounds into sizes. The first also clears M from static arrays.
  static Shape MakeStaticShape(const Shape& shape);
  static Shape MakeShapeWithStaticDimensions(const Shape& shape);
  // Clears T, L, E, S, P and M.
  static Shape DeviceShapeToHostShape(Shape shape);
  // The new layouts have no attributes.
  static Shape MoveDimToMajor(const Shape& shape, int64_t dimension);
  // Packs, or unpacks, the arrays of under 8 bits (pred aside) with a layout.
  static void UpdateElementSizeInBits(Shape* shape, bool pack_subbyte_types);

  // Whether DeviceShapeToHostShape would change nothing.
  static bool DeviceShapeIsHostShape(const Shape& shape);

  // f32[2] for c64[2].
  static Shape ComplexComponentShape(const Shape& shape);

  static void UpdateDynamicDimension(Shape* shape, ShapeIndexView index,
                                     int64_t dimension, bool is_dynamic);
  static void CopyDynamicDimensions(Shape* to, const Shape& from);

  // Adds a last or first dimension that is the slowest or fastest in memory.
  // As in XLA, only the Append forms keep the layout's attributes.
  static void AppendMajorDimension(int64_t size, Shape* shape);
  static void AppendMinorDimension(int64_t size, Shape* shape);
  static Shape PrependMajorDimension(int64_t size, Shape shape);

  // Adds dimensions before the one at `index`, and just slower than that in
  // memory. After the last dimension, they are the fastest.
  static Shape InsertDimensionAtIndex(Shape shape, int64_t index, int64_t size);
  static Shape InsertDimensionsAtIndex(Shape shape, int64_t index,
                                       absl::Span<const int64_t> sizes);

  static Shape DeleteDimension(int64_t dimension, Shape shape);
  static Shape DeleteDimensions(absl::Span<const int64_t> dimensions,
                                Shape shape);
  // Keeps the dimensions whose numbers `keep` accepts.
  static Shape FilterDimensions(absl::FunctionRef<bool(int64_t)> keep,
                                Shape shape);
  // Deletes those of size 1.
  static Shape DropDegenerateDimensions(const Shape& shape);

  // Dimension i of the result is dimension permutation[i] of `shape`. No
  // element moves in memory.
  static Shape PermuteDimensions(absl::Span<const int64_t> permutation,
                                 const Shape& shape);
  static Shape ReorderLogicalDimensions(const Shape& shape,
                                        absl::Span<const int64_t> permutation) {
    return PermuteDimensions(permutation, shape);
  }
  // The same, but the layout stays as it is.
  static Shape PermuteDimensionsIgnoringLayout(
      absl::Span<const int64_t> permutation, const Shape& shape);

  // Renumbers the dimensions in memory order: f32[2,3]{0,1} gives
  // f32[3,2]{1,0}. Of the attributes, T, L, E and S stay.
  static Shape MakeShapeWithDescendingLayoutAndSamePhysicalLayout(
      const Shape& shape);
  static absl::StatusOr<Shape>
  MakeValidatedShapeWithDescendingLayoutAndSamePhysicalLayout(
      const Shape& shape);

  // ---- Reshapes: shape_util_reshape.cc ----

  // The pairs (i, o) of an input and an output dimension that a reshape hands
  // through untouched: {{2, 1}} from [2,3,5] to [6,5].
  static std::vector<std::pair<int64_t, int64_t>> DimensionsUnmodifiedByReshape(
      const Shape& input, const Shape& output);

  // What the given input dimensions become, if all are untouched.
  static std::optional<std::vector<int64_t>> ReshapeLeavesDimensionsUnmodified(
      const Shape& input, const Shape& output,
      absl::Span<const int64_t> input_dimensions);

  struct ShapeEqualityDescriptor {
    std::vector<int64_t> deleted_dimensions;   // Numbered as in the input.
    std::vector<int64_t> inserted_dimensions;  // Numbered as in the output.
  };
  // Describes a reshape that only drops and adds dimensions of size 1.
  static std::optional<ShapeEqualityDescriptor>
  InsertedOrDeleted1SizedDimensions(const Shape& input, const Shape& output);

  // A transpose by `dimensions` between row-major arrays, in its simplest form:
  // without dimensions of size 1, and with neighbours merged that stay
  // neighbours. Returns the sizes of that form's output, and sets its
  // `permutation`. [10,1,11,32] by {3,1,0,2} gives {32,110} and {1,0}.
  static absl::StatusOr<absl::InlinedVector<int64_t, 3>>
  GetNormalizedLogicalTransposeShape(
      const Shape& input, const Shape& output,
      absl::Span<const int64_t> dimensions,
      absl::InlinedVector<int64_t, 3>& permutation);

  // ---- Bitcasts: shape_util_bitcast.cc ----
  //
  // An operation is a bitcast if it leaves every element where it is in memory.
  // The shapes need layouts, of which only the order is consulted.

  static bool TransposeIsBitcast(const Shape& input, const Shape& output,
                                 absl::Span<const int64_t> permutation,
                                 bool ignore_element_type = false);
  static bool ReshapeIsBitcast(const Shape& input, const Shape& output,
                               bool ignore_element_type = false);
  static bool IsReshapeOrTransposeBitcast(const Shape& input,
                                          const Shape& output,
                                          bool ignore_element_type = false);

  // The permutation of a transpose that is a bitcast between the two, if any.
  static std::optional<std::vector<int64_t>>
  DeduceTransposeDimensionsForBitcast(const Shape& input, const Shape& output);

  // `output` with a layout that makes the reshape a bitcast, if there is one.
  static std::optional<Shape> AlignLayouts(const Shape& input,
                                           const Shape& output);

  // A bitcast spelled as logical operations. Any bitcast is a transpose into
  // row-major order, a reshape, and a transpose out of it ("Trt"); some need
  // only one of the two operations.
  struct BitcastDecompositionReshape {};
  struct BitcastDecompositionTranspose {
    std::vector<int64_t> transpose_dims;
  };
  struct BitcastDecompositionTrt {
    bool IsTranspose1Identity() const;
    bool IsTranspose2Identity() const;

    std::vector<int64_t> transpose1_dims;
    Shape transpose1_shape;
    Shape reshape_shape;
    std::vector<int64_t> transpose2_dims;
  };
  using BitcastDecomposition = std::optional<
      std::variant<BitcastDecompositionReshape, BitcastDecompositionTranspose,
                   BitcastDecompositionTrt>>;

  // Whether the two are arrays of as many elements. If not, the next two
  // functions give nothing.
  static bool IsDecomposableBitcast(const Shape& input, const Shape& output);
  static BitcastDecomposition DecomposeBitcast(const Shape& input,
                                               const Shape& output);
  static std::optional<BitcastDecompositionTrt> DecomposeBitcastToTrt(
      const Shape& input, const Shape& output);

  // ---- Visiting indices: shape_util_for_each.cc ----
  //
  // Calls `visit` with the indices of an array in memory order, until it
  // returns false or an error. Along dimension d, the window starts at base[d]
  // and advances by incr[d] while it is below base[d] + count[d]; a count or
  // step of 0 holds the dimension at its base. Without a window, all is
  // visited. ForEachIndex drops the error.

  using ForEachVisitorFunction =
      absl::FunctionRef<absl::StatusOr<bool>(absl::Span<const int64_t>)>;
  using ForEachVisitorFunctionNoStatus =
      absl::FunctionRef<bool(absl::Span<const int64_t>)>;

  struct IndexIterationSpace {
    std::vector<int64_t> index_base;
    std::vector<int64_t> index_count;
    std::vector<int64_t> index_incr;
  };

  static void ForEachIndex(const Shape& shape,
                           const ForEachVisitorFunction& visit);
  static void ForEachIndex(const Shape& shape, absl::Span<const int64_t> base,
                           absl::Span<const int64_t> count,
                           absl::Span<const int64_t> incr,
                           const ForEachVisitorFunction& visit);
  static void ForEachIndexNoStatus(const Shape& shape,
                                   const ForEachVisitorFunctionNoStatus& visit);
  static void ForEachIndexNoStatus(const Shape& shape,
                                   absl::Span<const int64_t> base,
                                   absl::Span<const int64_t> count,
                                   absl::Span<const int64_t> incr,
                                   const ForEachVisitorFunctionNoStatus& visit);
  static absl::Status ForEachIndexWithStatus(
      const Shape& shape, const ForEachVisitorFunction& visit);
  static absl::Status ForEachIndexWithStatus(
      const Shape& shape, const IndexIterationSpace& window,
      const ForEachVisitorFunction& visit);
  static absl::Status ForEachIndexWithStatus(
      const Shape& shape, absl::Span<const int64_t> base,
      absl::Span<const int64_t> count, absl::Span<const int64_t> incr,
      const ForEachVisitorFunction& visit);

  // The same on several threads, in no fixed order. The second argument of
  // `visit` is below GetForEachIndexParallelThreadCount(), and no two calls
  // that run at once get the same. As in XLA, returning false stops nothing. Of
  // several errors, the first in memory order is returned; the forms that
  // return nothing abort on it.
  using ForEachParallelVisitorFunction =
      absl::FunctionRef<absl::StatusOr<bool>(absl::Span<const int64_t>, int)>;

  static int GetForEachIndexParallelThreadCount();
  static void ForEachIndexParallel(const Shape& shape,
                                   const ForEachParallelVisitorFunction& visit);
  static void ForEachIndexParallel(const Shape& shape,
                                   absl::Span<const int64_t> base,
                                   absl::Span<const int64_t> count,
                                   absl::Span<const int64_t> incr,
                                   const ForEachParallelVisitorFunction& visit);
  static absl::Status ForEachIndexParallelWithStatus(
      const Shape& shape, const ForEachParallelVisitorFunction& visit);
  static absl::Status ForEachIndexParallelWithStatus(
      const Shape& shape, absl::Span<const int64_t> base,
      absl::Span<const int64_t> count, absl::Span<const int64_t> incr,
      const ForEachParallelVisitorFunction& visit);

 private:
  // When a walk calls its function on a tuple, relative to the members.
  enum class Tuples { kFirst, kLast, kSkipped };

  static absl::Status Walk(
      const Shape& shape, Tuples tuples,
      absl::FunctionRef<absl::Status(const Shape&, const ShapeIndex&)> fn);
  static absl::Status Walk(
      Shape* shape, Tuples tuples,
      absl::FunctionRef<absl::Status(Shape*, const ShapeIndex&)> fn);

  // Walk, for a function that cannot fail.
  template <typename ShapeOrPointer, typename Fn>
  static void Visit(const ShapeOrPointer& shape, Tuples tuples, Fn& fn) {
    Walk(shape, tuples, [&fn](auto&& subshape, const ShapeIndex& index) {
      fn(subshape, index);
      return absl::OkStatus();
    }).IgnoreError();
  }
};

}  // namespace xla

#endif  // XLA_SHAPE_UTIL_H_
