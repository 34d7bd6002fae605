// What XLA's tests take for granted. The compiler includes it before each.

#ifndef TESTS_UPSTREAM_SHIMS_PRELUDE_H_
#define TESTS_UPSTREAM_SHIMS_PRELUDE_H_

#include <numeric>
#include <string>

#include "absl/strings/string_view.h"
#include "xla/tsl/platform/status_matchers.h"
#include "xla/util.h"

// Debian's absl::string_view is a type of its own, which ContainsRegex does not
// take, and XLA's tests give it Status::message().
#ifndef ABSL_USES_STD_STRING_VIEW
template <>
inline bool testing::internal::MatchesRegexMatcher::MatchAndExplain(
    const absl::string_view& text, MatchResultListener* listener) const {
  return MatchAndExplain(std::string(text), listener);
}
#endif

#endif  // TESTS_UPSTREAM_SHIMS_PRELUDE_H_
