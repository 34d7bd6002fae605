// safetensors: a JSON header, then the elements of each tensor. A large model
// is several such files and an index that says which one holds each tensor.

#ifndef XLA_IO_INTERNAL_SAFETENSORS_SAFETENSORS_H_
#define XLA_IO_INTERNAL_SAFETENSORS_SAFETENSORS_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kSafetensorsFormat;
extern const Format kSafetensorsIndexFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_SAFETENSORS_SAFETENSORS_H_
