// What torch.save writes, in its zip and legacy formats. Read only.

#ifndef XLA_IO_INTERNAL_TORCH_TORCH_H_
#define XLA_IO_INTERNAL_TORCH_TORCH_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kTorchFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TORCH_TORCH_H_
