// The one general macro that XLA's tests use.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_MACROS_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_MACROS_H_

#include <iterator>

#define TF_ARRAYSIZE(array) std::size(array)

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_MACROS_H_
