// FlatBuffers whose root is a Tensor or a TensorMap of tensor.fbs. Their other
// fields are kept as metadata.

#ifndef XLA_IO_INTERNAL_TK_TK_H_
#define XLA_IO_INTERNAL_TK_TK_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kTkFormat;
extern const Format kTkMapFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TK_TK_H_
