#include "xla/shape/shape_parser.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout.h"
#include "xla/shape.h"

namespace xla {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Lt;
using ::testing::Not;
using ::testing::SizeIs;
using ::xla::test::FailsWith;
using ::xla::test::IsOk;

std::string Reprint(absl::string_view text) {
  return ParseShape(text).value().ToString(/*print_layout=*/true);
}

TEST(ShapeParserTest, MissingLayoutIsRowMajor) {
  EXPECT_EQ(Reprint("(f32[2,<=3,?], token[])"),
            "(f32[2,<=3,?]{2,1,0}, token[])");
}

TEST(ShapeParserTest, WhitespaceAndCommentsMayStandBetweenTokens) {
  EXPECT_EQ(
      Reprint(" f32 [2 /* rows */,\r\n3] // order:\n{0, 1 : T (2) S (1)} "),
      "f32[2,3]{0,1:T(2)S(1)}");
}

TEST(ShapeParserTest, ErrorGivesPlaceExpectationAndFinding) {
  EXPECT_THAT(ParseShape("f32[2,x]"),
              FailsWith("shape \"f32[2,x]\": expected a size at character 7, "
                        "found \"x\""));
  EXPECT_THAT(ParseShape("float[2]"), FailsWith(AllOf(HasSubstr("element type"),
                                                      HasSubstr("\"float\""))));
  EXPECT_THAT(ParseShape("f32[2] /* open"),
              FailsWith(HasSubstr("never closed")));
  EXPECT_THAT(ParseShape("f32[2]{0:S(1)T(2)}"), FailsWith(HasSubstr("order")));
}

TEST(ShapeParserTest, ErrorAboutLongTextIsShort) {
  EXPECT_THAT(ParseShape(std::string(100000, 'x')), FailsWith(SizeIs(Lt(300))));
}

TEST(ShapeParserTest, EveryProperPrefixOfATupleIsRefused) {
  const std::string text =
      "(f32[<=2,?]{1,0:T(*,2)(1)L(8)E(32)S(1)SC(0:1,2)M(8)}, "
      "s8[2]{0:D(C+~)#(u8)*(u8)P(s8[2])})";
  ASSERT_THAT(ParseShape(text), IsOk());
  for (size_t length = 0; length < text.size(); ++length) {
    EXPECT_THAT(ParseShape(text.substr(0, length)), Not(IsOk())) << length;
  }
}

TEST(ShapeParserTest, NulByteIsNotTheEnd) {
  EXPECT_THAT(ParseShape(absl::string_view("f32[2]\0x", 8)), Not(IsOk()));
}

TEST(ShapeParserTest, TextOnWhichXlaAbortsGivesAnError) {
  EXPECT_THAT(ParseShape("f32[2]{0:T(-2)}"), FailsWith(HasSubstr("tile (-2)")));
  EXPECT_THAT(ParseShape("token[]{:S(1)}"),
              FailsWith(HasSubstr("only an array")));
  EXPECT_THAT(ParseShape("token[2]"), FailsWith(HasSubstr("only an array")));
  EXPECT_THAT(ParseShape("f32[2]{0:L(0)}"), FailsWith(HasSubstr("L must be")));
}

TEST(ShapeParserTest, MemorySpaceIsNotCutToEightBits) {
  EXPECT_EQ(ParseShape("f32[2]{0:S(200)}")->layout().memory_space(), 200);
}

TEST(ShapeParserTest, UnclosedTileIsRefused) {
  EXPECT_THAT(ParseShape("f32[2]{0:T(2}"), FailsWith(HasSubstr("',' or ')'")));
}

TEST(ShapeParserTest, NumbersEndAt63Bits) {
  EXPECT_THAT(ParseShape("u8[9223372036854775807]"), IsOk());
  EXPECT_THAT(ParseShape("u8[9223372036854775808]"),
              FailsWith(HasSubstr("2^63")));
  EXPECT_THAT(ParseShape("u8[<=-9223372036854775808]"),
              FailsWith(HasSubstr("2^63")));
}

TEST(ShapeParserTest, RankEndsAt64) {
  const auto of_rank = [](int rank) {
    return absl::StrCat("f32[", absl::StrJoin(std::vector<int>(rank, 1), ","),
                        "]");
  };
  EXPECT_EQ(ParseShape(of_rank(64))->rank(), 64);
  EXPECT_THAT(ParseShape(of_rank(65)), FailsWith(HasSubstr("at most 64")));
}

TEST(ShapeParserTest, NestingEndsAt64) {
  const auto nested = [](int depth) {
    return std::string(depth, '(') + "f32[]" + std::string(depth, ')');
  };
  EXPECT_THAT(ParseShape(nested(64)), IsOk());
  EXPECT_THAT(ParseShape(nested(65)), FailsWith(HasSubstr("at most 64")));
  EXPECT_THAT(ParseShape(nested(1000000)), FailsWith(HasSubstr("at most 64")));
}

TEST(ShapeParserTest, PhysicalShapesCountAsNesting) {
  std::string text;
  for (int i = 0; i < 100000; ++i) text += "f32[1]{0:D(C)P(";
  EXPECT_THAT(ParseShape(text), FailsWith(HasSubstr("at most 64")));
}

TEST(ShapeParserTest, LayoutIsParsedAndValidatedAlone) {
  EXPECT_EQ(ParseLayout("{}").value(), Layout());
  EXPECT_EQ(ParseLayout("{0,1:S(5)} ").value(),
            Layout({0, 1}).set_memory_space(5));
  EXPECT_THAT(ParseLayout("{0,0}"), FailsWith(HasSubstr("exactly once")));
  EXPECT_THAT(ParseLayout("{0} x"), FailsWith(HasSubstr("nothing after")));
}

TEST(ConsumeShapeTest, StopsBehindTheLastBracket) {
  absl::string_view text = " f32[2] \n(0): 1";
  EXPECT_EQ(internal::ConsumeShape(&text)->ToString(), "f32[2]");
  EXPECT_EQ(text, " \n(0): 1");
}

TEST(ConsumeShapeTest, LeavesTheTextAloneOnError) {
  absl::string_view text = "f32[2,]";
  EXPECT_THAT(internal::ConsumeShape(&text), Not(IsOk()));
  EXPECT_EQ(text, "f32[2,]");
}

TEST(ConsumeShapeTest, ValuesAreNotTakenForALayout) {
  internal::ShapeSyntax syntax;
  syntax.values_follow = true;
  for (absl::string_view text : {"s32[1] {0}", "s32[1]{0} {0}"}) {
    EXPECT_THAT(internal::ConsumeShape(&text, syntax), IsOk());
    EXPECT_EQ(text, " {0}");
  }
}

TEST(ConsumeShapeTest, UpperCaseTypesAreOptional) {
  internal::ShapeSyntax syntax;
  syntax.any_case_types = true;
  EXPECT_EQ(internal::ParseWholeShape("BF16[2]", syntax)->element_type(), BF16);
  EXPECT_THAT(internal::ParseWholeShape("BF16[2]"), Not(IsOk()));
}

}  // namespace
}  // namespace xla
