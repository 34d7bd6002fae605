#include "xla/literal_util.h"

#include <cmath>
#include <cstring>
#include <limits>

#include "xla/kernels/convert.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"

namespace xla {
namespace {

using internal::AbortWith;
using internal::ArrayView;
using internal::Brief;
using internal::ElementType;
using internal::ElementTypeOf;
using internal::Invalid;
using internal::LiteralAccess;
using internal::Number;
using internal::OrAbort;

// The scalar whose bits are the low ones of `pattern`.
Literal ScalarWithBits(const ElementType& type, uint64_t pattern) {
  Literal scalar = LiteralUtil::Zero(type.type);
  std::memcpy(scalar.untyped_data(), &pattern, type.bytes);
  return scalar;
}

const ElementType& OrderedType(absl::string_view call, PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  if (!row.is_array() || row.is_complex()) {
    AbortWith(Invalid(call, ": values of type ", row.name, " have no order"));
  }
  return row;
}

uint64_t GreatestMagnitude(const internal::FloatFormat& format) {
  return format.has_infinity() ? format.infinity() : format.largest();
}

// The greatest element of `view`, which has some, widened to Wide.
template <typename Wide>
Number Greatest(const ArrayView& view) {
  const PrimitiveType wide = Number::Widest(view.type);
  Wide greatest = 0;
  internal::ConvertElements(view.type, wide, view.data, &greatest, 1);
  ForEachRunAs(wide, view, [&greatest](const char* run, int64_t count) {
    for (int64_t i = 0; i < count; ++i) {
      const auto value = internal::LoadUnaligned<Wide>(run, i);
      if (value > greatest || std::isnan(greatest)) greatest = value;
    }
    return true;
  });
  return Number(greatest);
}

Literal ConvertArrays(const LiteralSlice& literal, PrimitiveType from,
                      PrimitiveType to) {
  if (literal.shape().element_type() == from) {
    return OrAbort(literal.Convert(to));
  }
  if (!literal.shape().IsTuple()) return literal.Clone();
  std::vector<Literal> members;
  for (int64_t i = 0; i < literal.shape().tuple_shapes_size(); ++i) {
    members.push_back(ConvertArrays(LiteralSlice(literal, {i}), from, to));
  }
  return LiteralUtil::MakeTupleOwned(std::move(members));
}

}  // namespace

Literal LiteralUtil::ScalarOf(PrimitiveType type, const Number& value) {
  if (!internal::CanConvert(value.type(), type)) {
    AbortWith(Invalid("CreateR0: a scalar of type ", ElementTypeOf(type).name,
                      " cannot hold a value of type ",
                      ElementTypeOf(value.type()).name));
  }
  Literal scalar(type);
  value.StoreAs(type, scalar.untyped_data());
  return scalar;
}

Literal LiteralUtil::FromRowMajor(PrimitiveType type,
                                  absl::Span<const int64_t> dimensions,
                                  const void* values, const Layout* layout) {
  Shape shape = ShapeUtil::MakeShape(type, dimensions);
  if (layout != nullptr) {
    *shape.mutable_layout() = *layout;
    Literal literal(shape);
    internal::StoreRowMajor(LiteralAccess::Root(literal), dimensions, values);
    return literal;
  }
  Literal literal = OrAbort(LiteralAccess::Allocate(shape));
  internal::CopyBytes(values, literal.untyped_data(), literal.size_bytes());
  return literal;
}

Literal LiteralUtil::Zero(PrimitiveType primitive_type) {
  return CreateR0(primitive_type, 0);
}

Literal LiteralUtil::One(PrimitiveType primitive_type) {
  return CreateR0(primitive_type, 1);
}

Literal LiteralUtil::MinValue(PrimitiveType primitive_type) {
  const ElementType& type = OrderedType("MinValue", primitive_type);
  if (!type.is_float()) return CreateR0(type.type, type.min_integer());
  if (!type.format.has_sign()) return ScalarWithBits(type, 0);
  return ScalarWithBits(
      type, type.format.sign_mask() | GreatestMagnitude(type.format));
}

Literal LiteralUtil::MaxValue(PrimitiveType primitive_type) {
  const ElementType& type = OrderedType("MaxValue", primitive_type);
  return ScalarWithBits(type, type.is_float() ? GreatestMagnitude(type.format)
                                              : type.max_integer());
}

Literal LiteralUtil::MaxFiniteValue(PrimitiveType primitive_type) {
  const ElementType& type = OrderedType("MaxFiniteValue", primitive_type);
  return ScalarWithBits(
      type, type.is_float() ? type.format.largest() : type.max_integer());
}

absl::StatusOr<Literal> LiteralUtil::NanValue(PrimitiveType primitive_type) {
  const ElementType& type = ElementTypeOf(primitive_type);
  if (!type.format.has_nan()) {
    return Invalid("NanValue: type ", type.name, " has no NaN");
  }
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  if (type.is_complex()) return CreateR0(type.type, complex128(kNan, kNan));
  return CreateR0(type.type, kNan);
}

Literal LiteralUtil::CreateToken() {
  return Literal(ShapeUtil::MakeTokenShape());
}

Literal LiteralUtil::CreateR1(const tsl::core::Bitmap& values) {
  Literal literal(
      ShapeUtil::MakeShape(PRED, {static_cast<int64_t>(values.bits())}));
  literal.PopulateR1(values);
  return literal;
}

Literal LiteralUtil::CreateR1U8(absl::string_view value) {
  return FromRowMajor(U8, {static_cast<int64_t>(value.size())}, value.data());
}

Literal LiteralUtil::CreateFromDimensions(
    PrimitiveType primitive_type, absl::Span<const int64_t> dimensions) {
  return Literal::CreateFromShape(
      ShapeUtil::MakeShape(primitive_type, dimensions));
}

Literal LiteralUtil::CreateR2F32Linspace(float from, float to, int64_t rows,
                                         int64_t cols) {
  return CreateFromArray(*MakeLinspaceArray2D<float>(from, to, rows, cols));
}

Literal LiteralUtil::MakeTuple(absl::Span<const Literal* const> elements) {
  std::vector<LiteralSlice> slices;
  slices.reserve(elements.size());
  for (const Literal* element : elements) slices.emplace_back(*element);
  return MakeTupleFromSlices(slices);
}

Literal LiteralUtil::MakeTupleFromSlices(
    absl::Span<const LiteralSlice> elements) {
  std::vector<Literal> copies;
  copies.reserve(elements.size());
  for (const LiteralSlice& element : elements) {
    copies.push_back(element.Clone());
  }
  return MakeTupleOwned(std::move(copies));
}

Literal LiteralUtil::MakeTupleOwned(std::vector<Literal> elements) {
  return Literal::MoveIntoTuple(absl::MakeSpan(elements));
}

Literal LiteralUtil::ConvertBF16ToF32(const LiteralSlice& literal) {
  return ConvertArrays(literal, BF16, F32);
}

Literal LiteralUtil::ConvertBF16ToF64(const LiteralSlice& literal) {
  return ConvertArrays(literal, BF16, F64);
}

Literal LiteralUtil::ConvertF32ToBF16(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, BF16);
}

Literal LiteralUtil::ConvertF32ToF64(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, F64);
}

Literal LiteralUtil::ConvertF32ToF8E4M3FN(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, F8E4M3FN);
}

Literal LiteralUtil::ConvertF32ToF8E4M3FNUZ(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, F8E4M3FNUZ);
}

Literal LiteralUtil::ConvertF32ToF8E5M2(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, F8E5M2);
}

Literal LiteralUtil::ConvertF32ToF8E5M2FNUZ(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, F8E5M2FNUZ);
}

Literal LiteralUtil::ConvertF32ToS8(const LiteralSlice& literal) {
  return ConvertArrays(literal, F32, S8);
}

Literal LiteralUtil::ConvertF64ToBF16(const LiteralSlice& literal) {
  return ConvertArrays(literal, F64, BF16);
}

Literal LiteralUtil::ConvertF64ToF32(const LiteralSlice& literal) {
  return ConvertArrays(literal, F64, F32);
}

Literal LiteralUtil::ConvertF8E4M3FNToF32(const LiteralSlice& literal) {
  return ConvertArrays(literal, F8E4M3FN, F32);
}

Literal LiteralUtil::ConvertF8E5M2ToF32(const LiteralSlice& literal) {
  return ConvertArrays(literal, F8E5M2, F32);
}

Literal LiteralUtil::ConvertS32ToF32(const LiteralSlice& literal) {
  return ConvertArrays(literal, S32, F32);
}

Literal LiteralUtil::ConvertS32ToS1(const LiteralSlice& literal) {
  return ConvertArrays(literal, S32, S1);
}

Literal LiteralUtil::ConvertS8ToF32(const LiteralSlice& literal) {
  return ConvertArrays(literal, S8, F32);
}

Literal LiteralUtil::ReshapeSlice(absl::Span<const int64_t> new_dimensions,
                                  absl::Span<const int64_t> minor_to_major,
                                  const LiteralSlice& literal) {
  const Literal flat = OrAbort(literal.Reshape(new_dimensions));
  const BorrowingLiteral memory(
      static_cast<const char*>(flat.untyped_data()),
      ShapeUtil::MakeShapeWithDenseLayout(flat.shape().element_type(),
                                          new_dimensions, minor_to_major));
  return memory.Relayout(flat.shape());
}

Literal LiteralUtil::MaxElement(const LiteralSlice& literal) {
  const ElementType& type =
      OrderedType("MaxElement", literal.shape().element_type());
  const ArrayView view = internal::ViewOf(literal);
  if (view.count() == 0) {
    AbortWith(
        Invalid("MaxElement: ", Brief(literal.shape()), " has no elements"));
  }
  if (type.is_float()) return ScalarOf(type.type, Greatest<double>(view));
  return ScalarOf(type.type, type.is_signed() ? Greatest<int64_t>(view)
                                              : Greatest<uint64_t>(view));
}

Literal LiteralUtil::GetFirstScalarLiteral(const LiteralSlice& literal) {
  return GetScalarLiteral(literal, LiteralAccess::Root(literal).Origin());
}

Literal LiteralUtil::GetScalarLiteral(const LiteralBase& literal,
                                      absl::Span<const int64_t> multi_index) {
  const char* element =
      LiteralAccess::Root(literal).Address("GetScalarLiteral", multi_index);
  Literal scalar(literal.shape().element_type());
  std::memcpy(scalar.untyped_data(), element, scalar.size_bytes());
  return scalar;
}

void LiteralUtil::SetScalarLiteral(MutableLiteralBase& literal,
                                   absl::Span<const int64_t> multi_index,
                                   const LiteralBase& scalar) {
  literal.CopyElementFrom(scalar, {}, multi_index);
}

std::optional<int64_t> LiteralUtil::LiteralAsScalarInt64(const Literal& l) {
  if (!l.shape().IsArray() || l.element_count() != 1) return std::nullopt;
  return l.GetFirstInteger();
}

std::string LiteralUtil::MultiIndexAsString(
    absl::Span<const int64_t> multi_index) {
  return internal::Braced(multi_index);
}

std::vector<const Literal*> LiteralUtil::MakePointers(
    absl::Span<const Literal> literals) {
  std::vector<const Literal*> pointers(literals.size());
  for (size_t i = 0; i < pointers.size(); ++i) pointers[i] = &literals[i];
  return pointers;
}

absl::StatusOr<Literal> MaterializeSparseOperand(
    const LiteralSlice& values, const LiteralSlice& indices,
    const SparsityConfig::TensorSparsityConfig& config) {
  const Shape& shape = values.shape();
  const int64_t d = config.dimension();
  const int64_t block = config.block_size();
  if (config.num_non_zero() != 1 || config.stride() != 1) {
    return absl::UnimplementedError(
        "MaterializeSparseOperand: num_non_zero and stride must be 1");
  }
  DimensionVector sizes(shape.dimensions().begin(), shape.dimensions().end());
  if (d < 0 || d >= shape.rank() || block < 1 ||
      __builtin_mul_overflow(sizes[d], block, &sizes[d]) ||
      shape.dimensions() != indices.shape().dimensions()) {
    return Invalid("MaterializeSparseOperand: ", internal::Brief(shape),
                   " and ", internal::Brief(indices.shape()),
                   " make no blocks of ", block, " along dimension ", d);
  }
  TF_ASSIGN_OR_RETURN(
      const Shape dense_shape,
      ShapeUtil::MakeValidatedShape(shape.element_type(), sizes));
  TF_ASSIGN_OR_RETURN(Literal dense, Literal::Make(dense_shape));
  internal::ZeroCells(internal::LiteralAccess::Root(dense));
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachIndexWithStatus(
      shape, [&](absl::Span<const int64_t> from) -> absl::StatusOr<bool> {
        const int64_t place = indices.GetIntegralAsS64(from).value_or(-1);
        if (place < 0 || place >= block) {
          return Invalid("MaterializeSparseOperand: the index ",
                         indices.GetAsString(from),
                         " is no place in a block of ", block);
        }
        DimensionVector to(from.begin(), from.end());
        to[d] = to[d] * block + place;
        dense.CopyElementFrom(values, from, to);
        return true;
      }));
  return dense;
}

}  // namespace xla
