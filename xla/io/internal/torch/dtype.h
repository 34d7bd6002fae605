// PyTorch's element types, as a pickle names them.

#ifndef XLA_IO_INTERNAL_TORCH_DTYPE_H_
#define XLA_IO_INTERNAL_TORCH_DTYPE_H_

#include "absl/strings/string_view.h"
#include "xla/xla_data.pb.h"

namespace xla::internal::torch {

// For "torch.float32" or "torch.FloatStorage". A quantized type gives that of
// its integers. PRIMITIVE_TYPE_INVALID if there is no such element type.
PrimitiveType TypeNamed(absl::string_view name);

// The bytes of an element in a storage of that class; 0 if it is unknown.
int BytesPerElement(absl::string_view storage_class);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_DTYPE_H_
