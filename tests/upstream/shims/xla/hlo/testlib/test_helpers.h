// Checks of a Status or a StatusOr.

#ifndef TESTS_UPSTREAM_SHIMS_XLA_HLO_TESTLIB_TEST_HELPERS_H_
#define TESTS_UPSTREAM_SHIMS_XLA_HLO_TESTLIB_TEST_HELPERS_H_

#include "tests/support/support.h"
#include "tsl/platform/test.h"

#define EXPECT_IS_OK(value) EXPECT_THAT(value, ::xla::test::IsOk())
#define ASSERT_IS_OK(value) ASSERT_THAT(value, ::xla::test::IsOk())
#define EXPECT_IS_NOT_OK(value) EXPECT_FALSE((value).ok())

#endif  // TESTS_UPSTREAM_SHIMS_XLA_HLO_TESTLIB_TEST_HELPERS_H_
