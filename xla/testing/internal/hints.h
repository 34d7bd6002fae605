// Words a library error for the author of a test.

#ifndef XLA_TESTING_INTERNAL_HINTS_H_
#define XLA_TESTING_INTERNAL_HINTS_H_

#include <string>

#include "absl/status/status.h"

namespace xla::internal {

// The message, and the field of io::ReadOptions that would cure it, if any.
std::string MessageWithOption(const absl::Status& error);

}  // namespace xla::internal

#endif  // XLA_TESTING_INTERNAL_HINTS_H_
