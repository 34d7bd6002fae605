#include "xla/io/internal/unique_names.h"

#include <cstdint>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace xla::internal {

std::vector<std::string> UniqueNames(absl::Span<const ScopedName> names) {
  std::map<absl::string_view, int64_t> uses;
  for (const ScopedName& one : names) ++uses[one.name];
  std::map<std::string, int64_t> taken;  // With the last number given to each.
  std::vector<std::string> unique;
  unique.reserve(names.size());
  for (const auto& [scope, name] : names) {
    const std::string wanted = uses[name] == 1 || scope.empty()
                                   ? name
                                   : absl::StrCat(scope, "/", name);
    std::string given = wanted;
    while (!taken.emplace(given, 1).second) {
      given = absl::StrCat(wanted, "#", ++taken[wanted]);
    }
    unique.push_back(std::move(given));
  }
  return unique;
}

}  // namespace xla::internal
