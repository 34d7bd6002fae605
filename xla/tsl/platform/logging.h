// LOG, VLOG, CHECK and their kin, at TSL's path.

#ifndef XLA_TSL_PLATFORM_LOGGING_H_
#define XLA_TSL_PLATFORM_LOGGING_H_

#include "xla/base/logging.h"  // IWYU pragma: export

#endif  // XLA_TSL_PLATFORM_LOGGING_H_
