#include "xla/hlo/parser/literal_parser.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::HasSubstr;

// The text of what was read, or the error.
std::string Shown(const absl::StatusOr<Literal>& literal) {
  return literal.ok() ? literal->ToStringOneline()
                      : std::string(literal.status().message());
}
std::string Read(absl::string_view text) { return Shown(ParseLiteral(text)); }
std::string Constant(absl::string_view shape, absl::string_view values) {
  return Shown(ParseLiteral(ParseShape(shape).value(), values));
}

void ExpectEveryFormReadsBack(const Literal& literal) {
  for (const std::string& text :
       {literal.ToString(), literal.ToStringOneline()}) {
    EXPECT_EQ(ParseLiteral(text).value(), literal);
  }
  for (const std::string& text :
       {literal.ToStringWithLayout(), literal.ToStringWithLayoutOneline()}) {
    EXPECT_TRUE(
        ParseLiteral(text).value().Equal(literal, /*layout_sensitive=*/true))
        << text;
  }
  for (const std::string& text : {literal.ToStringWithoutShape(),
                                  literal.ToStringWithoutShapeOneline()}) {
    EXPECT_EQ(ParseLiteral(literal.shape(), text).value(), literal);
  }
}

TEST(ParseLiteralTest, EveryTypeReadsBack) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    for (const char* rest :
         {"[]", "[0]", "[3]", "[2,0,2]", "[2,1,3,2]{1,3,0,2}"}) {
      ExpectEveryFormReadsBack(
          MakeFakeLiteral(ParseShape(absl::StrCat(type.name, rest)).value())
              .value());
    }
  }
}

TEST(ParseLiteralTest, TuplesTokensAndDynamicSizesReadBack) {
  for (const char* text : {
           "( f32[] 1, (  ), ( token, c64[] (1, -2) ), pred[2] {1, 0} )",
           "s32[<=8,2](2,2) { { 1, 2 }, { 3, 4 } }",
           "( s32[2,<=3](2,1) { {1}, {2} }, f32[<=2](0) {} )",
           "token",
       }) {
    EXPECT_EQ(Read(text), text);
    ExpectEveryFormReadsBack(ParseLiteral(text).value());
  }
}

TEST(ParseLiteralTest, TupleMayFollowAShapeOfItsOwn) {
  EXPECT_EQ(Read("(f32[], s32[2]{0}) (1, {2,3})"),
            "( f32[] 1, s32[2] {2, 3} )");
}

TEST(ParseLiteralTest, CommasAndCommentsAreFreeAsInXla) {
  EXPECT_EQ(Read("F32[3] /* a */ {1 2,,3/**/,} // b"), "f32[3] {1, 2, 3}");
}

TEST(ParseLiteralTest, CountsMustMatchTheShape) {
  EXPECT_EQ(
      Read("s32[2,2] {\n{1, 2},\r\n{3}\n}"),
      "<literal>:3: the braces hold 1 item, but dimension 1 of s32[2,2] has 2");
  EXPECT_THAT(Read("s32[2] {1, 2, 3}"),
              HasSubstr("expected '}' after the 2 items"));
  EXPECT_THAT(Read("s32[2,1] {1, 2}"),
              HasSubstr("expected '{' for dimension 1"));
  EXPECT_THAT(Read("s32[2,<=2] {{1}, {2, 3}}"), HasSubstr("after the 1 item"));
  EXPECT_THAT(Read("s32[<=2](3) {1, 2, 3}"),
              HasSubstr("cannot have the size 3"));
}

TEST(ParseLiteralTest, StrayTextIsAnError) {
  EXPECT_THAT(Read("f32[] 2,5"),
              HasSubstr("expected nothing after the literal"));
  EXPECT_THAT(Read("f32[2] {1-2}"), HasSubstr("\"1-2\""));
  EXPECT_THAT(Read("f32[1] {1f}"), HasSubstr("\"1f\""));
}

TEST(ParseLiteralTest, EveryCutIsAnError) {
  const std::string text = "(s32[<=2,1](1,1) {{12}}, c64[] (1, 2), token)";
  for (size_t size = 0; size < text.size(); ++size) {
    EXPECT_FALSE(ParseLiteral(text.substr(0, size)).ok()) << size;
  }
}

TEST(ParseLiteralTest, HostileSizesAreRefusedBeforeAllocating) {
  EXPECT_THAT(Read("f32[1000000000000] {1}"), HasSubstr("but the text ends"));
  EXPECT_THAT(Read("f64[<=1000000000](1) {1}"), HasSubstr("would expand"));
  EXPECT_FALSE(ParseLiteral("f32[?] {1}").ok());
  EXPECT_THAT(Read(std::string(100000, '(')), HasSubstr("64"));
}

TEST(ParseLiteralTest, ValuesThatWereLeftOutAreNeverInvented) {
  for (const char* shape :
       {"f32[2]", "f32[90,90]", "f32[1,1]", "(f32[], s32[])"}) {
    EXPECT_THAT(Constant(shape, "{...}"),
                HasSubstr("--xla_dump_large_constants"));
  }
  EXPECT_THAT(Read("f32[2] unknown"), HasSubstr("has no values"));
}

TEST(ParseLiteralTest, OpaqueShapeHasNoValues) {
  EXPECT_THAT(Read("opaque[] 1"), HasSubstr("opaque[] has no values"));
  EXPECT_THAT(Constant("(opaque[])", "(1)"), HasSubstr("has no values"));
}

TEST(ConstantTest, KeepsValuesThatXlaChanges) {
  EXPECT_EQ(Constant("f32[]", "-0"), "f32[] -0");
  EXPECT_EQ(Constant("c64[]", "(nan, 3)"), "c64[] (nan, 3)");
  EXPECT_EQ(Constant("c64[]", "(1, nan(0x1))"), "c64[] (1, nan(0x1))");
  EXPECT_EQ(Constant("f64[]", "10000000000000000000"), "f64[] 1e+19");
  EXPECT_EQ(Constant("f32[<=2]", "{1, 2}"), "f32[<=2](2) {1, 2}");
  EXPECT_EQ(Constant("token[]", "token"), "token");
}

TEST(ConstantTest, RefusesValuesThatXlaWrapsOrAbortsOn) {
  for (const auto& [shape, value] :
       std::vector<std::pair<const char*, const char*>>{
           {"s32[]", "true"},
           {"s64[]", "18446744073709551615"},
           {"u64[]", "-1"},
           {"f8e4m3fn[]", "inf"},
           {"f4e2m1fn[]", "100"},
           {"f16[]", "65520"},
           {"token[]", "1"}}) {
    EXPECT_THAT(ParseLiteral(ParseShape(shape).value(), value),
                FailsWith(HasSubstr(value)));
  }
  EXPECT_THAT(Constant("(f32[], f32[])", "()"),
              HasSubstr("expected the 2 members"));
}

TEST(ConstantTest, AnyIntegerIsAPred) {
  EXPECT_EQ(Constant("pred[4]", "{true, 0, 2, -1}"), "pred[4] {1, 0, 1, 1}");
}

TEST(ParseLiteralTest, CurrentSizesMustFitTheShape) {
  EXPECT_THAT(Read("s8[<=2](3) {1, 2, 3}"),
              HasSubstr("cannot have the size 3"));
  EXPECT_THAT(Read("s8[<=2,2](1,1) {{1}}"), HasSubstr("dimension 1 of"));
}

TEST(ParseLiteralTest, NanWithAnImpossiblePayloadIsToldTheRange) {
  EXPECT_THAT(Read("f16[] nan(0x400)"), HasSubstr("nan(0x1) to nan(0x3ff)"));
}

}  // namespace
}  // namespace xla
