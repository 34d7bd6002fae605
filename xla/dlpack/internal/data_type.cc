#include "xla/dlpack/internal/data_type.h"

#include "absl/strings/str_format.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

struct OwnCode {
  PrimitiveType type;
  uint8_t code;
};

// By number, since older headers lack the names and the numbers never change.
constexpr OwnCode kOwnCodes[] = {
    {BF16, kDLBfloat},  {PRED, 6},       {F8E3M4, 7},      {F8E4M3, 8},
    {F8E4M3B11FNUZ, 9}, {F8E4M3FN, 10},  {F8E4M3FNUZ, 11}, {F8E5M2, 12},
    {F8E5M2FNUZ, 13},   {F8E8M0FNU, 14}, {F6E2M3FN, 15},   {F6E3M2FN, 16},
    {F4E2M1FN, 17},
};

uint8_t CodeOf(const ElementType& type) {
  for (const OwnCode& row : kOwnCodes) {
    if (row.type == type.type) return row.code;
  }
  if (type.is_integer()) return type.is_signed() ? kDLInt : kDLUInt;
  return type.is_complex() ? kDLComplex : kDLFloat;
}

}  // namespace

DLDataType ToDLDataType(PrimitiveType type) {
  const ElementType& row = ElementTypeOf(type);
  return {CodeOf(row), static_cast<uint8_t>(row.is_pred() ? 8 : row.bits), 1};
}

absl::StatusOr<PrimitiveType> FromDLDataType(DLDataType type) {
  for (const ElementType& row : kArrayElementTypes) {
    const DLDataType ours = ToDLDataType(row.type);
    if (ours.code == type.code && ours.bits == type.bits && type.lanes == 1) {
      return row.type;
    }
  }
  return absl::UnimplementedError(absl::StrFormat(
      "the DLPack type {code %d, bits %d, lanes %d} is no element type of a "
      "literal",
      type.code, type.bits, type.lanes));
}

}  // namespace xla::internal
