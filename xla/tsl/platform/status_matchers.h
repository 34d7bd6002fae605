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

namespace tsl::testing {

// Each argument is a matcher or a plain value.
MATCHER_P2(StatusIs, code, message,
           std::string(negation ? "is no" : "is a") + " status whose code " +
               ::testing::DescribeMatcher<absl::StatusCode>(code) +
               " and whose message " +
               ::testing::DescribeMatcher<std::string>(message)) {
  const absl::Status status = ::xla::internal::StatusIn(arg, 0);
  *result_listener << status;
  return ::testing::Value(status.code(), code) &&
         ::testing::Value(std::string(status.message()), message);
}

MATCHER_P(StatusIs, code,
          "has a code that " +
              ::testing::DescribeMatcher<absl::StatusCode>(code, negation)) {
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
