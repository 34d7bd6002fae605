// The benchmarks in XLA's test files are compiled, but not run.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_BENCHMARK_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_BENCHMARK_H_

#include "benchmark/benchmark.h"

namespace testing::benchmark {
using ::benchmark::State;
}  // namespace testing::benchmark

namespace tsl::testing {
using ::benchmark::DoNotOptimize;
}  // namespace tsl::testing

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_TEST_BENCHMARK_H_
