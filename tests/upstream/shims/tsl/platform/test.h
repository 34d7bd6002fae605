// GoogleTest, and a folder for scratch files.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_H_

#include <string>

#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

// Debian's absl::string_view is a type of its own, which ContainsRegex does not
// take, and XLA's tests give it Status::message().
template <>
inline bool testing::internal::MatchesRegexMatcher::MatchAndExplain(
    const absl::string_view& text, MatchResultListener* listener) const {
  return MatchAndExplain(std::string(text), listener);
}

namespace tsl::testing {

inline std::string TmpDir() { return ::testing::TempDir(); }

}  // namespace tsl::testing

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_H_
