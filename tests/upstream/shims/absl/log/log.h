// Debian's Abseil has no logging library.

#ifndef TESTS_UPSTREAM_SHIMS_ABSL_LOG_LOG_H_
#define TESTS_UPSTREAM_SHIMS_ABSL_LOG_LOG_H_

#include "xla/tsl/platform/logging.h"

#endif  // TESTS_UPSTREAM_SHIMS_ABSL_LOG_LOG_H_
