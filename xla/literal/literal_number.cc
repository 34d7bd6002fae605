#include "xla/literal/literal_number.h"

#include "xla/kernels/convert.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {

Number::Number(PrimitiveType type, const void* element) : type_(Widest(type)) {
  ConvertElements(type, type_, element, bytes_, 1);
}

PrimitiveType Number::Widest(PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  if (row.is_complex()) return C128;
  if (row.is_float()) return F64;
  return row.is_signed() ? S64 : U64;
}

void Number::StoreAs(PrimitiveType type, void* element) const {
  ConvertElements(type_, type, bytes_, element, 1);
}

int64_t Number::ToInt64() const {
  int64_t value = 0;
  StoreAs(S64, &value);
  return value;
}

double Number::ToDouble() const { return ToComplex().real(); }

complex128 Number::ToComplex() const {
  complex128 value;
  StoreAs(C128, &value);
  return value;
}

bool Number::Fits(PrimitiveType type) const {
  return CanConvert(type_, type) &&
         FindFirstUnrepresentable(type_, type, bytes_, 1) == 1;
}

bool Number::operator==(const Number& other) const {
  if (ToComplex() != other.ToComplex()) return false;
  // Doubles cannot tell large integers apart, so compare those as integers.
  const bool is_integer = ElementTypeOf(type_).is_integer();
  const Number& integer = is_integer ? *this : other;
  const Number& second = is_integer ? other : *this;
  if (!ElementTypeOf(integer.type_).is_integer()) return true;
  const Number real = second.type_ == C128 ? Number(second.ToDouble()) : second;
  char same[sizeof(int64_t)];
  real.StoreAs(integer.type_, same);
  return real.Fits(integer.type_) &&
         std::memcmp(same, integer.bytes_, sizeof(same)) == 0;
}

}  // namespace xla::internal
