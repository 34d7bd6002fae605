// Errors from a printf format or from pieces. Part of xla/util.h.
//
//   return InvalidArgument("operand %d has shape %s", i, shape.ToString());
//   return UnimplementedStrCat("no rule for rank ", shape.rank());

#ifndef XLA_UTIL_ERRORS_H_
#define XLA_UTIL_ERRORS_H_

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"

namespace xla {

#define XLA_DEFINE_ERROR(Code)                                            \
  template <typename... Args>                                             \
  absl::Status Code(const absl::FormatSpec<Args...>& format,              \
                    const Args&... args) {                                \
    return {absl::StatusCode::k##Code, absl::StrFormat(format, args...)}; \
  }                                                                       \
  template <typename... Pieces>                                           \
  absl::Status Code##StrCat(const Pieces&... pieces) {                    \
    return {absl::StatusCode::k##Code, absl::StrCat(pieces...)};          \
  }

XLA_DEFINE_ERROR(Aborted)
XLA_DEFINE_ERROR(Cancelled)
XLA_DEFINE_ERROR(DeadlineExceeded)
XLA_DEFINE_ERROR(FailedPrecondition)
XLA_DEFINE_ERROR(Internal)
XLA_DEFINE_ERROR(InvalidArgument)
XLA_DEFINE_ERROR(NotFound)
XLA_DEFINE_ERROR(ResourceExhausted)
XLA_DEFINE_ERROR(Unavailable)
XLA_DEFINE_ERROR(Unimplemented)
XLA_DEFINE_ERROR(Unknown)

#undef XLA_DEFINE_ERROR

// The error `prior`, with "context: " before its message or ": context" after.
absl::Status AddStatus(const absl::Status& prior, absl::string_view context);
absl::Status AppendStatus(const absl::Status& prior, absl::string_view context);

}  // namespace xla

#endif  // XLA_UTIL_ERRORS_H_
