// GoogleTest, and what XLA's tests take for granted beside it.

#ifndef TESTS_UPSTREAM_SHIMS_XLA_HLO_TESTLIB_TEST_H_
#define TESTS_UPSTREAM_SHIMS_XLA_HLO_TESTLIB_TEST_H_

#include <numeric>

#include "tsl/platform/status_matchers.h"
#include "tsl/platform/test.h"
#include "xla/util.h"

#endif  // TESTS_UPSTREAM_SHIMS_XLA_HLO_TESTLIB_TEST_H_
