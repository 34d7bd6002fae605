#include "xla/testing/internal/hints.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/remedy.h"

namespace xla::internal {

std::string MessageWithOption(const absl::Status& error) {
  constexpr std::pair<Remedy, const char*> kFields[] = {
      {Remedy::kInputFormat, "format"},
      {Remedy::kAs, "as"},
      {Remedy::kShape, "shape"},
      {Remedy::kFill, "fill"},
      {Remedy::kMaxExpansion, "max_expansion_bytes"}};
  for (const auto& [remedy, field] : kFields) {
    if (RemedyOf(error) == remedy) {
      return absl::StrCat(error.message(), " (io::ReadOptions::", field, ")");
    }
  }
  return std::string(error.message());
}

}  // namespace xla::internal
