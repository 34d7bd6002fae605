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
#include "xla/tsl/platform/status_matchers.h"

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

using ::tsl::testing::IsOk;
using ::tsl::testing::IsOkAndHolds;
using ::tsl::testing::StatusIs;

// For a Status or a StatusOr:
//
//   EXPECT_THAT(ParseShape("f32["), FailsWith(HasSubstr("expected")));
template <typename Message>
auto FailsWith(Message message) {
  return StatusIs(testing::Ne(absl::StatusCode::kOk), message);
}

}  // namespace xla::test

#endif  // TESTS_SUPPORT_SUPPORT_H_
