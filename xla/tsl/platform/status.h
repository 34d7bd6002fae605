// TF_CHECK_OK, and TSL's older names for absl::Status.

#ifndef XLA_TSL_PLATFORM_STATUS_H_
#define XLA_TSL_PLATFORM_STATUS_H_

#include "absl/status/status.h"
#include "xla/base/status_macros.h"  // IWYU pragma: export

namespace tsl {

using absl::OkStatus;
using absl::Status;

}  // namespace tsl

#endif  // XLA_TSL_PLATFORM_STATUS_H_
