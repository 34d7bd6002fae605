#include "xla/ops/ops.h"

#include <cstdint>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/hlo/parser/literal_parser.h"
#include "xla/window_util.h"

namespace xla::ops {
namespace {

using ::testing::HasSubstr;

Literal L(absl::string_view text) { return ParseLiteral(text).value(); }
Shape S(absl::string_view text) { return ParseShape(text).value(); }

std::string Text(const absl::StatusOr<Literal>& result) {
  return result.ok() ? result->ToStringOneline()
                     : std::string(result.status().message());
}

TEST(OpsTest, NumbersTakeTheTypeOfTheArray) {
  EXPECT_EQ(Text(Mul(L("bf16[2] {1, 3}"), 0.5)), "bf16[2] {0.5, 1.5}");
  EXPECT_EQ(Text(Sub(10, L("u8[2] {1, 11}"))), "u8[2] {9, 255}");
  EXPECT_EQ(Text(Clamp(0, L("s4[3] {-8, 2, 7}"), 3)), "s4[3] {0, 2, 3}");
  EXPECT_EQ(Text(Select(L("pred[2] {1, 0}"), 1.5F, 2)), "f32[2] {1.5, 2}");
}

TEST(OpsTest, NumbersThatDoNotFitAreRefused) {
  EXPECT_EQ(Text(Add(L("s8[] 1"), 300)), "Add: s8 cannot hold the number 300");
  EXPECT_EQ(Text(Mul(L("s32[] 4"), 0.5)),
            "Mul: s32 cannot hold the number 0.5");
  EXPECT_THAT(Text(Add(L("f16[] 1"), 1e6)), HasSubstr("f16 cannot hold"));
}

TEST(OpsTest, TheFirstErrorPassesThroughNestedCalls) {
  EXPECT_EQ(
      Text(ReduceSum(Neg(Add(L("s8[2] {1, 2}"), L("s8[3] {1, 2, 3}"))), {0})),
      "Add: s8[2] and s8[3] differ in more than dimensions of size 1");
}

TEST(OpsTest, ErrorsNameTheOperationAndTheCause) {
  const Literal x = L("f32[2,3] {{1, 2, 3}, {4, 5, 6}}");
  const std::pair<std::string, const char*> cases[] = {
      {Text(Add(x, L("f64[] 1"))),
       "Add: the operands must have one type, not f32 and f64"},
      {Text(Not(x)), "Not: it is not defined on f32"},
      {Text(Select(x, x, x)), "Select: the condition must be pred"},
      {Text(Neg(L("(s8[] 1)"))), "an operand must be an array, not (s8[])"},
      {Text(Transpose(x, {0, 0})),
       "Transpose: permutation {0,0}: dimension 0 is named twice"},
      {Text(Slice(x, {0, 2}, {2, 4})),
       "Slice: [2:4:1] is not a rising range within dimension 1"},
      {Text(Reshape(x, {4})),
       "Reshape: f32[2,3] has another number of elements"},
      {Text(Broadcast(x, {INT64_MAX})), "too large for 64-bit sizes"},
      {Text(ReduceSum(x, {2})),
       "ReduceSum: dimensions {2}: an array of rank 2 has no dimension 2"},
      {Text(Reduce(x, 0, Lt, {0})),
       "Reduce: the computation must return (f32), not (pred)"},
      {Text(ReduceWindow(x, 0, Add, window_util::MakeWindow({0, 1}))),
       "must be at least 1"},
      {Text(Pad(x, 0, *ParsePaddingConfig("-2_-1x0_0"))),
       "Pad: dimension 0 of f32[2,3] cannot"},
      {Text(Dot(x, x)),
       "Dot: the contracting dimensions {1} and {0} of f32[2,3] and f32[2,3]"},
      {Text(Take(x, x, 0)), "the indices must be integers"},
      {Text(TopK(x, 4)), "TopK: the last dimension of f32[2,3]"},
      {Text(Sort({}, Lt)), "Sort: there is no operand"},
      {Text(DynamicSlice(x, {0}, {1, 1})),
       "DynamicSlice: the start must have an entry for each"},
      {Text(ConvertElementType(x, TUPLE)), "f32 cannot become tuple"},
      {Text(BitcastConvertType(x, F64)),
       "BitcastConvertType: the elements of f32[2,3]"},
  };
  for (const auto& [message, expected] : cases) {
    EXPECT_THAT(message, HasSubstr(expected));
  }
}

TEST(OpsTest, LackOfMemoryIsAStatus) {
  EXPECT_THAT(Neg(view::Broadcast(1.0, {int64_t{1} << 56})),
              test::StatusIs(absl::StatusCode::kResourceExhausted,
                             testing::StartsWith("Neg: ")));
}

TEST(OpsTest, ShapesGiveTheShapeOfTheResultAndNoValues) {
  const Literal product =
      Dot(S("s8[4000000,3]"), Neg(S("s8[3,4000000]")), S32).value();
  EXPECT_EQ(product.shape(), S("s32[4000000,4000000]"));
  EXPECT_FALSE(product.IsKnown());
  EXPECT_EQ(TopK(product, 2)->shape(), S("(s32[4000000,2], s32[4000000,2])"));
  EXPECT_EQ(ReduceMax(product, {0})->shape(), S("s32[4000000]"));
  EXPECT_THAT(Text(Dot(product, S("s32[3]"))), HasSubstr("differ in size"));
}

TEST(OpsTest, SplatOfAnySizeIsOneElement) {
  const Operand splat =
      view::Broadcast(7, {int64_t{1} << 30, int64_t{1} << 30});
  EXPECT_EQ(Text(Slice(view::Transpose(splat, {1, 0}), {5, 5}, {6, 7})),
            "s32[1,2] { { 7, 7 } }");
}

TEST(OpsTest, ResultTakesOnlyMemoryThatIsGivenUp) {
  Literal x = Iota(S("f32[100]"), 0).value();
  const Operand shared = x.Clone();
  EXPECT_NE(Neg(x)->untyped_data(), x.untyped_data());
  TF_ASSERT_OK(DynamicUpdateSlice(shared, L("f32[1] {9}"), {0}).status());
  EXPECT_EQ(*shared.ToLiteral(), x);
  const void* memory = x.untyped_data();
  x = Add(std::move(x), 1).value();
  x = DynamicUpdateSlice(std::move(x), L("f32[1] {9}"), {0}).value();
  x = Reshape(std::move(x), {10, 10}).value();
  EXPECT_EQ(x.untyped_data(), memory);
  EXPECT_EQ(x.Get<float>({9, 9}), 100);
}

TEST(OpsTest, DynamicArrayCountsUpToItsSize) {
  Literal x = L("s32[3] {1, 2, 4}").ToBoundedDynamic(S("s32[<=3]"));
  x.SetDynamicSize(0, 2);
  EXPECT_EQ(Text(ReduceSum(x, {0})), "s32[] 3");
  EXPECT_EQ(Text(Neg(std::move(x))), "s32[2] {-1, -2}");
}

TEST(OpsTest, EveryNonzeroPredIsTrue) {
  const BorrowingLiteral x("\2\0\4", S("pred[3]"));
  EXPECT_EQ(Text(And(x, true)), "pred[3] {1, 0, 1}");
  EXPECT_EQ(Text(Eq(x, true)), "pred[3] {1, 0, 1}");
}

TEST(OpsTest, ArithmeticGivesOneNan) {
  EXPECT_EQ(Text(Div(L("f32[2] {0, -nan}"), 0)), "f32[2] {nan, nan}");
  EXPECT_EQ(Text(Neg(L("f32[] nan"))), "f32[] -nan");
}

TEST(OpsTest, TotalOrderPlacesZerosAndNans) {
  for (const char* type : {"f8e5m2", "f16", "f32", "f64"}) {
    const auto list = [&](const char* values) {
      return absl::StrCat(type, "[7] {", values, "}");
    };
    EXPECT_EQ(
        Text(Sort({L(list("nan, 0, -inf, -nan, 1, -0, -1"))}, LtTotalOrder)),
        list("-nan, -inf, -1, -0, 0, 1, nan"));
  }
}

TEST(OpsTest, SaturatingConversionRoundsAndClamps) {
  EXPECT_EQ(
      Text(ConvertSaturating(L("f32[6] {2.5, 3.5, -0.6, 300, -inf, nan}"), S8)),
      "s8[6] {2, 4, -1, 127, -128, 0}");
  EXPECT_EQ(
      Text(ConvertSaturating(L("f32[4] {1000, -inf, nan, 0.3}"), F8E4M3FN)),
      "f8e4m3fn[4] {448, -448, nan, 0.312}");
  EXPECT_EQ(Text(ConvertSaturating(L("s32[3] {-5, 9, 99}"), U4)),
            "u4[3] {0, 9, 15}");
  EXPECT_EQ(Text(ConvertSaturating(L("u64[] 18446744073709551615"), S64)),
            "s64[] 9223372036854775807");
  EXPECT_EQ(Text(ConvertSaturating(L("s32[] 100000"), F16)), "f16[] 65504");
  EXPECT_EQ(Text(ConvertSaturating(L("f6e2m3fn[] 7.5"), S8)), "s8[] 8");
}

TEST(OpsTest, ReducePrecisionRoundsOverflowsAndFlushes) {
  EXPECT_EQ(Text(ReducePrecision(L("f32[5] {1.125, 1.375, 70000, -1e-5, nan}"),
                                 5, 2)),
            "f32[5] {1, 1.5, inf, -0, nan}");
  const Literal subnormal = L("f16[] 6e-8");
  EXPECT_EQ(*ReducePrecision(subnormal, 5, 10), subnormal);
}

TEST(OpsTest, BitcastSplitsAndJoinsElements) {
  EXPECT_EQ(Text(BitcastConvertType(L("u16[] 258"), U8)), "u8[2] {2, 1}");
  EXPECT_EQ(Text(BitcastConvertType(L("u4[2] {1, 2}"), U8)), "u8[] 33");
  EXPECT_EQ(Text(BitcastConvertType(L("f32[] -0"), U32)), "u32[] 2147483648");
}

TEST(OpsTest, SumOfNarrowFloatsIsRoundedOnce) {
  EXPECT_EQ(Text(ReduceSum(view::Broadcast(L("bf16[] 1"), {4096}), {0})),
            "bf16[] 4096");
  EXPECT_EQ(Text(Reduce(L("s8[2] {100, 100}"), L("s32[] 0"), Add, {0})),
            "s32[] 200");
}

TEST(OpsTest, ExtremesOfNothingAreTheEndsOfTheType) {
  EXPECT_EQ(Text(ReduceMax(L("f32[0] {}"), {0})), "f32[] -inf");
  EXPECT_EQ(Text(ReduceMin(L("s4[0] {}"), {0})), "s4[] 7");
}

TEST(OpsTest, ComputationMayHaveSeveralResults) {
  const Computation arg_max([](const Operands& x) {
    const Operand stays = Ge(x[0], x[2]);
    Literal best[] = {*Select(stays, x[0], x[2]), *Select(stays, x[1], x[3])};
    return Literal::MoveIntoTuple(absl::MakeSpan(best));
  });
  EXPECT_EQ(Text(Reduce({L("f32[4] {1, 7, 7, 2}"), view::Iota(S("s32[4]"), 0)},
                        {-1, -1}, arg_max, {0})),
            "( f32[] 7, s32[] 1 )");
}

TEST(OpsTest, MapAndTake) {
  const Literal x = L("s8[2,3] {{1, 2, 3}, {4, 5, 6}}");
  const Computation is_odd(
      [](const Operands& v) { return Eq(Rem(v[0], 2), 1); });
  EXPECT_EQ(Text(Map({x}, is_odd)), "pred[2,3] { { 1, 0, 1 }, { 0, 1, 0 } }");
  EXPECT_EQ(Text(Take(x, L("u64[2] {18446744073709551615, 0}"), 1)),
            "s8[2,2] { { 3, 1 }, { 6, 4 } }");
}

// The number was recorded on x86-64. `./run aarch64` must give it too.
TEST(OpsTest, BitsAreTheSameOnEveryMachine) {
  uint64_t digest = 0;
  const auto add = [&](const absl::StatusOr<Literal>& result) {
    const auto* bytes =
        static_cast<const uint8_t*>(result.value().untyped_data());
    for (int64_t i = 0; i < result->size_bytes(); ++i)
      digest = digest * 31 + bytes[i];
  };
  for (const PrimitiveType type : {BF16, F32, F64, C128}) {
    Operand x = Div(Sub(Iota(S("f64[600]"), 0), 250), 37);
    if (type == C128) x = Complex(x, view::Rev(x, {0}));
    x = ConvertElementType(x, type);
    for (const Unary function :
         {Sqrt, Rsqrt, Cbrt, Exp, Expm1, Log, Log1p, Logistic, Sin, Tan, Acos,
          Sinh, Tanh, Asinh, Atanh}) {
      add(function(x));
    }
    for (const Binary function : {Mul, Div, Pow, Atan2})
      add(function(x, Cos(x)));
    add(ReduceSum(Exp(x), {0}));
    add(Dot(x, Sin(x)));
  }
  EXPECT_EQ(digest, 14824651182229368951U);
}

}  // namespace
}  // namespace xla::ops
