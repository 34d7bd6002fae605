// An HloModuleProto, or the HloProto around one, in protobuf's binary or text
// form. Its constants are its entries.

#ifndef XLA_IO_INTERNAL_DUMPS_HLO_PROTO_H_
#define XLA_IO_INTERNAL_DUMPS_HLO_PROTO_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kHloProtoFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_HLO_PROTO_H_
