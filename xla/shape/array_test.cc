#include "xla/array.h"

#include <cstdint>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/array2d.h"
#include "xla/array3d.h"
#include "xla/array4d.h"
#include "xla/types.h"

namespace xla {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::Pointwise;

template <typename T>
absl::Span<const T> Cells(const Array<T>& array) {
  return absl::MakeConstSpan(array.begin(), array.end());
}

TEST(ArrayTest, NestedListsGiveSizesAndCells) {
  const Array3D<bfloat16> array = {{{1.0F, 2.0F}}, {{3.0F, 4.5F}}};
  EXPECT_THAT(array.dimensions(), ElementsAre(2, 1, 2));
  EXPECT_EQ(array.ToString(), "[[[1, 2]],\n [[3, 4.5]]]");
}

TEST(ArrayTest, CopyIsDeepForAnyType) {
  const Array<std::string> original({2}, std::string(100, 'a'));
  Array<std::string> copy = original;
  copy(0)[0] = 'b';
  EXPECT_EQ(original(0)[0], 'a');
}

TEST(ArrayTest, SliceBeyondTheEdgeIsPaddedInPlace) {
  const Array<int> array = {{1, 2}, {3, 4}};
  EXPECT_EQ(array.Slice({0, 1}, {2, 3}, 9), Array<int>({{2, 9}, {4, 9}}));
}

TEST(ArrayTest, UpdateDropsWhatSticksOut) {
  Array2D<int> array(2, 2);
  array.UpdateSlice({{1, 2}, {3, 4}}, {0, 1});
  EXPECT_THAT(Cells(array), ElementsAre(0, 1, 0, 3));
}

TEST(ArrayTest, TransposeMovesTheCells) {
  Array<int> array({1, 2, 3});
  array.FillIota(1);
  array.TransposeDimensions({2, 0, 1});
  EXPECT_THAT(array.dimensions(), ElementsAre(3, 1, 2));
  EXPECT_THAT(Cells(array), ElementsAre(1, 4, 2, 5, 3, 6));
}

TEST(ArrayTest, RepeatedIotaStartsAgain) {
  Array<int> array({5});
  array.FillRepeatedIota(7, 2);
  EXPECT_THAT(Cells(array), ElementsAre(7, 8, 7, 8, 7));
}

// The values were recorded from XLA, built with the same standard library.
TEST(ArrayTest, RandomFillsGiveTheNumbersOfXla) {
  Array<float> normal({2});
  normal.FillRandom(2.0F, 1.0);
  EXPECT_THAT(Cells(normal), Pointwise(FloatNear(1e-5), {2.19018F, 1.08367F}));
  Array<int8_t> uniform({2});
  uniform.FillRandomUniform(-3, 9);
  EXPECT_THAT(Cells(uniform), ElementsAre(9, 8));
  Array<bool> coins({4});
  coins.FillRandomBool();
  EXPECT_THAT(Cells(coins), ElementsAre(true, true, false, false));
}

TEST(Array2DTest, UniqueValuesShowRowAndColumn) {
  Array2D<int> array(2, 3);
  array.FillUnique(10);
  EXPECT_THAT(Cells(array), ElementsAre(10, 11, 12, 14, 15, 16));
}

TEST(Array2DTest, LinspaceIncludesBothEnds) {
  EXPECT_THAT(Cells(*MakeLinspaceArray2D(1, 2, 1, 3)), ElementsAre(1, 1.5, 2));
  EXPECT_EQ(MakeLinspaceArray2D(1, 2, 0, 3)->num_elements(), 0);
}

TEST(Array4DTest, MatrixRepeatsAlongTheOtherDimensions) {
  Array4D<int> array(2, 1, 2, 2);
  array.FillWithZY({{5, 6}});
  EXPECT_THAT(Cells(array), ElementsAre(5, 5, 6, 6, 5, 5, 6, 6));
}

TEST(ArrayDeathTest, RaggedListsAbort) {
  EXPECT_DEATH((Array2D<int>{{1, 2}, {3}, {4, 5, 6}}), "differ in length");
}

TEST(ArrayDeathTest, DebugBuildChecksEachIndex) {
  EXPECT_DEATH(Array2D<int>(2, 2)(0, 2), "index .0, 2. is outside .2,2.");
}

}  // namespace
}  // namespace xla
