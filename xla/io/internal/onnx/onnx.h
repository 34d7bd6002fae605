// ONNX's files: a TensorProto or a sequence of them, and a model, whose
// initializers and constants are its entries.

#ifndef XLA_IO_INTERNAL_ONNX_ONNX_H_
#define XLA_IO_INTERNAL_ONNX_ONNX_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kOnnxFormat;
extern const Format kOnnxTensorFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_ONNX_ONNX_H_
