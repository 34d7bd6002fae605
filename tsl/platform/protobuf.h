// The older path of xla/tsl/platform/protobuf.h.

#ifndef TSL_PLATFORM_PROTOBUF_H_
#define TSL_PLATFORM_PROTOBUF_H_

#include "xla/tsl/platform/protobuf.h"  // IWYU pragma: export

#endif  // TSL_PLATFORM_PROTOBUF_H_
