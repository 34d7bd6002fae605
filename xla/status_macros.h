// TF_RET_CHECK, TF_RETURN_IF_ERROR and TF_ASSIGN_OR_RETURN, at XLA's path.

#ifndef XLA_STATUS_MACROS_H_
#define XLA_STATUS_MACROS_H_

#include "xla/base/status_macros.h"  // IWYU pragma: export

#endif  // XLA_STATUS_MACROS_H_
