// TSL's names for status codes and their matchers.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_STATUS_MATCHERS_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_STATUS_MATCHERS_H_

#include "absl/status/status.h"
#include "tests/support/support.h"
#include "tsl/platform/test.h"

namespace tsl::error {

inline constexpr auto INVALID_ARGUMENT = absl::StatusCode::kInvalidArgument;
inline constexpr auto UNIMPLEMENTED = absl::StatusCode::kUnimplemented;

}  // namespace tsl::error

namespace tsl::testing {

using ::xla::test::IsOk;
using ::xla::test::StatusIs;

}  // namespace tsl::testing

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_STATUS_MATCHERS_H_
