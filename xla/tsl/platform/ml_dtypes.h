// tsl::float8_e4m3fn, tsl::int4 and the other narrow types, at TSL's path.

#ifndef XLA_TSL_PLATFORM_ML_DTYPES_H_
#define XLA_TSL_PLATFORM_ML_DTYPES_H_

#include "xla/types.h"  // IWYU pragma: export

#endif  // XLA_TSL_PLATFORM_ML_DTYPES_H_
