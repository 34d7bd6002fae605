
#include "xla/shape_layout.h"

#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"

namespace xla {
namespace {

using test::S;

TEST(ShapeLayoutTest, LayoutsComeOnlyFromCompatibleShapes) {
  ShapeLayout layout(S("f32[2,3]"));
  TF_ASSERT_OK(layout.CopyLayoutFromShape(S("f32[2,3]{0,1}")));
  EXPECT_FALSE(layout.CopyLayoutFromShape(S("f32[3,2]")).ok());
  Shape target = S("f32[2,3]");
  TF_ASSERT_OK(layout.AssignLayoutToShape(&target));
  EXPECT_EQ(target, S("f32[2,3]{0,1}"));
}

TEST(ShapeLayoutTest, MembersAreSetAndClearedByIndex) {
  ShapeLayout layout(S("(f32[2,3], s8[4])"));
  layout.ResetLayout(Layout({0, 1}), {0});
  layout.Clear({1});
  EXPECT_EQ(layout.ToString(), "(f32[2,3]{0,1}, s8[4])");
  EXPECT_FALSE(layout.LayoutIsSet());
  EXPECT_TRUE(layout.AnyLayoutIsSet());
}

TEST(ShapeLayoutTest, TilesCanBeOverlookedIfOneSideHasNone) {
  const ShapeLayout tiled(S("f32[8]{0:T(4)}"));
  EXPECT_FALSE(tiled.MatchesLayoutInShape(S("f32[8]")));
  EXPECT_TRUE(tiled.MatchesLayoutInShape(S("f32[8]"), false, true));
  EXPECT_FALSE(tiled.MatchesLayoutInShape(S("f32[8]{0:T(2)}"), false, true));
  EXPECT_TRUE(tiled.MatchesLayoutInShape(S("f32[8]{0:T(2)}"), true));
}

}  // namespace
}  // namespace xla
