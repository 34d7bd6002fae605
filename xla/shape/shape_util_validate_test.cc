#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout.h"
#include "xla/layout_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"

namespace xla {
namespace {

using ::testing::HasSubstr;
using ::xla::test::FailsWith;
using ::xla::test::IsOk;

Shape MatrixWith(const Layout& layout) {
  Shape shape(F32, {2, 3});
  *shape.mutable_layout() = layout;
  return shape;
}

TEST(ValidateTest, UnboundedDimensionMustBeDynamic) {
  EXPECT_THAT(ShapeUtil::MakeValidatedShape(F32, {2, Shape::kUnboundedSize},
                                            {true, false}),
              FailsWith(HasSubstr("dimension 1 is unbounded")));
}

TEST(ValidateTest, LayoutMustHaveTheRankOfItsArray) {
  for (const bool allow_missing : {false, true}) {
    EXPECT_THAT(LayoutUtil::ValidateLayoutInShape(MatrixWith(Layout({0, 1, 2})),
                                                  allow_missing),
                FailsWith("shape f32[2,3]{0,1,2}: the layout orders 3 "
                          "dimensions, but the array has 2"));
  }
}

TEST(ValidateTest, LayoutMustBeAPermutation) {
  for (const int64_t entry : {-1, 0, 2}) {
    EXPECT_THAT(ShapeUtil::ValidateShape(MatrixWith(Layout({0, entry}))),
                FailsWith(HasSubstr("from 0 to 1 exactly once")));
  }
}

TEST(ValidateTest, LevelsMustHaveTheRankOfTheirArray) {
  EXPECT_THAT(ParseShape("f32[2,3]{1,0:D(D,D,D)}"),
              FailsWith(HasSubstr("D describes 3 dimensions")));
}

TEST(ValidateTest, SparseAndDenseAttributesDoNotMix) {
  EXPECT_THAT(ParseShape("f32[2]{0:D(C)P(f32[2])}"), IsOk());
  EXPECT_THAT(ParseShape("f32[2]{0:D(C)T(2)}"),
              FailsWith(HasSubstr("cannot have tiles")));
  EXPECT_THAT(ParseShape("f32[2]{0:P(f32[2])}"),
              FailsWith(HasSubstr("only a sparse layout")));
  EXPECT_THAT(ParseShape("f32[2]{0:D(C)P(f32[2]{0:P(f32[2])})}"),
              FailsWith(HasSubstr("only a sparse layout")));
  EXPECT_THAT(ParseShape("f32[2]{0:D(C)P(f32[2]{0:D(C)})}"),
              FailsWith(HasSubstr("must be dense")));
  EXPECT_THAT(ParseShape("f32[2]{0:D(D+)}"),
              FailsWith(HasSubstr("unique and ordered")));
}

TEST(ValidateTest, LayoutsAreCheckedInsideTuples) {
  const auto nest = [](const Shape& leaf) {
    return ShapeUtil::MakeTupleShape(
        {ShapeUtil::MakeTokenShape(), ShapeUtil::MakeTupleShape({leaf})});
  };
  const Shape bare = nest(Shape(F32, {2}));
  EXPECT_THAT(LayoutUtil::ValidateLayoutInShape(bare),
              FailsWith(HasSubstr("f32[2] does not have a layout")));
  EXPECT_THAT(LayoutUtil::ValidateLayoutInShape(bare, true), IsOk());
  EXPECT_THAT(ShapeUtil::ValidateShape(bare), FailsWith(HasSubstr("layout")));
  EXPECT_THAT(ShapeUtil::ValidateShapeWithOptionalLayout(bare), IsOk());
  EXPECT_THAT(
      LayoutUtil::ValidateLayoutInShape(nest(MatrixWith(Layout({0}))), true),
      FailsWith(HasSubstr("orders 1 dimension")));
}

TEST(ValidateTest, BytesMustFit63BitsWithPadding) {
  EXPECT_THAT(ParseShape("f32[2305843009213693951]"), IsOk());
  EXPECT_THAT(ParseShape("s4[9223372036854775807]{0:E(4)}"), IsOk());
  for (const char* text :
       {"f32[2305843009213693952]", "f32[1]{0:T(2305843009213693952)}",
        "f32[1]{0:L(2305843009213693952)}",
        "u8[16]{0:E(9223372036854775807)}"}) {
    EXPECT_THAT(ParseShape(text), FailsWith(HasSubstr("2^63 bytes"))) << text;
  }
}

TEST(ValidateDeathTest, MakingAnInvalidShapeAborts) {
  EXPECT_DEATH(ShapeUtil::MakeShape(F32, {2, -1}),
               "MakeShape: shape f32.2,-1.*negative");
  EXPECT_DEATH(ShapeUtil::MakeShape(TUPLE, {}), "MakeShape: .* tuple");
  EXPECT_DEATH(ShapeUtil::MakeShapeWithDenseLayout(F32, {2}, {1}),
               "MakeShapeWithDenseLayout: .*exactly once");
}

}  // namespace
}  // namespace xla
