// The older path of xla/tsl/platform/status_matchers.h.

#ifndef TSL_PLATFORM_STATUS_MATCHERS_H_
#define TSL_PLATFORM_STATUS_MATCHERS_H_

#include "xla/tsl/platform/status_matchers.h"  // IWYU pragma: export

#endif  // TSL_PLATFORM_STATUS_MATCHERS_H_
