#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/numeric/element_type.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

Shape OrDie(const char* caller, absl::StatusOr<Shape> shape) {
  CHECK(shape.ok()) << "ShapeUtil::" << caller << ": "
                    << shape.status().message();
  return *std::move(shape);
}

absl::StatusOr<Shape> Validated(Shape shape) {
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(shape));
  return shape;
}

// `dynamic` may be null.
absl::StatusOr<Shape> MakeArray(PrimitiveType type,
                                absl::Span<const int64_t> dimensions,
                                const std::vector<bool>* dynamic,
                                Layout layout) {
  if (!primitive_util::IsArrayType(type)) {
    return InvalidArgument("an array cannot have the element type %s",
                           internal::ElementTypeOf(type).name);
  }
  if (dynamic != nullptr && dynamic->size() != dimensions.size()) {
    return InvalidArgument("%d dynamic flags were given for a rank of %d",
                           dynamic->size(), dimensions.size());
  }
  Shape array(type);
  for (size_t i = 0; i < dimensions.size(); ++i) {
    array.add_dimensions(dimensions[i],
                         dynamic != nullptr
                             ? (*dynamic)[i]
                             : dimensions[i] == Shape::kUnboundedSize);
  }
  if (layout.element_size_in_bits() ==
      int64_t{8} * primitive_util::ByteWidth(type)) {
    layout.set_element_size_in_bits(0);
  }
  *array.mutable_layout() = std::move(layout);
  return Validated(std::move(array));
}

Layout RowMajor(absl::Span<const int64_t> dimensions) {
  return LayoutUtil::MakeDescendingLayout(
      static_cast<int64_t>(dimensions.size()));
}

// Whether the array is static and valid, at less cost than the validator.
bool IsPlainArray(PrimitiveType type, absl::Span<const int64_t> dimensions) {
  int64_t bytes = internal::ElementTypeOf(type).bytes;
  if (bytes == 0 || dimensions.size() > internal::kMaxRank) return false;
  for (const int64_t size : dimensions) {
    if (size < 0 || __builtin_mul_overflow(bytes, size, &bytes)) return false;
  }
  return true;
}

Shape RowMajorOfRank(size_t rank) {
  Shape shape(F32, DimensionVector(rank));
  *shape.mutable_layout() = RowMajor(shape.dimensions());
  return shape;
}

// Copying a shape of the same rank is quicker than growing three lists.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline Shape MakePlainArray(
    PrimitiveType type, absl::Span<const int64_t> dimensions) {
  static const auto* const kModels = [] {
    using Models = std::array<Shape, InlineRank() + 1>;
    alignas(Models) static std::array<char, sizeof(Models)> storage;
    auto* models = new (storage.data()) Models();
    for (size_t i = 0; i < models->size(); ++i) {
      (*models)[i] = RowMajorOfRank(i);
    }
    return models;
  }();
  const size_t rank = dimensions.size();
  Shape shape =
      rank < kModels->size() ? Shape((*kModels)[rank]) : RowMajorOfRank(rank);
  shape.set_element_type(type);
  const absl::Span<int64_t> sizes = shape.mutable_dimensions();
  for (size_t i = 0; i < rank; ++i) sizes[i] = dimensions[i];
  return shape;
}

}  // namespace

Shape ShapeUtil::MakeShape(PrimitiveType type,
                           absl::Span<const int64_t> dimensions) {
  if (!IsPlainArray(type, dimensions)) {
    return OrDie("MakeShape", MakeValidatedShape(type, dimensions));
  }
  return MakePlainArray(type, dimensions);
}

Shape ShapeUtil::MakeShape(PrimitiveType type,
                           absl::Span<const int64_t> dimensions,
                           const std::vector<bool>& dynamic_dimensions) {
  return OrDie("MakeShape",
               MakeValidatedShape(type, dimensions, dynamic_dimensions));
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedShape(
    PrimitiveType type, absl::Span<const int64_t> dimensions) {
  if (IsPlainArray(type, dimensions)) return MakeShape(type, dimensions);
  return MakeArray(type, dimensions, nullptr, RowMajor(dimensions));
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedShape(
    PrimitiveType type, absl::Span<const int64_t> dimensions,
    const std::vector<bool>& dynamic_dimensions) {
  return MakeArray(type, dimensions, &dynamic_dimensions, RowMajor(dimensions));
}

absl::Status ShapeUtil::PopulateShape(PrimitiveType type,
                                      absl::Span<const int64_t> dimensions,
                                      Shape* shape) {
  TF_ASSIGN_OR_RETURN(*shape, MakeValidatedShape(type, dimensions));
  return absl::OkStatus();
}

Shape ShapeUtil::MakeShapeWithDenseLayout(
    PrimitiveType type, absl::Span<const int64_t> dimensions,
    absl::Span<const int64_t> minor_to_major, absl::Span<const Tile> tiles,
    int64_t tail_padding_alignment_in_elements, int64_t element_size_in_bits,
    int64_t memory_space, absl::Span<const SplitConfig> split_configs) {
  return OrDie("MakeShapeWithDenseLayout",
               MakeValidatedShapeWithDenseLayout(
                   type, dimensions, minor_to_major, tiles,
                   tail_padding_alignment_in_elements, element_size_in_bits,
                   memory_space, split_configs));
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedShapeWithDenseLayout(
    PrimitiveType type, absl::Span<const int64_t> dimensions,
    absl::Span<const int64_t> minor_to_major, absl::Span<const Tile> tiles,
    int64_t tail_padding_alignment_in_elements, int64_t element_size_in_bits,
    int64_t memory_space, absl::Span<const SplitConfig> split_configs) {
  Layout layout(minor_to_major, tiles, element_size_in_bits);
  layout.set_memory_space(memory_space)
      .set_tail_padding_alignment_in_elements(
          tail_padding_alignment_in_elements);
  for (const SplitConfig& split : split_configs) {
    layout.add_split_configs(split);
  }
  return MakeArray(type, dimensions, nullptr, std::move(layout));
}

Shape ShapeUtil::MakeShapeWithSparseLayout(
    PrimitiveType type, absl::Span<const int64_t> dimensions,
    absl::Span<const int64_t> minor_to_major,
    absl::Span<const DimLevelType> dim_level_types,
    absl::Span<const bool> dim_unique, absl::Span<const bool> dim_ordered,
    PrimitiveType index_primitive_type, PrimitiveType pointer_primitive_type,
    int64_t tail_padding_alignment_in_elements, int64_t element_size_in_bits,
    int64_t memory_space, std::optional<Shape> physical_shape) {
  Layout layout = LayoutUtil::MakeLayout(
      minor_to_major, dim_level_types, dim_unique, dim_ordered, /*tiles=*/{},
      tail_padding_alignment_in_elements, index_primitive_type,
      pointer_primitive_type, element_size_in_bits, memory_space,
      /*split_configs=*/{}, std::move(physical_shape));
  return OrDie("MakeShapeWithSparseLayout",
               MakeArray(type, dimensions, nullptr, std::move(layout)));
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedBufferShape(Shape array) {
  TF_RETURN_IF_ERROR(ValidateShapeWithOptionalLayout(array));
  if (!array.IsArrayExcludingBuffer()) {
    return InvalidArgument("a buffer holds an array, not %s", array.ToString());
  }
  array.is_buffer_ = true;
  return array;
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedBufferShape(
    PrimitiveType type, absl::Span<const int64_t> dimensions) {
  TF_ASSIGN_OR_RETURN(Shape array, MakeValidatedShape(type, dimensions));
  return MakeValidatedBufferShape(std::move(array));
}

Shape ShapeUtil::MakeTupleShape(absl::Span<const Shape> members) {
  return Shape(std::vector<Shape>(members.begin(), members.end()));
}

Shape ShapeUtil::MakeTupleShapeWithPtrs(
    absl::Span<const Shape* const> members) {
  std::vector<Shape> copies;
  copies.reserve(members.size());
  for (const Shape* member : members) copies.push_back(*member);
  return Shape(std::move(copies));
}

Shape ShapeUtil::MakeMaybeTupleShape(absl::Span<const Shape> members) {
  return members.size() == 1 ? members.front() : MakeTupleShape(members);
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedTupleShape(
    absl::Span<const Shape> members) {
  return Validated(MakeTupleShape(members));
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedTupleShapeWithPtrs(
    absl::Span<const Shape* const> members) {
  return Validated(MakeTupleShapeWithPtrs(members));
}

absl::StatusOr<Shape> ShapeUtil::MakeValidatedMaybeTupleShape(
    absl::Span<const Shape> members) {
  return Validated(MakeMaybeTupleShape(members));
}

ProgramShape ShapeUtil::MakeProgramShape(
    std::initializer_list<Shape> parameters, Shape result) {
  ProgramShape program;
  for (const Shape& parameter : parameters) program.AddParameter(parameter, "");
  *program.mutable_result() = std::move(result);
  return program;
}

}  // namespace xla
