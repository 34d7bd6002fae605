// GoogleTest with its matchers, checks of a status, and a folder for scratch
// files.

#ifndef XLA_TSL_PLATFORM_TEST_H_
#define XLA_TSL_PLATFORM_TEST_H_

#include <string>

#include "gmock/gmock.h"  // IWYU pragma: export
#include "gtest/gtest.h"  // IWYU pragma: export
#include "xla/tsl/platform/statusor.h"

#define XLIT_STATUS_IN(...) ::xla::internal::StatusIn((__VA_ARGS__), 0)

// XLA adds these three to its copy of GoogleTest.
#ifndef ASSERT_OK
#define ASSERT_OK(...) \
  ASSERT_EQ(::absl::OkStatus(), XLIT_STATUS_IN(__VA_ARGS__))
#endif
#ifndef EXPECT_OK
#define EXPECT_OK(...) \
  EXPECT_EQ(::absl::OkStatus(), XLIT_STATUS_IN(__VA_ARGS__))
#endif
#ifndef ASSERT_OK_AND_ASSIGN
#define ASSERT_OK_AND_ASSIGN TF_ASSERT_OK_AND_ASSIGN
#endif

namespace tsl::testing {

inline std::string TmpDir() { return ::testing::TempDir(); }

}  // namespace tsl::testing

#endif  // XLA_TSL_PLATFORM_TEST_H_
