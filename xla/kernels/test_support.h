// What the tests of the kernels share.

#ifndef XLA_KERNELS_TEST_SUPPORT_H_
#define XLA_KERNELS_TEST_SUPPORT_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>

#include "gtest/gtest.h"
#include "xla/kernels/inner_loops.h"

namespace xla::internal {

// A fixture whose tests run once on each instruction set of the machine.
class OnEachInstructionSet : public testing::TestWithParam<const InnerLoops*> {
 protected:
  OnEachInstructionSet() { SetActiveLoopsForTest(*GetParam()); }
  ~OnEachInstructionSet() override {
    SetActiveLoopsForTest(*SupportedLoops().back());
  }
};

#define XLA_TEST_ON_EACH_INSTRUCTION_SET(Suite)                        \
  class Suite : public ::xla::internal::OnEachInstructionSet {};       \
  INSTANTIATE_TEST_SUITE_P(                                            \
      On, Suite, testing::ValuesIn(::xla::internal::SupportedLoops()), \
      [](const auto& set) { return set.param->name; })

inline std::string RandomBytes(int64_t size, uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  std::string bytes(size, '\0');
  for (int64_t i = 0; i < size; i += 8) {
    const uint64_t word = random();
    std::memcpy(&bytes[i], &word, std::min<int64_t>(8, size - i));
  }
  return bytes;
}

}  // namespace xla::internal

#endif  // XLA_KERNELS_TEST_SUPPORT_H_
