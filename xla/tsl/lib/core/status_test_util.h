// GoogleTest checks that a Status or a StatusOr is OK, which print it if it is
// not.

#ifndef XLA_TSL_LIB_CORE_STATUS_TEST_UTIL_H_
#define XLA_TSL_LIB_CORE_STATUS_TEST_UTIL_H_

#include "absl/status/status.h"
#include "xla/tsl/platform/test.h"  // IWYU pragma: export

#define TF_EXPECT_OK(...) \
  EXPECT_EQ(::absl::OkStatus(), XLIT_STATUS_IN(__VA_ARGS__))
#define TF_ASSERT_OK(...) \
  ASSERT_EQ(::absl::OkStatus(), XLIT_STATUS_IN(__VA_ARGS__))

#endif  // XLA_TSL_LIB_CORE_STATUS_TEST_UTIL_H_
