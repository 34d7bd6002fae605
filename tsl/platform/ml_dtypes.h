// The older path of xla/tsl/platform/ml_dtypes.h.

#ifndef TSL_PLATFORM_ML_DTYPES_H_
#define TSL_PLATFORM_ML_DTYPES_H_

#include "xla/tsl/platform/ml_dtypes.h"  // IWYU pragma: export

#endif  // TSL_PLATFORM_ML_DTYPES_H_
