// The formats of TensorFlow.

#ifndef XLA_TENSORFLOW_INTERNAL_FORMATS_H_
#define XLA_TENSORFLOW_INTERNAL_FORMATS_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kCheckpointFormat;
extern const Format kTensorProtoFormat;

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_FORMATS_H_
