// TF_ASSIGN_OR_RETURN, and TSL's older name for absl::StatusOr.

#ifndef XLA_TSL_PLATFORM_STATUSOR_H_
#define XLA_TSL_PLATFORM_STATUSOR_H_

#include "absl/status/statusor.h"
#include "xla/tsl/platform/errors.h"  // IWYU pragma: export

namespace tsl {

using absl::StatusOr;

}  // namespace tsl

// For tests; the file that uses it includes GoogleTest.
#define XLIT_ASSERT_OK_AND_ASSIGN(result, target, ...) \
  auto result = (__VA_ARGS__);                         \
  ASSERT_TRUE(result.ok()) << result.status();         \
  target = *std::move(result)

#define TF_ASSERT_OK_AND_ASSIGN(target, ...)                                \
  XLIT_ASSERT_OK_AND_ASSIGN(XLIT_CONCAT(xlit_result_, __COUNTER__), target, \
                            __VA_ARGS__)

#endif  // XLA_TSL_PLATFORM_STATUSOR_H_
