// A message from its text form, for tests.

#ifndef XLA_TSL_UTIL_PROTO_PARSE_TEXT_PROTO_H_
#define XLA_TSL_UTIL_PROTO_PARSE_TEXT_PROTO_H_

#include <string>

#include "absl/strings/string_view.h"
#include "google/protobuf/text_format.h"
#include "xla/base/logging.h"

namespace tsl::proto_testing {

template <typename Message>
Message ParseTextProtoOrDie(absl::string_view text) {
  Message message;
  CHECK(google::protobuf::TextFormat::ParseFromString(std::string(text),
                                                      &message))
      << "ParseTextProtoOrDie: " << text;
  return message;
}

}  // namespace tsl::proto_testing

#endif  // XLA_TSL_UTIL_PROTO_PARSE_TEXT_PROTO_H_
