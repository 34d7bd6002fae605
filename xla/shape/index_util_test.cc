#include "xla/index_util.h"

#include <cstdint>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace xla {
namespace {

using ::testing::ElementsAre;

Shape Cube() {
  return ShapeUtil::MakeShapeWithDenseLayout(F32, {2, 3, 5}, {1, 0, 2});
}

TEST(IndexUtilTest, PositionFollowsTheLayout) {
  EXPECT_EQ(IndexUtil::MultidimensionalIndexToLinearIndex(Cube(), {1, 2, 3}),
            2 + 1 * 3 + 3 * 6);
  EXPECT_THAT(IndexUtil::LinearIndexToMultidimensionalIndex(Cube(), 23),
              ElementsAre(1, 2, 3));
  EXPECT_EQ(IndexUtil::GetDimensionStride(Cube(), 2), 6);
}

TEST(IndexUtilTest, PositionMayExceed32Bits) {
  const Shape shape = ShapeUtil::MakeShape(U8, {100000, 100000});
  EXPECT_EQ(IndexUtil::MultidimensionalIndexToLinearIndex(shape, {99999, 1}),
            9999900001);
}

TEST(IndexUtilTest, BumpCarriesAndStopsAtTheLastIndex) {
  std::vector<int64_t> index = {0, 2, 4};
  EXPECT_TRUE(IndexUtil::BumpIndices(Cube(), absl::MakeSpan(index)));
  EXPECT_THAT(index, ElementsAre(1, 0, 0));
  index = {1, 2, 4};
  EXPECT_FALSE(IndexUtil::BumpIndices(Cube(), absl::MakeSpan(index)));
  EXPECT_THAT(index, ElementsAre(1, 2, 4));
}

TEST(IndexUtilTest, BoundsCoverRankAndSign) {
  EXPECT_TRUE(IndexUtil::IndexInBounds(Cube(), {1, 2, 4}));
  EXPECT_FALSE(IndexUtil::IndexInBounds(Cube(), {1, 3, 4}));
  EXPECT_FALSE(IndexUtil::IndexInBounds(Cube(), {-1, 0, 0}));
  EXPECT_FALSE(IndexUtil::IndexInBounds(Cube(), {0, 0}));
}

TEST(IndexUtilTest, EarlierIndexComparesLower) {
  EXPECT_EQ(IndexUtil::CompareIndices({1, 9}, {2, 0}), -1);
  EXPECT_EQ(IndexUtil::CompareIndices({2, 0}, {2, 0}), 0);
}

}  // namespace
}  // namespace xla
