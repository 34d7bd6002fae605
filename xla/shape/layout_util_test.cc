
#include "xla/layout_util.h"

#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout.h"
#include "xla/shape.h"

namespace xla {
namespace {

using test::S;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::xla::test::FailsWith;

TEST(LayoutTest, AttributesAtTheirDefaultsTakeNoStorage) {
  EXPECT_FALSE(
      LayoutUtil::MakeLayout({1, 0}).set_memory_space(0).may_have_attributes());
}

TEST(LayoutTest, AttributeSetBackToItsDefaultLeavesNoTrace) {
  Layout layout({0});
  layout.set_memory_space(1).set_memory_space(0);
  EXPECT_EQ(layout, Layout({0}));
  EXPECT_EQ(layout.ToString(), "{0}");
}

TEST(LayoutTest, BothOrdersOfArgumentsMeanTheSame) {
  const Layout expected = ParseLayout("{0:T(8)L(2)E(4)S(1)}").value();
  constexpr PrimitiveType kNone = PRIMITIVE_TYPE_INVALID;
  EXPECT_EQ(Layout({0}, {}, {}, {}, {Tile({8})}, 2, kNone, kNone, 4, 1),
            expected);
  EXPECT_EQ(Layout({0}, {Tile({8})}, kNone, kNone, 2, 4, 1), expected);
  EXPECT_EQ(LayoutUtil::MakeLayout({0}, {Tile({8})}, 2, kNone, kNone, 4, 1),
            expected);
  EXPECT_EQ(LayoutUtil::MakeLayout({0}, {Tile({8})}).ToString(), "{0:T(8)}");
  EXPECT_EQ(LayoutUtil::MakeLayout({0}, {}, {}, {}, {}), Layout({0}));
  EXPECT_EQ(Layout({0}, {}, {}, {}, {}), Layout({0}));
}

TEST(LayoutUtilTest, PhysicalNumbersStartAtTheSlowestDimension) {
  const Layout layout({0, 2, 1});
  EXPECT_EQ(LayoutUtil::Major(layout, 0), 1);
  EXPECT_THAT(LayoutUtil::MakeLogicalToPhysical(layout), ElementsAre(2, 0, 1));
  EXPECT_TRUE(LayoutUtil::AreDimensionsConsecutive(layout, {2, 0}));
  EXPECT_FALSE(LayoutUtil::AreDimensionsConsecutive(layout, {0, 1}));
}

TEST(LayoutUtilTest, DefaultLayoutKeepsAttributes) {
  EXPECT_EQ(LayoutUtil::GetWithDefaultLayout(S("(f32[2,3]{0,1:S(1)})")),
            S("(f32[2,3]{1,0:S(1)})"));
}

TEST(LayoutUtilTest, InvalidLayoutIsNotCopied) {
  Shape from = S("f32[2,3]");
  *from.mutable_layout() = Layout({1, 2, 3});
  Shape to = S("f32[2,3]");
  EXPECT_THAT(LayoutUtil::CopyLayoutBetweenShapes(from, &to),
              FailsWith(HasSubstr("orders 3 dimensions")));
  EXPECT_EQ(to, S("f32[2,3]"));
}

TEST(LayoutUtilTest, FailedCopyChangesNoMember) {
  Shape to = S("(f32[2,3], f32[2])");
  EXPECT_THAT(
      LayoutUtil::CopyLayoutBetweenShapes(S("(f32[2,3]{0,1}, f32[])"), &to),
      FailsWith(HasSubstr("rank")));
  EXPECT_EQ(to, S("(f32[2,3], f32[2])"));
}

TEST(LayoutUtilTest, LinearIndexCountsWholeTilesFirst) {
  EXPECT_EQ(LayoutUtil::LinearIndex(S("f32[3,5]{1,0:T(2,2)}"), {2, 3}), 17);
  EXPECT_EQ(LayoutUtil::LinearIndex(S("f32[3,5]{0,1}"), {2, 3}), 11);
}

TEST(LayoutUtilTest, LinearIndexPadsForATileOfHigherRank) {
  EXPECT_EQ(LayoutUtil::LinearIndex(S("f32[12]{0:T(2,4)}"), {5}), 9);
}

TEST(LayoutUtilTest, StarIndexesAsTheMergedArray) {
  EXPECT_EQ(LayoutUtil::LinearIndex(S("f32[3,5,6]{2,1,0:T(*,2,4)}"), {2, 1, 5}),
            LayoutUtil::LinearIndex(S("f32[15,6]{1,0:T(2,4)}"), {11, 5}));
}

TEST(LayoutUtilTest, SplitsNameDimensionsInMemoryOrder) {
  const Shape shape = S("f32[10,20]{0,1:SC(0:4,15)}");
  EXPECT_EQ(LayoutUtil::MaxSplitSize(shape, 1), 11);
  EXPECT_EQ(LayoutUtil::MaxElementsInPerSplit(shape), 110);
}

TEST(LayoutUtilTest, SparseFormatsAreToldApart) {
  EXPECT_TRUE(LayoutUtil::IsCOOArray(S("f32[2,2]{1,0:D(C+,S)}")));
  EXPECT_TRUE(LayoutUtil::IsCSCArray(S("f32[2,2]{0,1:D(D,C)}")));
  EXPECT_FALSE(LayoutUtil::IsCSRArray(S("f32[2,2]{0,1:D(D,C)}")));
  EXPECT_TRUE(LayoutUtil::IsDenseArray(S("f32[2,2]{0,1:D(D,D)}")));
}

}  // namespace
}  // namespace xla
