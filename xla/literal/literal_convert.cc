// New literals of another element type.

#include "xla/base/buffer.h"
#include "xla/kernels/bit_packing.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/copy.h"
#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla {

using internal::Brief;
using internal::ElementTypeOf;
using internal::Invalid;
using internal::LiteralAccess;

absl::StatusOr<Literal> LiteralBase::Convert(
    PrimitiveType primitive_dest_type) const {
  TF_RETURN_IF_ERROR(root_->CheckArray("Convert"));
  const PrimitiveType from = shape().element_type();
  const PrimitiveType to = primitive_dest_type;
  if (!internal::CanConvert(from, to)) {
    return absl::UnimplementedError(absl::StrCat(
        "Convert: ", Brief(shape()), " cannot become ", ElementTypeOf(to).name,
        ElementTypeOf(to).is_array() ? ", which has no imaginary part"
                                     : ", which is no element type"));
  }
  Shape converted = shape();
  converted.set_element_type(to);
  absl::StatusOr<Literal> result = LiteralAccess::Allocate(converted);
  if (!result.ok()) return result;
  internal::LiteralPiece& array = LiteralAccess::MutableRoot(*result);
  internal::ConvertElements(from, to, root_->data(), array.data(),
                            array.element_count());
  internal::CopyDynamicSizes(*root_, array);
  return result;
}

absl::StatusOr<Literal> LiteralBase::ConvertToShape(
    const Shape& dest_shape) const {
  if (shape().IsToken() && dest_shape.IsToken()) return Clone();
  if (!dest_shape.IsTuple()) return Convert(dest_shape.element_type());
  const std::vector<Shape>& member_shapes = dest_shape.tuple_shapes();
  if (!shape().IsTuple() || root_->members().size() != member_shapes.size()) {
    return Invalid("ConvertToShape: ", Brief(shape()),
                   " lacks the tuple structure of ", Brief(dest_shape));
  }
  std::vector<Literal> members(member_shapes.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const LiteralSlice member(*this, {static_cast<int64_t>(i)});
    TF_ASSIGN_OR_RETURN(members[i], member.ConvertToShape(member_shapes[i]));
  }
  return Literal::MoveIntoTuple(absl::MakeSpan(members));
}

absl::StatusOr<Literal> LiteralBase::BitcastConvert(
    const Shape& dest_shape) const {
  TF_RETURN_IF_ERROR(root_->CheckArray("BitcastConvert"));
  if (!dest_shape.IsArray() || !dest_shape.is_static() ||
      !shape().is_static()) {
    return Invalid("BitcastConvert: both ", Brief(shape()), " and ",
                   Brief(dest_shape), " must be static arrays");
  }
  TF_RETURN_IF_ERROR(internal::WithContext(
      "BitcastConvert", internal::CheckLiteralShape(dest_shape)));
  internal::LiteralPiece result(dest_shape);
  const int from = primitive_util::StorageBitWidth(shape().element_type());
  const int to = primitive_util::StorageBitWidth(dest_shape.element_type());
  const int64_t count = result.element_count();
  const auto bytes_of = [](int bits, int64_t elements) {
    return bits < 8 ? internal::PackedSize(bits, elements)
                    : bits / 8 * elements;
  };
  const int64_t bytes = bytes_of(from, element_count());
  // The bits themselves might not fit 64 bits.
  if (bytes != bytes_of(to, count) ||
      element_count() % 8 * from % 8 != count % 8 * to % 8) {
    return Invalid("BitcastConvert: ", Brief(shape()),
                   " cannot go to a shape of different size in bits, such as ",
                   Brief(dest_shape));
  }
  TF_RETURN_IF_ERROR(result.Allocate());
  const char* packed = root_->data();
  internal::Buffer scratch;
  if (from < 8) {
    TF_ASSIGN_OR_RETURN(scratch, internal::AllocateBuffer(bytes));
    internal::PackBits(from, packed, scratch.get(), element_count());
    packed = scratch.get();
  }
  if (to < 8) {
    internal::UnpackBits(to, packed, result.data(), count);
  } else {
    internal::CopyBytes(packed, result.data(), bytes);
  }
  return LiteralAccess::Wrap(std::move(result));
}

}  // namespace xla
