// TSL's name for the protobuf library.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_PROTOBUF_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_PROTOBUF_H_

#include "google/protobuf/text_format.h"

namespace tsl {
namespace protobuf = ::google::protobuf;
}  // namespace tsl

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_PROTOBUF_H_
