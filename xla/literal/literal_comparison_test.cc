#include "xla/literal_comparison.h"

#include <cmath>

#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using test::FailsWith;
using test::S;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

absl::Status Near(const Literal& expected, const Literal& actual,
                  const ErrorSpec& spec) {
  return literal_comparison::Near(expected, actual, spec, std::nullopt,
                                  nullptr);
}

bool IsNear(PrimitiveType type, double expected, double actual,
            const ErrorSpec& spec) {
  return Near(LiteralUtil::CreateR0(type, expected),
              LiteralUtil::CreateR0(type, actual), spec)
      .ok();
}

TEST(LiteralComparisonTest, ADistanceThatOverflowsTheTypeIsJudgedExactly) {
  EXPECT_FALSE(IsNear(F8E4M3FN, 448, -448, ErrorSpec(0)));
  EXPECT_FALSE(IsNear(F4E2M1FN, 6, -6, ErrorSpec(7)));
  EXPECT_TRUE(IsNear(F16, 60000, -60000, ErrorSpec(120000)));
  EXPECT_TRUE(IsNear(F64, 1e308, -1e308, ErrorSpec(0, 2)));
  EXPECT_FALSE(IsNear(F64, 1e308, -1e308, ErrorSpec(0, 1.9)));
}

TEST(LiteralComparisonTest, LowPrecisionStepsExcuseOnlyValuesThatTheTypeHas) {
  ErrorSpec spec(0);
  spec.low_precision_fp_error_spec = {F8E4M3FN, 1};
  EXPECT_TRUE(IsNear(F32, 1, 1.13, spec));
  EXPECT_TRUE(IsNear(F32, 0.002, -0.0001, spec));
  EXPECT_FALSE(IsNear(F32, 1, 1.25, spec));
  EXPECT_FALSE(IsNear(F32, 1, NAN, spec));
  EXPECT_FALSE(IsNear(F32, 1, INFINITY, spec));
  EXPECT_FALSE(IsNear(F32, 1000, 2000, spec));
}

TEST(LiteralComparisonTest, NansCanBeToldApart) {
  ErrorSpec spec(0);
  EXPECT_TRUE(IsNear(F32, NAN, -NAN, spec));
  spec.all_nans_are_equivalent = false;
  EXPECT_FALSE(IsNear(F32, NAN, -NAN, spec));
  EXPECT_TRUE(IsNear(F32, NAN, NAN, spec));
}

TEST(LiteralComparisonTest, AnActualInfinityMayStandForTheLargestValue) {
  ErrorSpec spec(0, 0.1);
  EXPECT_FALSE(IsNear(F16, 64000, INFINITY, spec));
  spec.fewer_infs_ok = true;
  EXPECT_TRUE(IsNear(F16, 64000, INFINITY, spec));
  EXPECT_FALSE(IsNear(F16, 100, INFINITY, spec));
  EXPECT_FALSE(IsNear(F16, INFINITY, 65504, spec));
}

TEST(LiteralComparisonTest,
     EqualCountsTheDifferencesAndShowsTheFirstInIndexOrder) {
  const Literal expected =
      LiteralUtil::CreateR2WithLayout<float>({{1, 0}, {3, 4}}, Layout({0, 1}));
  const Literal actual = LiteralUtil::CreateR2<float>({{1, -0.f}, {5, 4}});
  EXPECT_THAT(
      literal_comparison::Equal(expected, actual),
      FailsWith(HasSubstr(
          "2 of 4 elements (50%) of f32[2,2] differ. The first is at index "
          "{0,1}: "
          "expected 0 (bits 0x00000000), actual -0 (bits 0x80000000)")));
}

TEST(LiteralComparisonTest, ShapeErrorsNameTheMemberAndTheCause) {
  EXPECT_THAT(literal_comparison::EqualShapes(S("(s8[], f32[2,3])"),
                                              S("(s8[], f32[2,4])")),
              FailsWith("In tuple member {1}: expected shape f32[2,3], actual "
                        "shape f32[2,4]: dimension 1 differs"));
}

TEST(LiteralComparisonTest, NearReportsEveryFailingMember) {
  const Literal ones = LiteralUtil::MakeTupleOwned(
      LiteralUtil::One(F32), LiteralUtil::Zero(F32), LiteralUtil::One(S32));
  EXPECT_THAT(
      Near(ones, Literal::CreateFromShape(ones.shape()), ErrorSpec(0.5)),
      FailsWith(AllOf(HasSubstr("member {0}"), Not(HasSubstr("member {1}")),
                      HasSubstr("member {2}"))));
}

TEST(LiteralComparisonTest, TheCallbackGetsAMaskAndXlasBuckets) {
  int calls = 0;
  const absl::Status status = literal_comparison::Near(
      LiteralUtil::CreateR1<float>({1, 2, 3, 0}),
      LiteralUtil::CreateR1<float>({1, 2.01, 5, NAN}), ErrorSpec(1e-3), true,
      [&](const LiteralSlice&, const LiteralSlice&, const LiteralSlice& mask,
          const ShapeIndex&, const literal_comparison::ErrorBuckets& buckets) {
        ++calls;
        EXPECT_THAT(mask.data<bool>(), ElementsAre(false, true, true, true));
        EXPECT_THAT(buckets.abs_error_buckets, ElementsAre(3, 3, 2, 2, 2));
        EXPECT_THAT(buckets.rel_error_buckets, ElementsAre(3, 3, 2, 2, 1));
      });
  EXPECT_EQ(calls, 1);
  EXPECT_THAT(
      status,
      FailsWith(AllOf(
          HasSubstr("1 because of a NaN"), HasSubstr("Counts of values"),
          HasSubstr("actual nan, abs error inf, rel error inf\n  at index {2}: "
                    "expected 3, actual 5, abs error 2, rel error 0.667"))));
}

TEST(LiteralComparisonTest, OneOutlierIsFoundInLargeArraysOfDifferentLayouts) {
  const Literal expected = MakeFakeLiteral(S("c64[400,501]")).value();
  Literal actual = expected.Relayout(Layout({0, 1}));
  for (complex64& value : actual.data<complex64>()) value *= 1.00001f;
  TF_EXPECT_OK(Near(expected, actual, ErrorSpec(1e-4)));
  actual.Set<complex64>({399, 7},
                        {expected.Get<complex64>({399, 7}).real(), 1});
  EXPECT_THAT(
      Near(expected, actual, ErrorSpec(1e-4)),
      FailsWith(AllOf(HasSubstr("1 of 200400"), HasSubstr("at index {399,7}"),
                      HasSubstr("too large to show"))));
}

TEST(LiteralComparisonTest, UnknownValuesAreAnError) {
  EXPECT_THAT(literal_comparison::Equal(
                  LiteralUtil::One(F32),
                  Literal::CreateFromShapeWithUnknownLeafArrays(S("f32[]"))),
              FailsWith(HasSubstr("actual values are unknown")));
}

TEST(LiteralComparisonTest, EachSuggestedSpecPasses) {
  const Literal expected = LiteralUtil::CreateR1<double>({1000, 1, 0.001, 0});
  const Literal actual =
      LiteralUtil::CreateR1<double>({1002.5, 1.25, 0.0035, 0});
  EXPECT_THAT(Near(expected, actual, ErrorSpec(0)),
              FailsWith(HasSubstr(
                  "pass with ErrorSpec{0, 3} or ErrorSpec{0.003, 0.3} or "
                  "ErrorSpec{0.3, 0.003} or ErrorSpec{3, 0}\n")));
  for (const ErrorSpec& spec : {ErrorSpec(0, 3), ErrorSpec(0.003, 0.3),
                                ErrorSpec(0.3, 0.003), ErrorSpec(3)}) {
    TF_EXPECT_OK(Near(expected, actual, spec));
  }
  EXPECT_THAT(Near(LiteralUtil::CreateR1<float>({1, 1}),
                   LiteralUtil::CreateR1<float>({2, NAN}), ErrorSpec(0)),
              FailsWith(Not(HasSubstr("would pass"))));
}

TEST(LiteralComparisonTest, IntegersMayDifferByOneButNotByWrapping) {
  ErrorSpec spec(0);
  spec.allow_integer_rounding_difference = true;
  EXPECT_TRUE(IsNear(S4, -1, 0, spec));
  EXPECT_FALSE(IsNear(S4, -8, 7, spec));
  EXPECT_FALSE(IsNear(U8, 0, 255, spec));
  EXPECT_FALSE(IsNear(PRED, 0, 1, spec));
  EXPECT_THAT(Near(LiteralUtil::CreateR1<int64_t>({1, 5}),
                   LiteralUtil::CreateR1<int64_t>({2, 7}), spec),
              FailsWith(AllOf(HasSubstr("1 of 2"), HasSubstr("index {1}"))));
}

}  // namespace
}  // namespace xla
