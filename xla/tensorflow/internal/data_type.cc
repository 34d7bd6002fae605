#include "xla/tensorflow/internal/data_type.h"

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/shape_util.h"

namespace xla::internal {
namespace {

struct TypePair {
  tf::DataType dtype;
  PrimitiveType type;
  bool is_written = true;
};

constexpr TypePair kTypePairs[] = {
    {tf::DT_BOOL, PRED},
    {tf::DT_INT4, S4},
    {tf::DT_INT8, S8},
    {tf::DT_INT16, S16},
    {tf::DT_INT32, S32},
    {tf::DT_INT64, S64},
    {tf::DT_UINT4, U4},
    {tf::DT_UINT8, U8},
    {tf::DT_UINT16, U16},
    {tf::DT_UINT32, U32},
    {tf::DT_UINT64, U64},
    {tf::DT_FLOAT4_E2M1FN, F4E2M1FN},
    {tf::DT_FLOAT8_E4M3FN, F8E4M3FN},
    {tf::DT_FLOAT8_E4M3FNUZ, F8E4M3FNUZ},
    {tf::DT_FLOAT8_E4M3B11FNUZ, F8E4M3B11FNUZ},
    {tf::DT_FLOAT8_E5M2, F8E5M2},
    {tf::DT_FLOAT8_E5M2FNUZ, F8E5M2FNUZ},
    {tf::DT_HALF, F16},
    {tf::DT_BFLOAT16, BF16},
    {tf::DT_FLOAT, F32},
    {tf::DT_DOUBLE, F64},
    {tf::DT_COMPLEX64, C64},
    {tf::DT_COMPLEX128, C128},
    // Quantized tensors are plain integers; their scale is kept elsewhere.
    {tf::DT_QINT8, S8, false},
    {tf::DT_QINT16, S16, false},
    {tf::DT_QINT32, S32, false},
    {tf::DT_QUINT8, U8, false},
    {tf::DT_QUINT16, U16, false},
    // TensorFlow 2.19 could not load these.
    {tf::DT_INT2, S2, false},
    {tf::DT_UINT2, U2, false},
};

absl::StatusOr<PrimitiveType> PrimitiveTypeOf(tf::DataType dtype) {
  for (const TypePair& pair : kTypePairs) {
    if (pair.dtype == dtype) return pair.type;
  }
  if (dtype == tf::DT_INVALID) {
    return absl::InvalidArgumentError("the tensor has no dtype");
  }
  return absl::UnimplementedError(
      tf::DataType_IsValid(dtype)
          ? absl::StrCat("a literal cannot hold ", tf::DataType_Name(dtype))
          : absl::StrCat("the dtype ", static_cast<int>(dtype), " is unknown"));
}

}  // namespace

tf::DataType DataTypeOf(PrimitiveType type) {
  for (const TypePair& pair : kTypePairs) {
    if (pair.type == type && pair.is_written) return pair.dtype;
  }
  return tf::DT_INVALID;
}

bool TensorFlowHas(PrimitiveType type) {
  return DataTypeOf(type) != tf::DT_INVALID;
}

bool IsQuantized(tf::DataType dtype) {
  for (const TypePair& pair : kTypePairs) {
    if (pair.dtype == dtype)
      return !pair.is_written && TensorFlowHas(pair.type);
  }
  return false;
}

absl::Status CheckIsTensor(const Shape& shape) {
  if (TensorFlowHas(shape.element_type())) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "TensorFlow has no tensor like ", Abbreviated(shape.ToString()),
      shape.IsArray() ? "; convert it to a wider type" : ""));
}

absl::StatusOr<Shape> ShapeOfTensor(tf::DataType dtype,
                                    const tf::TensorShapeProto& shape) {
  TF_ASSIGN_OR_RETURN(const PrimitiveType type, PrimitiveTypeOf(dtype));
  DimensionVector dimensions;
  for (const tf::TensorShapeProto::Dim& dim : shape.dim()) {
    // The least int64 would pass for a dimension without a bound.
    if (dim.size() < 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          "dimension ", dimensions.size(), " has size ", dim.size()));
    }
    dimensions.push_back(dim.size());
  }
  return ShapeUtil::MakeValidatedShape(type, dimensions);
}

tf::TensorShapeProto TensorShapeOf(absl::Span<const int64_t> dimensions) {
  tf::TensorShapeProto shape;
  for (const int64_t size : dimensions) shape.add_dim()->set_size(size);
  return shape;
}

}  // namespace xla::internal
