// New literals of another element type.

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
  if (result.size_bytes() != size_bytes()) {
    return Invalid("BitcastConvert: the ", size_bytes(), " bytes of ",
                   Brief(shape()), " cannot go to a shape of different size: ",
                   Brief(dest_shape), " has ", result.size_bytes());
  }
  TF_RETURN_IF_ERROR(result.Allocate());
  internal::CopyBytes(root_->data(), result.data(), size_bytes());
  return LiteralAccess::Wrap(std::move(result));
}

}  // namespace xla
