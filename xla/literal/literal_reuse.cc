// The methods that give a temporary literal another shape in place. Any other
// case, and every error, is left to the method that copies.

#include <utility>

#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_view.h"
#include "xla/permutation_util.h"

namespace xla {
namespace {

// Tiles and padding could make another shape invalid.
bool IsPlainArray(const Shape& shape) {
  return shape.IsArray() && shape.is_static() &&
         !ShapeUtil::IsZeroElementArray(shape) &&
         !(shape.has_layout() && shape.layout().may_have_attributes());
}

bool CanGiveMemory(const Literal& literal) {
  return IsPlainArray(literal.shape()) &&
         internal::LiteralAccess::Root(literal).data() != nullptr;
}

Literal WithShape(Literal& literal, const Shape& shape) {
  internal::LiteralAccess::MutableRoot(literal).ReplaceShape(shape);
  return std::move(literal);
}

}  // namespace

absl::StatusOr<Literal> Literal::Reshape(
    absl::Span<const int64_t> dimensions) && {
  if (CanGiveMemory(*this) && internal::ViewOf(*this).IsRowMajor()) {
    const absl::StatusOr<Shape> reshaped =
        ShapeUtil::MakeValidatedShape(shape().element_type(), dimensions);
    if (reshaped.ok() && reshaped->is_static() &&
        ShapeUtil::ElementsIn(*reshaped) == element_count()) {
      return WithShape(*this, *reshaped);
    }
  }
  return LiteralBase::Reshape(dimensions);
}

Literal Literal::Transpose(absl::Span<const int64_t> permutation) && {
  if (CanGiveMemory(*this) &&
      permutation.size() == shape().dimensions().size() &&
      IsPermutation(permutation)) {
    return WithShape(*this, ShapeUtil::PermuteDimensions(permutation, shape()));
  }
  return LiteralBase::Transpose(permutation);
}

absl::StatusOr<Literal> Literal::BitcastConvert(const Shape& dest_shape) && {
  const auto fills_bytes = [](const Shape& array) {
    return primitive_util::StorageBitWidth(array.element_type()) >= 8;
  };
  if (CanGiveMemory(*this) && internal::CheckLiteralShape(dest_shape).ok() &&
      IsPlainArray(dest_shape) && fills_bytes(shape()) &&
      fills_bytes(dest_shape) &&
      ShapeUtil::ByteSizeOfElements(dest_shape) == size_bytes()) {
    return WithShape(*this, dest_shape);
  }
  return LiteralBase::BitcastConvert(dest_shape);
}

}  // namespace xla
