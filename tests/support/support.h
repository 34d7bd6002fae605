// What most of the project's tests need: status matchers, data and scratch
// files, and hex.

#ifndef TESTS_SUPPORT_SUPPORT_H_
#define TESTS_SUPPORT_SUPPORT_H_

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "xla/base/logging.h"
#include "xla/tsl/lib/core/status_test_util.h"  // IWYU pragma: export

namespace xla::test {

// The path of tests/data/`name`. The test lists it under `data`.
std::string DataPath(absl::string_view name);

// A path in a folder that belongs to the running test.
std::string ScratchPath(absl::string_view name);

// Writes `contents` to ScratchPath(name), and returns that path.
std::string WriteScratch(absl::string_view name, absl::string_view contents);

std::string ReadFile(const std::string& path);

std::string ToHex(absl::string_view bytes);
std::string FromHex(absl::string_view hex);

// For a Status or a StatusOr:
//
//   EXPECT_THAT(ParseShape("f32["), FailsWith(HasSubstr("expected")));
MATCHER(IsOk, "") {
  *result_listener << ::xla::internal::StatusIn(arg, 0);
  return arg.ok();
}

MATCHER_P(FailsWith, message, "") {
  const absl::Status status = ::xla::internal::StatusIn(arg, 0);
  *result_listener << status;
  return !status.ok() && testing::Value(std::string(status.message()), message);
}

MATCHER_P2(StatusIs, code, message, "") {
  return ExplainMatchResult(FailsWith(message), arg, result_listener) &&
         ::xla::internal::StatusIn(arg, 0).code() == code;
}

MATCHER_P(IsOkAndHolds, value, "") {
  if (!arg.ok()) *result_listener << arg.status();
  return arg.ok() && ExplainMatchResult(value, *arg, result_listener);
}

}  // namespace xla::test

#endif  // TESTS_SUPPORT_SUPPORT_H_
