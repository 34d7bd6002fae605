#include "xla/base/status_macros.h"

#include <sstream>
#include <string>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace xla::internal {

namespace {

absl::Status WithMessage(const absl::Status& error, absl::string_view message) {
  absl::Status result(error.code(), message);
  error.ForEachPayload([&](absl::string_view key, const absl::Cord& payload) {
    result.SetPayload(key, payload);
  });
  return result;
}

}  // namespace

absl::Status WithContext(absl::string_view context,
                         const absl::Status& status) {
  if (status.ok()) return status;
  return WithMessage(status, absl::StrCat(context, ": ", status.message()));
}

ErrorStream::ErrorStream(const char* file, int line, const char* condition)
    : ErrorStream(absl::InternalError(absl::StrCat(
          "RET_CHECK failure (", file, ":", line, ") ", condition))) {
  separator_ = " ";
}

ErrorStream::ErrorStream(absl::Status error)
    : error_(std::move(error)),
      separator_("; "),
      text_(std::make_unique<std::ostringstream>()) {}

ErrorStream::~ErrorStream() = default;

absl::Status ErrorStream::Finish() const {
  const std::string more = static_cast<std::ostringstream&>(*text_).str();
  absl::Status error =
      more.empty() ? error_
                   : WithMessage(error_, absl::StrCat(error_.message(),
                                                      separator_, more));
  LOG_IF(INFO, severity_ == absl::LogSeverity::kInfo) << error.message();
  LOG_IF(WARNING, severity_ == absl::LogSeverity::kWarning) << error.message();
  LOG_IF(ERROR, severity_ == absl::LogSeverity::kError) << error.message();
  LOG_IF(FATAL, severity_ == absl::LogSeverity::kFatal) << error.message();
  return error;
}

}  // namespace xla::internal
