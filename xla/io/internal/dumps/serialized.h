// The bytes of Literal::Serialize.

#ifndef XLA_IO_INTERNAL_DUMPS_SERIALIZED_H_
#define XLA_IO_INTERNAL_DUMPS_SERIALIZED_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kSerializedFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_SERIALIZED_H_
