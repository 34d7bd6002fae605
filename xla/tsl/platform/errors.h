// TF_RETURN_IF_ERROR, and TSL's makers of errors, which join their arguments:
//
//   return tsl::errors::InvalidArgument("rank ", rank, " is too high");

#ifndef XLA_TSL_PLATFORM_ERRORS_H_
#define XLA_TSL_PLATFORM_ERRORS_H_

#include <sstream>

#include "absl/status/status.h"
#include "xla/tsl/platform/status.h"  // IWYU pragma: export

// TSL's names for the status codes.
// NOLINTBEGIN(readability-identifier-naming)
namespace tsl::error {

using Code = absl::StatusCode;
inline constexpr Code OK = Code::kOk;
inline constexpr Code CANCELLED = Code::kCancelled;
inline constexpr Code UNKNOWN = Code::kUnknown;
inline constexpr Code INVALID_ARGUMENT = Code::kInvalidArgument;
inline constexpr Code DEADLINE_EXCEEDED = Code::kDeadlineExceeded;
inline constexpr Code NOT_FOUND = Code::kNotFound;
inline constexpr Code ALREADY_EXISTS = Code::kAlreadyExists;
inline constexpr Code PERMISSION_DENIED = Code::kPermissionDenied;
inline constexpr Code RESOURCE_EXHAUSTED = Code::kResourceExhausted;
inline constexpr Code FAILED_PRECONDITION = Code::kFailedPrecondition;
inline constexpr Code ABORTED = Code::kAborted;
inline constexpr Code OUT_OF_RANGE = Code::kOutOfRange;
inline constexpr Code UNIMPLEMENTED = Code::kUnimplemented;
inline constexpr Code INTERNAL = Code::kInternal;
inline constexpr Code UNAVAILABLE = Code::kUnavailable;
inline constexpr Code DATA_LOSS = Code::kDataLoss;
inline constexpr Code UNAUTHENTICATED = Code::kUnauthenticated;

}  // namespace tsl::error
// NOLINTEND(readability-identifier-naming)

namespace tsl::errors {
namespace internal {

template <typename... Parts>
absl::Status Make(absl::StatusCode code, const Parts&... parts) {
  std::ostringstream message;
  (void)(message << ... << parts);
  return {code, message.str()};
}

}  // namespace internal

#define XLIT_DEFINE_ERROR(name)                                 \
  template <typename... Parts>                                  \
  absl::Status name(const Parts&... parts) {                    \
    return internal::Make(absl::StatusCode::k##name, parts...); \
  }                                                             \
  using absl::Is##name;
XLIT_DEFINE_ERROR(Aborted)
XLIT_DEFINE_ERROR(AlreadyExists)
XLIT_DEFINE_ERROR(Cancelled)
XLIT_DEFINE_ERROR(DataLoss)
XLIT_DEFINE_ERROR(DeadlineExceeded)
XLIT_DEFINE_ERROR(FailedPrecondition)
XLIT_DEFINE_ERROR(Internal)
XLIT_DEFINE_ERROR(InvalidArgument)
XLIT_DEFINE_ERROR(NotFound)
XLIT_DEFINE_ERROR(OutOfRange)
XLIT_DEFINE_ERROR(PermissionDenied)
XLIT_DEFINE_ERROR(ResourceExhausted)
XLIT_DEFINE_ERROR(Unauthenticated)
XLIT_DEFINE_ERROR(Unavailable)
XLIT_DEFINE_ERROR(Unimplemented)
XLIT_DEFINE_ERROR(Unknown)
#undef XLIT_DEFINE_ERROR

// Adds a line to the message of an error.
template <typename... Parts>
void AppendToMessage(absl::Status* status, const Parts&... parts) {
  *status = internal::Make(status->code(), status->message(), "\n\t", parts...);
}

}  // namespace tsl::errors

#define TF_RETURN_WITH_CONTEXT_IF_ERROR(expression, ...)         \
  do {                                                           \
    ::absl::Status xlit_result = (expression);                   \
    if (!xlit_result.ok()) {                                     \
      ::tsl::errors::AppendToMessage(&xlit_result, __VA_ARGS__); \
      return xlit_result;                                        \
    }                                                            \
  } while (false)

#endif  // XLA_TSL_PLATFORM_ERRORS_H_
