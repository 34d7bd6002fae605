// tsl::protobuf, which is TSL's name for the protobuf library.

#ifndef XLA_TSL_PLATFORM_PROTOBUF_H_
#define XLA_TSL_PLATFORM_PROTOBUF_H_

#include "google/protobuf/message.h"                   // IWYU pragma: export
#include "google/protobuf/text_format.h"               // IWYU pragma: export
#include "google/protobuf/util/message_differencer.h"  // IWYU pragma: export

namespace tsl {
namespace protobuf = ::google::protobuf;  // NOLINT(misc-unused-alias-decls)
}  // namespace tsl

#endif  // XLA_TSL_PLATFORM_PROTOBUF_H_
