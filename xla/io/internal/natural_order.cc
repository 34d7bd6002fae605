#include "xla/io/internal/natural_order.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace xla::internal {

std::string NaturalKey(absl::string_view path) {
  std::string key;
  while (!path.empty()) {
    absl::string_view digits =
        path.substr(0, path.find_first_not_of("0123456789"));
    if (digits.empty()) {
      key += path[0] == '/' ? '\0' : path[0];
      path.remove_prefix(1);
      continue;
    }
    path.remove_prefix(digits.size());
    digits.remove_prefix(
        std::min(digits.find_first_not_of('0'), digits.size()));
    // A number with more digits has more ones in front.
    absl::StrAppend(&key, std::string(digits.size(), '1'), "0", digits);
  }
  return key;
}

}  // namespace xla::internal
