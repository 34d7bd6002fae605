// A LiteralProto, in protobuf's binary and text forms.

#ifndef XLA_IO_INTERNAL_BASIC_LITERAL_PROTO_H_
#define XLA_IO_INTERNAL_BASIC_LITERAL_PROTO_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kProtoFormat;
extern const Format kPbtxtFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_BASIC_LITERAL_PROTO_H_
