// TensorFlow's element types and shapes in XLA's terms.

#ifndef XLA_TENSORFLOW_INTERNAL_DATA_TYPE_H_
#define XLA_TENSORFLOW_INTERNAL_DATA_TYPE_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/shape.h"
#include "xla/tensorflow/tensor.pb.h"

namespace xla::internal {

// DT_INVALID if TensorFlow has no such type.
tf::DataType DataTypeOf(PrimitiveType type);
bool TensorFlowHas(PrimitiveType type);

// Whether `dtype` is read as a plain integer type that has a dtype of its own.
bool IsQuantized(tf::DataType dtype);

// Fails unless `shape` is an array of a type that TensorFlow has.
absl::Status CheckIsTensor(const Shape& shape);

// A valid row-major shape. Strings and the like are Unimplemented.
absl::StatusOr<Shape> ShapeOfTensor(tf::DataType dtype,
                                    const tf::TensorShapeProto& shape);

tf::TensorShapeProto TensorShapeOf(absl::Span<const int64_t> dimensions);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_DATA_TYPE_H_
