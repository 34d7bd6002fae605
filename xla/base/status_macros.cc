#include "xla/base/status_macros.h"

#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace xla::internal {

absl::Status WithContext(absl::string_view context,
                         const absl::Status& status) {
  if (status.ok()) return status;
  absl::Status result(status.code(),
                      absl::StrCat(context, ": ", status.message()));
  status.ForEachPayload([&](absl::string_view key, const absl::Cord& payload) {
    result.SetPayload(key, payload);
  });
  return result;
}

FailedCheck::FailedCheck(const char* file, int line, const char* condition)
    : text_(std::make_unique<std::ostringstream>()) {
  *text_ << "RET_CHECK failure (" << file << ':' << line << ") " << condition
         << ' ';
}

FailedCheck::~FailedCheck() = default;

absl::Status ToInternalError::operator&(std::ostream& text) const {
  return absl::InternalError(absl::StripTrailingAsciiWhitespace(
      static_cast<std::ostringstream&>(text).str()));
}

}  // namespace xla::internal
