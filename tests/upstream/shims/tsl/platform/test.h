// GoogleTest, and a folder for scratch files.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_H_

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tsl::testing {

inline std::string TmpDir() { return ::testing::TempDir(); }

}  // namespace tsl::testing

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_H_
