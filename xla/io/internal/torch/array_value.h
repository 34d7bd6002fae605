// Recognises the calls with which PyTorch and NumPy rebuild their arrays.

#ifndef XLA_IO_INTERNAL_TORCH_ARRAY_VALUE_H_
#define XLA_IO_INTERNAL_TORCH_ARRAY_VALUE_H_

#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "xla/io/internal/torch/numpy_array.h"
#include "xla/io/internal/torch/python_value.h"
#include "xla/io/internal/torch/tensor.h"

namespace xla::internal::torch {

struct ArrayValue {
  // At most one of these two. A sparse tensor has only parts.
  std::optional<TensorFields> tensor;
  std::optional<NumpyArray> numpy;
  // The type of a device's tensor that was saved as a wider NumPy array.
  PrimitiveType converted_to = PRIMITIVE_TYPE_INVALID;
  // What a sparse tensor is made of, or the scale and so on of a quantized one.
  std::vector<Member> parts;
  // Those that a program has set on the tensor, or null.
  const Value* attributes = nullptr;
};

// Nothing for any other value. Takes constant time.
std::optional<ArrayValue> ArrayValueOf(const Value& value);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_ARRAY_VALUE_H_
