// The table of element types: everything that code needs to know about a
// PrimitiveType without naming its C++ type.
//
//   const ElementType& type = ElementTypeOf(BF16);
//   type.name;                  // "bf16"
//   type.bytes;                 // 2
//   type.format.mantissa_bits;  // 7

#ifndef XLA_NUMERIC_ELEMENT_TYPE_H_
#define XLA_NUMERIC_ELEMENT_TYPE_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "xla/numeric/float_format.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

enum class ElementKind : uint8_t {
  kNone,  // Tuple, buffer, opaque, token or invalid.
  kPred,
  kSigned,
  kUnsigned,
  kFloat,
  kComplex,
};

struct ElementType {
  PrimitiveType type = PRIMITIVE_TYPE_INVALID;
  // As shape text spells it.
  absl::string_view name = "primitive_type_invalid";
  ElementKind kind = ElementKind::kNone;
  // The bits of a value, and the bytes that it takes in a literal. A value of
  // under 8 bits lies in the low bits of its byte, and the rest are zero.
  int bits = 0;
  int bytes = 0;
  // The number of the LiteralProto field that holds the data, or 0.
  int proto_field = 0;
  // Of a float, or of each part of a complex number.
  FloatFormat format = {};

  constexpr bool is_array() const { return kind != ElementKind::kNone; }
  constexpr bool is_pred() const { return kind == ElementKind::kPred; }
  constexpr bool is_signed() const { return kind == ElementKind::kSigned; }
  constexpr bool is_unsigned() const { return kind == ElementKind::kUnsigned; }
  constexpr bool is_integer() const { return is_signed() || is_unsigned(); }
  constexpr bool is_float() const { return kind == ElementKind::kFloat; }
  constexpr bool is_complex() const { return kind == ElementKind::kComplex; }

  // The type of each part of a complex number; for other types, the type.
  constexpr PrimitiveType part_type() const {
    if (!is_complex()) return type;
    return type == C64 ? F32 : F64;
  }

  // The bits in use, and the range, of an integer type or pred.
  constexpr uint64_t value_mask() const { return ~uint64_t{0} >> (64 - bits); }
  constexpr uint64_t max_integer() const {
    return is_signed() ? value_mask() >> 1 : value_mask();
  }
  constexpr int64_t min_integer() const {
    return is_signed() ? -static_cast<int64_t>(max_integer()) - 1 : 0;
  }
};

// The 32 types that an array can have.
// clang-format off
inline constexpr std::array<ElementType, 32> kArrayElementTypes = {{
    // type         name             kind                   bits bytes field format
    {PRED,          "pred",          ElementKind::kPred,       1,  1,  2},
    {S1,            "s1",            ElementKind::kSigned,     1,  1, 30},
    {S2,            "s2",            ElementKind::kSigned,     2,  1, 26},
    {S4,            "s4",            ElementKind::kSigned,     4,  1, 21},
    {S8,            "s8",            ElementKind::kSigned,     8,  1, 15},
    {S16,           "s16",           ElementKind::kSigned,    16,  2, 17},
    {S32,           "s32",           ElementKind::kSigned,    32,  4,  4},
    {S64,           "s64",           ElementKind::kSigned,    64,  8,  5},
    {U1,            "u1",            ElementKind::kUnsigned,   1,  1, 31},
    {U2,            "u2",            ElementKind::kUnsigned,   2,  1, 27},
    {U4,            "u4",            ElementKind::kUnsigned,   4,  1, 22},
    {U8,            "u8",            ElementKind::kUnsigned,   8,  1,  3},
    {U16,           "u16",           ElementKind::kUnsigned,  16,  2, 16},
    {U32,           "u32",           ElementKind::kUnsigned,  32,  4,  6},
    {U64,           "u64",           ElementKind::kUnsigned,  64,  8,  7},
    {F4E2M1FN,      "f4e2m1fn",      ElementKind::kFloat,      4,  1, 32, kF4E2M1FNFormat},
    {F6E2M3FN,      "f6e2m3fn",      ElementKind::kFloat,      6,  1, 36, kF6E2M3FNFormat},
    {F6E3M2FN,      "f6e3m2fn",      ElementKind::kFloat,      6,  1, 35, kF6E3M2FNFormat},
    {F8E3M4,        "f8e3m4",        ElementKind::kFloat,      8,  1, 29, kF8E3M4Format},
    {F8E4M3,        "f8e4m3",        ElementKind::kFloat,      8,  1, 28, kF8E4M3Format},
    {F8E4M3FN,      "f8e4m3fn",      ElementKind::kFloat,      8,  1, 20, kF8E4M3FNFormat},
    {F8E4M3FNUZ,    "f8e4m3fnuz",    ElementKind::kFloat,      8,  1, 25, kF8E4M3FNUZFormat},
    {F8E4M3B11FNUZ, "f8e4m3b11fnuz", ElementKind::kFloat,      8,  1, 23, kF8E4M3B11FNUZFormat},
    {F8E5M2,        "f8e5m2",        ElementKind::kFloat,      8,  1, 19, kF8E5M2Format},
    {F8E5M2FNUZ,    "f8e5m2fnuz",    ElementKind::kFloat,      8,  1, 24, kF8E5M2FNUZFormat},
    {F8E8M0FNU,     "f8e8m0fnu",     ElementKind::kFloat,      8,  1, 33, kF8E8M0FNUFormat},
    {F16,           "f16",           ElementKind::kFloat,     16,  2, 11, kF16Format},
    {BF16,          "bf16",          ElementKind::kFloat,     16,  2, 13, kBF16Format},
    {F32,           "f32",           ElementKind::kFloat,     32,  4,  8, kF32Format},
    {F64,           "f64",           ElementKind::kFloat,     64,  8,  9, kF64Format},
    {C64,           "c64",           ElementKind::kComplex,   64,  8, 12, kF32Format},
    {C128,          "c128",          ElementKind::kComplex,  128, 16, 18, kF64Format},
}};
// clang-format on

// Every type at the index of its enum value. Unused values hold the row of
// PRIMITIVE_TYPE_INVALID.
inline constexpr auto kElementTypes = [] {
  std::array<ElementType, PrimitiveType_ARRAYSIZE> rows = {};
  for (const ElementType& row : kArrayElementTypes) rows[row.type] = row;
  rows[TUPLE] = {TUPLE, "tuple", ElementKind::kNone, 0, 0, 10};
  rows[OPAQUE_TYPE] = {OPAQUE_TYPE, "opaque"};
  rows[TOKEN] = {TOKEN, "token"};
  rows[BUFFER] = {BUFFER, "buffer"};
  return rows;
}();

// The row of `type`. A value outside the enum, as a proto from outside may
// hold, gives the row of PRIMITIVE_TYPE_INVALID.
constexpr const ElementType& ElementTypeOf(PrimitiveType type) {
  const auto index = static_cast<size_t>(type);
  return kElementTypes[index < kElementTypes.size() ? index : 0];
}

}  // namespace xla::internal

#endif  // XLA_NUMERIC_ELEMENT_TYPE_H_
