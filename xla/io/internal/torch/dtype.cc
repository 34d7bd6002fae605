#include "xla/io/internal/torch/dtype.h"

#include "absl/strings/strip.h"
#include "xla/numeric/element_type.h"

namespace xla::internal::torch {
namespace {

struct Row {
  PrimitiveType type;
  absl::string_view dtype;
  // The newer types have no class of their own, and use an untyped storage.
  absl::string_view storage = {};
};

constexpr Row kRows[] = {
    {F32, "float32", "FloatStorage"},
    {BF16, "bfloat16", "BFloat16Storage"},
    {F16, "float16", "HalfStorage"},
    {F64, "float64", "DoubleStorage"},
    {PRED, "bool", "BoolStorage"},
    {S8, "int8", "CharStorage"},
    {S16, "int16", "ShortStorage"},
    {S32, "int32", "IntStorage"},
    {S64, "int64", "LongStorage"},
    {U8, "uint8", "ByteStorage"},
    {U8, "uint8", "storage.UntypedStorage"},
    {U16, "uint16"},
    {U32, "uint32"},
    {U64, "uint64"},
    {C64, "complex64", "ComplexFloatStorage"},
    {C128, "complex128", "ComplexDoubleStorage"},
    {F8E4M3FN, "float8_e4m3fn"},
    {F8E4M3FNUZ, "float8_e4m3fnuz"},
    {F8E5M2, "float8_e5m2"},
    {F8E5M2FNUZ, "float8_e5m2fnuz"},
    {F8E8M0FNU, "float8_e8m0fnu"},
    {F4E2M1FN, "float4_e2m1fn_x2"},
    {S8, "qint8", "QInt8Storage"},
    {U8, "quint8", "QUInt8Storage"},
    {S32, "qint32", "QInt32Storage"},
};

}  // namespace

PrimitiveType TypeNamed(absl::string_view name) {
  if (!absl::ConsumePrefix(&name, "torch.")) return PRIMITIVE_TYPE_INVALID;
  absl::ConsumePrefix(&name, "cuda.");
  for (const Row& row : kRows) {
    if (!name.empty() && (name == row.dtype || name == row.storage)) {
      return row.type;
    }
  }
  return PRIMITIVE_TYPE_INVALID;
}

int BytesPerElement(absl::string_view storage_class) {
  if (storage_class == "torch.QUInt4x2Storage" ||
      storage_class == "torch.QUInt2x4Storage") {
    return 1;
  }
  return ElementTypeOf(TypeNamed(storage_class)).bytes;
}

}  // namespace xla::internal::torch
