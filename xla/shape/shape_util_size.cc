#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/checked_math.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape/tiling.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"
#include "xla/util_index.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

using internal::CheckedAdd;
using internal::Describe;

int64_t SizeOrDie(const char* caller, const Shape& shape,
                  std::optional<int64_t> size) {
  CHECK(size.has_value()) << "ShapeUtil::" << caller << ": the size of "
                          << shape << " does not fit 64 bits";
  return *size;
}

// The bytes of `count` elements as `array` stores them.
int64_t StoredBytes(const char* caller, const Shape& array, int64_t count) {
  CHECK(LayoutUtil::IsDenseArray(array))
      << "ShapeUtil::" << caller << ": " << array << " is not a dense array";
  const int64_t bits =
      array.has_layout() ? array.layout().element_size_in_bits() : 0;
  return SizeOrDie(
      caller, array,
      internal::BytesOfElements(count, array.element_type(), bits));
}

bool IsTiled(const Shape& array) {
  return array.has_layout() && !array.layout().tiles().empty();
}

// Adds what Literal::Serialize writes for a valid `leaf` to `total`.
absl::Status AddSerializedLeaf(const Shape& leaf, int64_t* total) {
  if (!LayoutUtil::IsDenseArray(leaf) || leaf.is_unbounded_dynamic()) {
    return InvalidArgument(
        "%s cannot be serialized: it is not a dense array of bounded size",
        Describe(leaf));
  }
  const PrimitiveType type = leaf.element_type();
  std::optional<int64_t> sum = internal::BytesOfElements(
      ShapeUtil::ElementsIn(leaf), type, primitive_util::BitWidth(type));
  if (sum && leaf.is_dynamic()) {
    sum = CheckedAdd(*sum,
                     leaf.rank() * int64_t{sizeof(ShapeUtil::DynamicSizeType)});
  }
  if (sum) sum = CheckedAdd(*sum, *total);
  if (!sum) return InvalidArgument("the serialized size exceeds 64 bits");
  *total = *sum;
  return absl::OkStatus();
}

}  // namespace

int64_t ShapeUtil::ElementsIn(const Shape& shape) {
  const auto [count, failed] = ExtentProduct</*kSkipUnbounded=*/false>(shape);
  CHECK(!failed && !shape.IsTuple())
      << "ShapeUtil::ElementsIn: " << shape
      << " is not an array of a known size that fits 64 bits";
  return count;
}

int64_t ShapeUtil::ElementsInRecursive(const Shape& shape) {
  if (shape.IsArray()) return ElementsIn(shape);
  int64_t total = 0;
  for (const Shape& member : shape.tuple_shapes()) {
    total = SizeOrDie("ElementsInRecursive", shape,
                      CheckedAdd(total, ElementsInRecursive(member)));
  }
  return total;
}

int64_t ShapeUtil::StaticExtentProduct(const Shape& shape) {
  const auto [product, failed] = ExtentProduct</*kSkipUnbounded=*/true>(shape);
  return SizeOrDie("StaticExtentProduct", shape,
                   failed ? std::nullopt : std::optional(product));
}

int64_t ShapeUtil::ByteSizeOf(const Shape& shape, int64_t pointer_size) {
  if (pointer_size <= 0) pointer_size = sizeof(void*);
  if (shape.IsTuple()) return ByteSizeOfTupleIndexTable(shape, pointer_size);
  if (shape.IsOpaque()) return pointer_size;
  return shape.IsToken() ? 0 : ByteSizeOfElements(shape);
}

int64_t ShapeUtil::ByteSizeOfElements(const Shape& shape) {
  return StoredBytes("ByteSizeOfElements", shape, ElementsIn(shape));
}

int64_t ShapeUtil::ByteSizeOfTupleIndexTable(const Shape& shape,
                                             int64_t pointer_size) {
  CHECK_GT(pointer_size, 0) << "ShapeUtil::ByteSizeOfTupleIndexTable";
  return TupleElementCount(shape) * pointer_size;
}

int64_t ShapeUtil::ByteSizeOfPrimitiveType(PrimitiveType type) {
  return primitive_util::ByteWidth(type);
}

int64_t ShapeUtil::ByteSizeOfElementsRecursive(const Shape& shape) {
  if (shape.IsArray()) return ByteSizeOfElements(shape);
  int64_t total = 0;
  for (const Shape& member : shape.tuple_shapes()) {
    total = SizeOrDie("ByteSizeOfElementsRecursive", shape,
                      CheckedAdd(total, ByteSizeOfElementsRecursive(member)));
  }
  return total;
}

int64_t ShapeUtil::ElementSizeInBits(const Shape& shape) {
  const int64_t bits =
      shape.has_layout() ? shape.layout().element_size_in_bits() : 0;
  return bits != 0 ? bits : 8 * ByteSizeOfPrimitiveType(shape.element_type());
}

int64_t ShapeUtil::ArraySize(const Shape& shape) {
  int64_t count = ElementsIn(shape);
  if (IsTiled(shape)) {
    count = SizeOrDie(
        "ArraySize", shape,
        internal::TiledElementCount(shape.dimensions(), shape.layout()));
  }
  return StoredBytes("ArraySize", shape, count);
}

int64_t ShapeUtil::ArrayDataSize(const Shape& shape) {
  int64_t count = ElementsIn(shape);
  if (count > 0 && IsTiled(shape)) {
    DimensionVector last = CreateDimensionVectorFromShape(shape);
    for (int64_t& index : last) --index;
    count = LayoutUtil::LinearIndex(shape, last) + 1;
  }
  return StoredBytes("ArrayDataSize", shape, count);
}

absl::Status ShapeUtil::UnpackedByteStrides(const Shape& shape,
                                            absl::Span<int64_t> strides) {
  TF_RETURN_IF_ERROR(ValidateShape(shape));
  if (!shape.IsArray() || strides.size() != shape.dimensions().size()) {
    return InvalidArgument("%s is not an array with %d strides",
                           Describe(shape), strides.size());
  }
  std::optional<int64_t> stride = ByteSizeOfPrimitiveType(shape.element_type());
  for (const int64_t dimension : LayoutUtil::MinorToMajor(shape)) {
    if (!stride || *stride < 0) {
      return InvalidArgument("dimension %d of %s has no fixed stride",
                             dimension, Describe(shape));
    }
    strides[dimension] = *stride;
    stride = internal::CheckedMultiply(*stride, shape.dimensions()[dimension]);
  }
  return absl::OkStatus();
}

std::optional<absl::InlinedVector<int64_t, 4>> ShapeUtil::UnpackedByteStrides(
    const Shape& shape) {
  absl::InlinedVector<int64_t, 4> strides(shape.dimensions().size());
  if (UnpackedByteStrides(shape, absl::MakeSpan(strides)).ok()) return strides;
  return std::nullopt;
}

std::optional<absl::InlinedVector<int64_t, 4>> ShapeUtil::ByteStrides(
    const Shape& shape) {
  if (shape.IsArray() && ElementSizeInBits(shape) % 8 != 0) return std::nullopt;
  return UnpackedByteStrides(shape);
}

absl::StatusOr<int64_t> ShapeUtil::SerializedSize(const Shape& shape) {
  return SerializedSizeWithProto(shape, shape.ToProto());
}

absl::StatusOr<int64_t> ShapeUtil::SerializedSizeWithProto(
    const Shape& shape, const ShapeProto& proto) {
  TF_RETURN_IF_ERROR(ValidateShapeWithOptionalLayout(shape));
  // The proto follows its own length.
  auto total = static_cast<int64_t>(sizeof(uint64_t) + proto.ByteSizeLong());
  TF_RETURN_IF_ERROR(ForEachLeafShapeWithStatus(
      shape, [&](const Shape& leaf, const ShapeIndex&) {
        return AddSerializedLeaf(leaf, &total);
      }));
  return total;
}

absl::StatusOr<int64_t> ShapeUtil::PackedFactorFor1DInterleavedArray(
    const Shape& shape) {
  if (shape.rank() == 1 && IsTiled(shape) && shape.layout().tiles_size() == 3) {
    const Tile& innermost = shape.layout().tiles().back();
    if (innermost.dimensions().size() == 2) return innermost.dimension(0);
  }
  return InvalidArgument(
      "%s is not an interleaved vector such as bf16[1024]{0:T(1024)(128)(2,1)}",
      Describe(shape));
}

}  // namespace xla
