// The formats of TensorFlow and TensorBoard.

#ifndef XLA_IO_INTERNAL_TENSORFLOW_FORMATS_H_
#define XLA_IO_INTERNAL_TENSORFLOW_FORMATS_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kCheckpointFormat;
extern const Format kTensorProtoFormat;
extern const Format kSummaryFormat;
extern const Format kEventsFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TENSORFLOW_FORMATS_H_
