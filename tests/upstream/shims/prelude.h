// What XLA's tests take for granted. The compiler includes it before each.

#ifndef TESTS_UPSTREAM_SHIMS_PRELUDE_H_
#define TESTS_UPSTREAM_SHIMS_PRELUDE_H_

#include <numeric>
#include <optional>
#include <string>
#include <variant>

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

// DecomposeBitcast gives an optional in today's XLA, and a variant in these
// tests. So that they compile, the optional reads as what it holds.
namespace std {
template <typename T, typename... Types>
bool holds_alternative(const optional<variant<Types...>>& value) {
  return holds_alternative<T>(value.value());
}
template <typename T, typename... Types>
const T& get(const optional<variant<Types...>>& value) {
  return get<T>(value.value());
}
}  // namespace std

#endif  // TESTS_UPSTREAM_SHIMS_PRELUDE_H_
