#include "xla/permutation_util.h"

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace xla {
namespace {

using ::testing::ElementsAre;

TEST(PermutationUtilTest, PermuteGathersAndItsInverseScatters) {
  EXPECT_THAT(Permute(std::string("abc"), {2, 0, 1}),
              ElementsAre('c', 'a', 'b'));
  EXPECT_THAT(PermuteInverse(std::string("abc"), {2, 0, 1}),
              ElementsAre('b', 'c', 'a'));
}

TEST(PermutationUtilTest, CompositionAppliesTheFirstThenTheSecond) {
  const std::string items = "abc";
  EXPECT_EQ(Permute(items, ComposePermutations({1, 0, 2}, {2, 0, 1})),
            Permute(Permute(items, {1, 0, 2}), {2, 0, 1}));
}

TEST(PermutationUtilTest, RepeatIsFoundInALongList) {
  std::vector<int64_t> list(200);
  std::iota(list.begin(), list.end(), 0);
  EXPECT_TRUE(IsPermutation(list));
  list[199] = 130;
  EXPECT_FALSE(IsPermutation(list));
}

TEST(PermutationUtilDeathTest, OtherListAborts) {
  EXPECT_DEATH(InversePermutation({0, 2}), "InversePermutation: .0,2. is not");
}

}  // namespace
}  // namespace xla
