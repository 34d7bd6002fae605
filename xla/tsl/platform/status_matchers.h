// GoogleTest matchers for a Status or a StatusOr:
//
//   EXPECT_THAT(ParseShape("f32[2]"), tsl::testing::IsOkAndHolds(shape));
//   EXPECT_THAT(ParseShape("f32["),
//               tsl::testing::StatusIs(absl::StatusCode::kInvalidArgument,
//                                      HasSubstr("expected")));

#ifndef XLA_TSL_PLATFORM_STATUS_MATCHERS_H_
#define XLA_TSL_PLATFORM_STATUS_MATCHERS_H_

#include <string>

#include "absl/status/status.h"
#include "xla/base/logging.h"
#include "xla/tsl/platform/test.h"  // IWYU pragma: export

// TSL's names for the status codes.
// NOLINTBEGIN(readability-identifier-naming)
namespace tsl::error {

using Code = absl::StatusCode;
inline constexpr Code OK = Code::kOk;
inline constexpr Code CANCELLED = Code::kCancelled;
inline constexpr Code UNKNOWN = Code::kUnknown;
inline constexpr Code INVALID_ARGUMENT = Code::kInvalidArgument;
inline constexpr Code DEADLINE_EXCEEDED = Code::kDeadlineExceeded;
inline constexpr Code NOT_FOUND = Code::kNotFound;
inline constexpr Code ALREADY_EXISTS = Code::kAlreadyExists;
inline constexpr Code PERMISSION_DENIED = Code::kPermissionDenied;
inline constexpr Code RESOURCE_EXHAUSTED = Code::kResourceExhausted;
inline constexpr Code FAILED_PRECONDITION = Code::kFailedPrecondition;
inline constexpr Code ABORTED = Code::kAborted;
inline constexpr Code OUT_OF_RANGE = Code::kOutOfRange;
inline constexpr Code UNIMPLEMENTED = Code::kUnimplemented;
inline constexpr Code INTERNAL = Code::kInternal;
inline constexpr Code UNAVAILABLE = Code::kUnavailable;
inline constexpr Code DATA_LOSS = Code::kDataLoss;
inline constexpr Code UNAUTHENTICATED = Code::kUnauthenticated;

}  // namespace tsl::error
// NOLINTEND(readability-identifier-naming)

namespace tsl::testing {

// Each argument is a matcher or a plain value.
MATCHER_P2(StatusIs, code, message, "") {
  const absl::Status status = ::xla::internal::StatusIn(arg, 0);
  *result_listener << status;
  return ::testing::Value(status.code(), code) &&
         ::testing::Value(std::string(status.message()), message);
}

MATCHER_P(StatusIs, code, "") {
  return ::testing::ExplainMatchResult(StatusIs(code, ::testing::_), arg,
                                       result_listener);
}

MATCHER(IsOk, "") {
  *result_listener << ::xla::internal::StatusIn(arg, 0);
  return arg.ok();
}

MATCHER_P(IsOkAndHolds, value, "") {
  if (!arg.ok()) *result_listener << arg.status();
  return arg.ok() &&
         ::testing::ExplainMatchResult(value, *arg, result_listener);
}

}  // namespace tsl::testing

#endif  // XLA_TSL_PLATFORM_STATUS_MATCHERS_H_
