// The older path of xla/tsl/lib/core/status_test_util.h.

#ifndef TSL_LIB_CORE_STATUS_TEST_UTIL_H_
#define TSL_LIB_CORE_STATUS_TEST_UTIL_H_

#include "xla/tsl/lib/core/status_test_util.h"  // IWYU pragma: export

#endif  // TSL_LIB_CORE_STATUS_TEST_UTIL_H_
