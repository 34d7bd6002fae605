#include "xla/tests/literal_test_util.h"

#include "gtest/gtest-spi.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/tsl/platform/env.h"

namespace xla {
namespace {

using testing::ElementsAre;

TEST(LiteralTestUtilTest, ExpectationsFailOnlyOnADifference) {
  const Literal matrix = LiteralUtil::CreateR2<float>({{1, 2}});
  LiteralTestUtil::ExpectR2Equal<float>({{1, 2}}, matrix);
  LiteralTestUtil::ExpectR2NearArray2D<float>({{1, 2.1}}, matrix,
                                              ErrorSpec(0.2));
  EXPECT_NONFATAL_FAILURE(
      LiteralTestUtil::ExpectR2Equal<float>({{1, 3}}, matrix),
      "at index {0,1}: expected 3");
  EXPECT_NONFATAL_FAILURE(
      LiteralTestUtil::ExpectR1Near<float>({1, 2}, matrix, ErrorSpec(1)),
      "the ranks differ");
}

TEST(LiteralTestUtilTest, NearOrEqualIsExactWithoutASpec) {
  const Literal zero = LiteralUtil::CreateR0(0.0);
  const Literal negative = LiteralUtil::CreateR0(-0.0);
  EXPECT_FALSE(LiteralTestUtil::NearOrEqual(zero, negative, std::nullopt));
  EXPECT_TRUE(LiteralTestUtil::NearOrEqual(zero, negative, ErrorSpec(0)));
}

TEST(LiteralTestUtilTest, LayoutsMatterOnlyWhenAskedFor) {
  const Shape rows = ShapeUtil::MakeShape(F32, {2, 2});
  const Shape columns =
      ShapeUtil::MakeShapeWithDenseLayout(F32, {2, 2}, {0, 1});
  EXPECT_TRUE(LiteralTestUtil::EqualShapes(rows, columns));
  EXPECT_FALSE(LiteralTestUtil::EqualShapesAndLayouts(rows, columns));
}

TEST(LiteralTestUtilTest, AFailedNearNamesTheFileWithItsMask) {
  const std::string message =
      LiteralTestUtil::Near(LiteralUtil::CreateR1<float>({1, 2}),
                            LiteralUtil::CreateR1<float>({1, 3}), ErrorSpec(0))
          .message();
  const absl::string_view label = "Saved ";
  LiteralProto mask;
  TF_ASSERT_OK(tsl::ReadBinaryProto(
      tsl::Env::Default(),
      message.substr(message.rfind(label.data()) + label.size()), &mask));
  EXPECT_THAT(mask.preds(), ElementsAre(false, true));
}

}  // namespace
}  // namespace xla
