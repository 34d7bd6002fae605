#include "xla/shape.h"

#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "xla/shape_util.h"

namespace xla {
namespace {

using test::S;
using ::testing::ElementsAre;

TEST(ShapeTest, EveryPartTakesPartInEquality) {
  const std::vector<Shape> shapes = {
      S("f32[2,3]"),      S("s32[2,3]"),
      S("f32[3,2]"),      S("f32[<=2,3]"),
      S("f32[2,3]{0,1}"), S("f32[2,3]{1,0:S(1)}"),
      Shape(F32, {2, 3}), S("f32[]"),
      S("(f32[])"),       S("()"),
      S("token[]")};
  for (const Shape& a : shapes) {
    for (const Shape& b : shapes) {
      EXPECT_EQ(a == b, &a == &b) << a << " and " << b;
      EXPECT_EQ(Shape::Equal()(a, b), &a == &b) << a << " and " << b;
    }
    EXPECT_EQ(absl::Hash<Shape>()(a), absl::Hash<Shape>()(Shape(a)));
  }
}

TEST(ShapeTest, EqualOverlooksOnlyWhatItIsTold) {
  const Shape tiled = S("(f32[8]{0:T(4)S(1)})");
  const Shape plain = S("(f32[8])");
  EXPECT_FALSE(Shape::Equal().IgnoreTilesInLayout()(tiled, plain));
  EXPECT_TRUE(Shape::Equal().IgnoreTilesInLayout().IgnoreMemorySpaceInLayout()(
      tiled, plain));
  EXPECT_TRUE(Shape::Equal().MinorToMajorOnlyInLayout()(tiled, plain));
  EXPECT_TRUE(
      Shape::Equal().IgnoreDynamicDimension()(S("f32[?]"), S("f32[7]")));
  EXPECT_FALSE(Shape::Equal().IgnoreFpPrecision()(S("f32[]"), S("s32[]")));
}

TEST(ShapeTest, CopyIsIndependentOfItsSource) {
  const Shape original = S("f32[1,1,1,1,1,1,1,8]{7,6,5,4,3,2,1,0:T(4)}");
  Shape copy = original;
  copy.set_dimensions(7, 9);
  copy.mutable_layout()->clear_tiles();
  EXPECT_EQ(original.dimensions(7), 8);
  EXPECT_EQ(original.layout().tiles_size(), 1);
}

TEST(ShapeTest, TupleCanBeReplacedByItsOwnMember) {
  Shape shape = S("((f32[2]{0:T(2)}, (s8[], u8[])), pred[])");
  shape = shape.tuple_shapes(0);
  EXPECT_EQ(shape, S("(f32[2]{0:T(2)}, (s8[], u8[]))"));
  shape = std::move(*shape.mutable_tuple_shapes(1));
  EXPECT_EQ(shape, S("(s8[], u8[])"));
}

TEST(ShapeTest, NewerConstructorsGiveShapesWithoutLayout) {
  EXPECT_EQ(Shape(F32, {2, 3}, {true, false}).ToString(true), "f32[<=2,3]");
  EXPECT_EQ(Shape(std::vector<Shape>{Shape(TOKEN)}), S("(token[])"));
}

TEST(ShapeTest, DeletingDimensionsRenumbersTheLayout) {
  Shape shape = S("f32[2,<=3,4,5]{1,3,0,2}");
  shape.DeleteDimensions({2, 0});
  EXPECT_EQ(shape, S("f32[<=3,5]{0,1}"));
}

TEST(ShapeTest, DynamismIsFoundInsideTuples) {
  Shape shape = S("(f32[2], (s8[<=4]{0:M(8)}))");
  EXPECT_TRUE(shape.is_bounded_dynamic());
  EXPECT_FALSE(shape.is_unbounded_dynamic());
  shape.clear_dynamic_dimensions();
  EXPECT_EQ(shape.ToString(true), "(f32[2]{0}, (s8[4]{0}))");
}

TEST(ShapeDeathTest, BrokenPreconditionNamesTheCallAndTheShape) {
  EXPECT_DEATH(Shape(F32, {2}).layout(), "Shape::layout: f32.2. has no layout");
  EXPECT_DEATH(S("()").mutable_layout(), "mutable_layout: .. is not an array");
  EXPECT_DEATH(S("f32[2]").DeleteDimension(1), "f32.2. has no dimension 1");
  EXPECT_DEATH(S("()").tuple_shapes(0), "tuple_shapes.0.: there are only 0");
}

TEST(ProgramShapeTest, NameGoesWithItsParameter) {
  ProgramShape program = ShapeUtil::MakeProgramShape({S("s32[]")}, S("f32[2]"));
  EXPECT_EQ(program.ToString(), "((unknown): s32[]) -> f32[2]");
  program.AddParameter(S("u8[4]"), "mask");
  EXPECT_THAT(program.parameter_names(), ElementsAre("", "mask"));
}

}  // namespace
}  // namespace xla
