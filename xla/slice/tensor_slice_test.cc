#include "xla/tensor_slice.h"

#include <optional>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/shape_util.h"

namespace xla {
namespace {

using test::FailsWith;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TensorSlice Slice(absl::string_view spec) { return *TensorSlice::Parse(spec); }

TEST(TensorSliceTest, FullExtentDiffersFromOneOfTheSameSize) {
  EXPECT_NE(Slice("-"), Slice("0,4"));
  EXPECT_EQ(Slice("-:-"), TensorSlice(2));
}

TEST(TensorSliceTest, BadSpecIsRefusedWithItsPiece) {
  EXPECT_THAT(TensorSlice::Parse("0,2:3"), FailsWith(HasSubstr("has \"3\"")));
  EXPECT_THAT(TensorSlice::Parse("0,-1"), FailsWith(HasSubstr("not 0,-1")));
}

TEST(TensorSliceTest, SlicesThatOnlyTouchDoNotIntersect) {
  EXPECT_EQ(Slice("0,2:-").Intersect(Slice("2,2:-")), std::nullopt);
  EXPECT_EQ(Slice("0,3:-").Intersect(Slice("2,2:1,5")), Slice("2,1:1,5"));
}

TEST(TensorSliceTest, BoxSpellsOutFullExtents) {
  TF_ASSERT_OK_AND_ASSIGN(const Box box, Slice("-:1,2").ToBox({4, 5}));
  EXPECT_THAT(box.start, ElementsAre(0, 1));
  EXPECT_THAT(box.limit, ElementsAre(4, 3));
}

TEST(TensorSliceTest, EndBeyondInt64DoesNotWrapIntoTheArray) {
  EXPECT_THAT(Slice("2,9223372036854775807").ToBox({4}),
              FailsWith(HasSubstr("dimension 0 has size 4")));
}

TEST(TensorSliceTest, SlicedShapeKeepsTheOrderOfDimensions) {
  EXPECT_THAT(Slice("1,2:-").SliceShape(
                  ShapeUtil::MakeShapeWithDenseLayout(F32, {4, 5}, {0, 1})),
              test::IsOkAndHolds(
                  ShapeUtil::MakeShapeWithDenseLayout(F32, {2, 5}, {0, 1})));
}

TEST(TensorSliceTest, OnlyAnArrayHasASlicedShape) {
  EXPECT_THAT(Slice("-").SliceShape(ShapeUtil::MakeNil()),
              FailsWith(HasSubstr("can be sliced, not ()")));
}

TEST(TensorSliceTest, ShapeWithoutALayoutIsSlicedRowMajor) {
  Shape shape = ShapeUtil::MakeShape(F32, {4, 5});
  shape.clear_layout();
  EXPECT_THAT(Slice("1,2:-").SliceShape(shape),
              test::IsOkAndHolds(ShapeUtil::MakeShape(F32, {2, 5})));
}

TEST(TensorSliceDeathTest, PartOutsideTheSliceHasNoRelativePlace) {
  EXPECT_DEATH(Slice("2,2").ComputeRelative(Slice("1,1")), "1,1 in 2,2");
}

}  // namespace
}  // namespace xla
