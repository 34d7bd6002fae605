// GoogleTest checks that a Status is OK, which print it if it is not.

#ifndef XLA_TSL_LIB_CORE_STATUS_TEST_UTIL_H_
#define XLA_TSL_LIB_CORE_STATUS_TEST_UTIL_H_

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "xla/tsl/platform/statusor.h"  // IWYU pragma: export

#define TF_EXPECT_OK(...) EXPECT_EQ(::absl::OkStatus(), (__VA_ARGS__))
#define TF_ASSERT_OK(...) ASSERT_EQ(::absl::OkStatus(), (__VA_ARGS__))

#endif  // XLA_TSL_LIB_CORE_STATUS_TEST_UTIL_H_
