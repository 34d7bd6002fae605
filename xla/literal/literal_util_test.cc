#include "xla/literal_util.h"

#include <algorithm>
#include <set>

#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_pool.h"

namespace xla {
namespace {

using test::FailsWith;
using test::S;
using testing::Each;
using testing::HasSubstr;

std::string Body(const Literal& literal) {
  return literal.ToStringWithoutShapeOneline();
}

TEST(LiteralUtilTest, ExtremesAreInfiniteWhereTheTypeAllows) {
  const auto range = [](PrimitiveType type) {
    return Body(LiteralUtil::MinValue(type)) + " " +
           Body(LiteralUtil::MaxValue(type));
  };
  EXPECT_EQ(range(PRED), "false true");
  EXPECT_EQ(range(S4), "-8 7");
  EXPECT_EQ(range(U64), "0 18446744073709551615");
  EXPECT_EQ(range(F16), "-inf inf");
  EXPECT_EQ(range(F8E4M3FN), "-448 448");
  EXPECT_EQ(range(F8E8M0FNU), "5.9e-39 1.7e+38");
}

TEST(LiteralUtilTest, NanValueNeedsATypeWithNan) {
  EXPECT_EQ(Body(LiteralUtil::NanValue(C64).value()), "(nan, nan)");
  EXPECT_THAT(LiteralUtil::NanValue(F4E2M1FN),
              FailsWith(HasSubstr("has no NaN")));
  EXPECT_THAT(LiteralUtil::NanValue(S32), FailsWith(HasSubstr("has no NaN")));
}

TEST(LiteralUtilTest, MakesArraysFromRules) {
  EXPECT_EQ(Body(LiteralUtil::MakeIdentityR2<float>(2)),
            "{ { 1, 0 }, { 0, 1 } }");
  EXPECT_EQ(Body(LiteralUtil::CreateR2F32Linspace(1, 2, 2, 3)),
            "{ { 1, 1.2, 1.4 }, { 1.6, 1.8, 2 } }");
  EXPECT_EQ(Body(LiteralUtil::CreateFingerprintMatixR2<int32_t>(3, 2, 10)),
            "{ { 0, 10 }, { 10, 20 }, { 20, 30 } }");
  EXPECT_EQ(Body(LiteralUtil::CreateR3Projected<int32_t>({{1}, {2}}, 2)),
            "{ { {1}, {2} }, { {1}, {2} } }");
}

TEST(LiteralUtilTest, MakesVectorsFromBitmapsAndStrings) {
  tsl::core::Bitmap bits(3);
  bits.set(0);
  EXPECT_EQ(bits.FirstUnset(0), 1);
  EXPECT_EQ(Body(LiteralUtil::CreateR1(bits)), "{1, 0, 0}");
  EXPECT_EQ(LiteralUtil::CreateR1U8("abc").GetR1U8AsString(), "abc");
}

TEST(LiteralUtilDeathTest, RaggedListsAreRefused) {
  EXPECT_DEATH(LiteralUtil::CreateR2<float>({{1}, {2, 3}}), "differ in length");
}

TEST(LiteralUtilTest, ConvertersLeaveOtherTypesAlone) {
  const Literal tuple =
      LiteralUtil::MakeTupleOwned(LiteralUtil::One(F32), LiteralUtil::One(F64));
  EXPECT_EQ(LiteralUtil::ConvertF32ToBF16(tuple).shape(), S("(bf16[], f64[])"));
}

TEST(LiteralUtilTest, ReshapeSliceFillsInTheGivenOrder) {
  const Literal matrix = LiteralUtil::CreateR2<int32_t>({{1, 2, 3}, {4, 5, 6}});
  EXPECT_EQ(Body(LiteralUtil::ReshapeSlice({3, 2}, {0, 1}, matrix)),
            "{ { 1, 4 }, { 2, 5 }, { 3, 6 } }");
}

TEST(LiteralUtilTest, MaxElementLooksPastNan) {
  EXPECT_EQ(Body(LiteralUtil::MaxElement(
                LiteralUtil::CreateR1<float>({NAN, -3, NAN, -4}))),
            "-3");
  EXPECT_EQ(
      Body(LiteralUtil::MaxElement(LiteralUtil::CreateR1<int8_t>({-3, 2}))),
      "2");
}

TEST(LiteralUtilTest, ScalarsMoveInAndOutOfArrays) {
  Literal vector = LiteralUtil::CreateR1<int32_t>({1, 2});
  LiteralUtil::SetScalarLiteral(vector, {0},
                                LiteralUtil::GetScalarLiteral(vector, {1}));
  EXPECT_EQ(LiteralUtil::GetFirstScalarLiteral(vector).ToString(), "s32[] 2");
}

TEST(LiteralUtilTest, RandomLiteralsRepeatAndCheckTheirType) {
  const auto make = [](const char* shape) {
    return LiteralUtil::CreateRandomLiteral<F32>(S(shape), 100, 1);
  };
  const Literal values = make("f32[50]").value();
  EXPECT_EQ(values, make("f32[50]").value());
  EXPECT_FALSE(values.IsAllFirst());
  EXPECT_THAT(values.data<float>(), Each(testing::FloatNear(100, 6)));
  EXPECT_THAT(make("s32[50]"), FailsWith(HasSubstr("s32[50]")));
}

TEST(LiteralUtilTest, FakeValuesAreXlasByDefault) {
  EXPECT_EQ(Body(MakeFakeLiteral(S("f32[3]")).value()),
            "{-0.0999976546, -0.0605386607, 0.126681611}");
  EXPECT_THAT(MakeFakeLiteral(S("f64[2]"))->data<double>(),
              testing::ElementsAre(testing::DoubleEq(-0.060538664580468179),
                                   testing::DoubleEq(0.037595040167175686)));
  EXPECT_EQ(Body(MakeFakeLiteral(S("s32[2]")).value()),
            "{-1865008400, 470211269}");
  EXPECT_EQ(Body(MakeFakeLiteral(S("s4[3]")).value()), "{-8, -6, 4}");
  EXPECT_EQ(Body(MakeFakeLiteral(S("pred[4]")).value()), "{0, 0, 1, 0}");
  EXPECT_EQ(Body(MakeFakeLiteral(S("c64[2]")).value()),
            "{(-0.0999976546, 0.126681611), (-0.0605386607, 0.0375950448)}");
  EXPECT_TRUE(MakeFakeLiteral(S("f32[9]"), /*pseudo_random=*/false)->IsAll(0));
}

TEST(LiteralUtilTest, FakeIntegersKeepTheirLimitAndOrder) {
  std::minstd_rand0 engine;
  const auto make = [&](std::pair<int64_t, int64_t> limit) {
    return MakeFakeLiteral(S("s8[200]"), &engine, limit, /*is_sorted=*/true,
                           false, false, std::nullopt);
  };
  const Literal literal = make({-5, -2}).value();
  const absl::Span<const int8_t> values = literal.data<int8_t>();
  EXPECT_TRUE(std::is_sorted(values.begin(), values.end()));
  EXPECT_EQ(values.front(), -5);
  EXPECT_EQ(values.back(), -2);
  EXPECT_THAT(make({200, 300}), FailsWith(HasSubstr("no s8 lies from 200")));
}

TEST(LiteralUtilTest, FakeValuesCanAllDiffer) {
  std::minstd_rand0 engine;
  for (const char* shape :
       {"s8[256]", "f8e4m3fn[253]", "bf16[5000]", "f32[20000]"}) {
    const Literal wide =
        MakeFakeLiteral(S(shape), &engine, std::nullopt, false,
                        /*no_duplicates=*/true, false, std::nullopt)
            ->Convert(F64)
            .value();
    const absl::Span<const double> values = wide.data<double>();
    EXPECT_EQ(std::set<double>(values.begin(), values.end()).size(),
              values.size())
        << shape;
  }
}

TEST(LiteralUtilTest, FakeFloatsCanHaveFewBits) {
  std::minstd_rand0 engine;
  const Literal literal = MakeFakeLiteral(S("f32[50]"), &engine, std::nullopt,
                                          false, false, false, 1)
                              .value();
  EXPECT_THAT(literal.data<float>(), Each(testing::AnyOf(-1, -0.5, 0, 0.5, 1)));
}

TEST(LiteralUtilTest, SixBitFloatsHaveTheirRangeAndSaturate) {
  EXPECT_EQ(Body(LiteralUtil::MaxFiniteValue(F6E3M2FN)), "28");
  const Literal values = LiteralUtil::CreateR1<float>({0.07, -2.1, 100});
  EXPECT_EQ(Body(values.Convert(F6E2M3FN).value()), "{0.125, -2, 7.5}");
  EXPECT_EQ(Body(values.Convert(F6E3M2FN).value()), "{0.062, -2, 28}");
  EXPECT_EQ(Body(LiteralUtil::MaxFiniteValue(F16)), "65504");
}

TEST(LiteralUtilTest, LinearCallsFollowMemoryOrder) {
  Literal matrix(S("s32[2,3000]{0,1}"));
  TF_ASSERT_OK(
      matrix.PopulateLinearParallel<int32_t>([](int64_t i, int) { return i; }));
  EXPECT_EQ(matrix.Get<int32_t>({1, 2000}), 4001);
  EXPECT_EQ(matrix.GetLinear<int32_t>(5999), 5999);
  EXPECT_DEATH(matrix.GetLinear<int32_t>(6000), "no element 6000");
  EXPECT_THAT(matrix.PopulateLinear<float>([](int64_t) { return 0; }),
              FailsWith(HasSubstr("f32")));
  int visited = 0;
  EXPECT_FALSE(matrix.EachCellUntilFailure<int32_t>(
      [&](absl::Span<const int64_t>, int32_t value) {
        return ++visited, value < 4;
      }));
  EXPECT_EQ(visited, 3);
}

TEST(LiteralUtilTest, SparseOperandIsSpreadOverItsBlocks) {
  SparsityConfig::TensorSparsityConfig config;
  config.set_block_size(3);
  config.set_num_non_zero(1);
  config.set_stride(1);
  const Literal values = LiteralUtil::CreateR1<int8_t>({7, 9});
  EXPECT_EQ(Body(MaterializeSparseOperand(
                     values, LiteralUtil::CreateR1<int32_t>({2, 0}), config)
                     .value()),
            "{0, 0, 7, 9, 0, 0}");
  EXPECT_THAT(MaterializeSparseOperand(values, values, config),
              FailsWith(HasSubstr("index 7")));
}

TEST(LiteralUtilTest, FakeValuesMeetAlignmentMaskAndInterval) {
  std::minstd_rand0 engine;
  const Literal indices = MakeFakeLiteral(S("s32[200]"), &engine, {{-7, 13}},
                                          false, false, false, {}, 3)
                              .value();
  EXPECT_THAT(
      std::set(indices.data<int32_t>().begin(), indices.data<int32_t>().end()),
      testing::ElementsAre(-6, -3, 0, 3, 6, 9, 12));
  const Literal masked = MakeFakeLiteral(S("u8[99]"), &engine, {}, false, false,
                                         false, {}, {}, 0xfa)
                             .value();
  EXPECT_THAT(masked.data<uint8_t>(), Each(testing::AnyOf(0, 1, 4, 5)));
  const Literal floats =
      MakeFakeLiteral(S("f32[99]"), &engine, {}, false, false, false, {}, {},
                      {}, nullptr,
                      ConstraintInterval(5, ConstraintInterval::kMax, false))
          .value();
  EXPECT_THAT(floats.data<float>(), Each(testing::FloatNear(5.15, 0.151)));
}

TEST(LiteralPoolTest, SharesOnlyTheSameLayoutAndBits) {
  LiteralPool pool;
  const Literal rows = LiteralUtil::CreateR2<float>({{0, 1}, {1, 0}});
  const auto kept = pool.GetCanonicalLiteral(rows);
  EXPECT_EQ(pool.GetCanonicalLiteral(std::make_shared<Literal>(rows.Clone())),
            kept);
  EXPECT_NE(pool.GetCanonicalLiteral(rows.Relayout(Layout({0, 1}))), kept);
  EXPECT_NE(pool.GetCanonicalLiteral(
                LiteralUtil::CreateR2<float>({{-0.0, 1}, {1, 0}})),
            kept);
  EXPECT_EQ(pool.GarbageCollect(rows.shape()), 1);
  EXPECT_EQ(pool.GarbageCollect(), 1);
}

}  // namespace
}  // namespace xla
