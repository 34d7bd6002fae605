// The older path of xla/tsl/platform/test.h.

#ifndef TSL_PLATFORM_TEST_H_
#define TSL_PLATFORM_TEST_H_

#include "xla/tsl/platform/test.h"  // IWYU pragma: export

#endif  // TSL_PLATFORM_TEST_H_
