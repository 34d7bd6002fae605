// The older path of xla/tsl/platform/env.h.

#ifndef TSL_PLATFORM_ENV_H_
#define TSL_PLATFORM_ENV_H_

#include "xla/tsl/platform/env.h"  // IWYU pragma: export

#endif  // TSL_PLATFORM_ENV_H_
