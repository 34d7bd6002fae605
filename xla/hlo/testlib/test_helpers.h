// GoogleTest checks of a Status or a StatusOr.

#ifndef XLA_HLO_TESTLIB_TEST_HELPERS_H_
#define XLA_HLO_TESTLIB_TEST_HELPERS_H_

#include "xla/tsl/platform/status_matchers.h"  // IWYU pragma: export

#define EXPECT_IS_OK(value) EXPECT_THAT(value, ::tsl::testing::IsOk())
#define ASSERT_IS_OK(value) ASSERT_THAT(value, ::tsl::testing::IsOk())
#define EXPECT_IS_NOT_OK(value) \
  EXPECT_THAT(value, ::testing::Not(::tsl::testing::IsOk()))
#define ASSERT_IS_NOT_OK(value) \
  ASSERT_THAT(value, ::testing::Not(::tsl::testing::IsOk()))

#endif  // XLA_HLO_TESTLIB_TEST_HELPERS_H_
