// GoogleTest with its matchers, and a folder for scratch files.

#ifndef XLA_TSL_PLATFORM_TEST_H_
#define XLA_TSL_PLATFORM_TEST_H_

#include <string>

#include "gmock/gmock.h"  // IWYU pragma: export
#include "gtest/gtest.h"  // IWYU pragma: export

namespace tsl::testing {

inline std::string TmpDir() { return ::testing::TempDir(); }

}  // namespace tsl::testing

#endif  // XLA_TSL_PLATFORM_TEST_H_
