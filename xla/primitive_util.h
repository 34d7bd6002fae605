// Facts about element types.
//
//   primitive_util::BitWidth(S4);                   // 4
//   primitive_util::CastPreservesValues(S16, F32);  // true
//   primitive_util::StringToPrimitiveType("bf16");  // BF16
//
// The Is and Has functions take any value. The others abort on a type that they
// are not defined for.

#ifndef XLA_PRIMITIVE_UTIL_H_
#define XLA_PRIMITIVE_UTIL_H_

#include <cstdint>
#include <limits>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/numeric/element_type.h"
#include "xla/primitive_util_native.h"  // IWYU pragma: export
#include "xla/types.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// The type of this kind and width, or PRIMITIVE_TYPE_INVALID.
constexpr PrimitiveType FindType(ElementKind kind, int64_t bits) {
  for (const ElementType& row : kArrayElementTypes) {
    if (row.kind == kind && row.bits == bits) return row.type;
  }
  return PRIMITIVE_TYPE_INVALID;
}

// The type that shape text calls `name`, or PRIMITIVE_TYPE_INVALID.
PrimitiveType TypeNamed(absl::string_view name);

}  // namespace xla::internal

namespace xla::primitive_util {

// Any type but tuple, buffer, token and opaque.
constexpr bool IsArrayType(PrimitiveType type) {
  return internal::ElementTypeOf(type).is_array();
}

// pred is not integral, and a complex type is not floating-point.
constexpr bool IsIntegralType(PrimitiveType type) {
  return internal::ElementTypeOf(type).is_integer();
}
constexpr bool IsSignedIntegralType(PrimitiveType type) {
  return internal::ElementTypeOf(type).is_signed();
}
constexpr bool IsUnsignedIntegralType(PrimitiveType type) {
  return internal::ElementTypeOf(type).is_unsigned();
}
constexpr bool IsFloatingPointType(PrimitiveType type) {
  return internal::ElementTypeOf(type).is_float();
}
constexpr bool IsComplexType(PrimitiveType type) {
  return internal::ElementTypeOf(type).is_complex();
}

// The bits of a value (1 for pred), and the bytes that it takes in a literal.
constexpr int BitWidth(PrimitiveType type) {
  if (!IsArrayType(type)) internal::DieOnType("BitWidth", type);
  return internal::ElementTypeOf(type).bits;
}
constexpr int ByteWidth(PrimitiveType type) {
  if (!IsArrayType(type)) internal::DieOnType("ByteWidth", type);
  return internal::ElementTypeOf(type).bytes;
}

// BitWidth, but 8 for pred.
constexpr int StorageBitWidth(PrimitiveType type) {
  return type == PRED ? 8 : BitWidth(type);
}

constexpr bool Is8BitIntegralType(PrimitiveType type) {
  return IsIntegralType(type) && BitWidth(type) == 8;
}
constexpr bool IsSubByteNonPredType(PrimitiveType type) {
  return type != PRED && IsArrayType(type) && BitWidth(type) < 8;
}
// As in XLA, no type is of two of these three kinds.
constexpr bool IsMXType(PrimitiveType type) {
  return type == F8E8M0FNU || type == F4E2M1FN;
}
constexpr bool IsF6Type(PrimitiveType type) {
  return IsFloatingPointType(type) && BitWidth(type) == 6;
}
constexpr bool IsF8Type(PrimitiveType type) {
  return IsFloatingPointType(type) && BitWidth(type) == 8 && !IsMXType(type);
}

// These three give PRIMITIVE_TYPE_INVALID if there is no such type.
constexpr PrimitiveType SignedIntegralTypeForBitWidth(int64_t bits) {
  return internal::FindType(internal::ElementKind::kSigned, bits);
}
constexpr PrimitiveType UnsignedIntegralTypeForBitWidth(int64_t bits) {
  return internal::FindType(internal::ElementKind::kUnsigned, bits);
}
constexpr PrimitiveType ComplexType(PrimitiveType part) {
  if (!IsFloatingPointType(part)) return PRIMITIVE_TYPE_INVALID;
  return internal::FindType(internal::ElementKind::kComplex,
                            int64_t{2} * BitWidth(part));
}

constexpr PrimitiveType ComplexComponentType(PrimitiveType type) {
  if (!IsComplexType(type)) internal::DieOnType("ComplexComponentType", type);
  return internal::ElementTypeOf(type).part_type();
}

// The format of a floating-point type; the values shown are those of F32.
int SignificandWidth(PrimitiveType type);   // 24, with the implicit bit
int ExponentWidth(PrimitiveType type);      // 8
int ExponentBias(PrimitiveType type);       // 127
int UnderflowExponent(PrimitiveType type);  // -125, as FLT_MIN_EXP
int OverflowExponent(PrimitiveType type);   // 128, as FLT_MAX_EXP

// False for every type that is not floating-point.
bool HasInfinity(PrimitiveType type);
bool HasNaN(PrimitiveType type);
bool HasNegativeZero(PrimitiveType type);
bool HasPositiveZero(PrimitiveType type);

// Prefers, in this order: complex, a wider exponent range, a longer
// significand, more bits, a sign. Aborts if two different types tie.
PrimitiveType HigherPrecisionType(PrimitiveType a, PrimitiveType b);

// Whether every value of `from` is also one of `to`.
bool CastPreservesValues(PrimitiveType from, PrimitiveType to);

bool FitsInIntegralType(int64_t value, PrimitiveType type);

// Whether `T` stands for values of `type`: as its own C++ type, or as an
// integer type of the same signedness that is at least as wide.
template <typename T>
constexpr bool CanRepresent(PrimitiveType type) {
  using Limits = std::numeric_limits<T>;
  if constexpr (Limits::is_integer) {
    const internal::ElementType& row = internal::ElementTypeOf(type);
    return (row.is_integer() || row.is_pred()) &&
           row.is_signed() == Limits::is_signed &&
           row.bits <= Limits::digits + (Limits::is_signed ? 1 : 0);
  } else {
    return type == NativeToPrimitiveType<T>();
  }
}
template <typename T>
constexpr bool IsCanonicalRepresentation(PrimitiveType type) {
  return CanRepresent<T>(type);
}

// Names as shape text spells them, such as "f32" and "opaque".
const std::string& LowercasePrimitiveTypeName(PrimitiveType type);
absl::StatusOr<PrimitiveType> StringToPrimitiveType(absl::string_view name);
bool IsPrimitiveTypeName(absl::string_view name);

// xla::PackIntN and xla::UnpackIntN at the width of `type`.
void PackIntN(PrimitiveType type, absl::Span<const char> unpacked,
              absl::Span<char> packed);
void UnpackIntN(PrimitiveType type, absl::Span<const char> packed,
                absl::Span<char> unpacked);

}  // namespace xla::primitive_util

#endif  // XLA_PRIMITIVE_UTIL_H_
