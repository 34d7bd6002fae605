// The formats of TensorBoard.

#ifndef XLA_TENSORBOARD_INTERNAL_FORMATS_H_
#define XLA_TENSORBOARD_INTERNAL_FORMATS_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kSummaryFormat;
extern const Format kEventsFormat;

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_FORMATS_H_
