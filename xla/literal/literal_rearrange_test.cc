#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using test::FailsWith;
using test::S;
using testing::ElementsAre;
using testing::HasSubstr;

Literal Matrix() {
  return LiteralUtil::CreateR2<int32_t>({{1, 2, 3}, {4, 5, 6}});
}

TEST(LiteralRearrangeTest, BadArgumentsGiveAStatus) {
  EXPECT_THAT(
      Matrix().TrySlice({0, 1}, {2, 4}),
      FailsWith(HasSubstr("dimension 1 needs 0 <= start <= limit <= 3")));
  EXPECT_THAT(Matrix().TrySlice({0}, {2}),
              FailsWith(HasSubstr("its rank is 2")));
  EXPECT_THAT(Matrix().TryTranspose({0, 0}),
              FailsWith(HasSubstr("{0,0} does not name each")));
  EXPECT_THAT(Matrix().TryTranspose({0, 7}),
              FailsWith(HasSubstr("{0,7} does not name each")));
  EXPECT_THAT(Matrix().TryRelayout(Layout({0, 0})),
              FailsWith(HasSubstr("Relayout")));
  EXPECT_THAT(Matrix().TryRelayout(S("s32[3,2]")),
              FailsWith(HasSubstr("more than its layout")));
  EXPECT_THAT(Matrix().Reshape({5}), FailsWith(HasSubstr("6 elements")));
  EXPECT_THAT(Matrix().Reshape({-2, -3}), FailsWith(HasSubstr("Reshape")));
  EXPECT_THAT(Matrix().Broadcast(S("s32[2,4]"), {0, 1}),
              FailsWith(HasSubstr("size 3 differs from size 4")));
  EXPECT_THAT(Matrix().Broadcast(S("s32[2,3]"), {0, 0}),
              FailsWith(HasSubstr("named twice")));
  EXPECT_THAT(Matrix().Broadcast(S("f32[2,3]"), {0, 1}),
              FailsWith(HasSubstr("types differ")));
}

TEST(LiteralRearrangeDeathTest, AnAbortNamesTheCallAndTheValues) {
  EXPECT_DEATH(Matrix().Slice({0, 1}, {2, 4}),
               "Slice: .0,1. to .2,4. does not lie within s32.2,3.");
  EXPECT_DEATH(Matrix().Transpose({1}), "Transpose: .1. does not name");
  EXPECT_DEATH(Matrix().Relayout(Layout({0})), "Relayout: ");
  EXPECT_DEATH(Matrix().ToBoundedDynamic(S("s32[2,<=2]")),
               "s32.2,3. does not fit");
}

TEST(LiteralRearrangeTest, DynamicSizesFollowTheirDimensions) {
  Literal matrix = Matrix();
  matrix.SetDynamicSize(1, 2);
  EXPECT_EQ(matrix.Transpose({1, 0}).ToStringOneline(),
            "s32[<=3,2](2,2) { { 1, 4 }, { 2, 5 } }");
  EXPECT_EQ(matrix.Slice({0, 1}, {2, 3}).ToStringOneline(),
            "s32[2,<=2](2,1) { {2}, {5} }");
  EXPECT_EQ(matrix.Relayout(S("s32[2,3]{0,1}")).ToStringOneline(),
            matrix.ToStringOneline());
  EXPECT_EQ(matrix.Replicate<int32_t>(1).GetDynamicSize(2), 2);
  EXPECT_EQ(matrix.Convert(F32).value().GetDynamicSize(1), 2);
  EXPECT_EQ(matrix.Clone().GetDynamicSize(1), 2);
}

TEST(LiteralRearrangeTest, StaticAndBoundedAreInversesThroughTuples) {
  const Literal tuple =
      LiteralUtil::MakeTupleOwned(Matrix(), LiteralUtil::CreateToken());
  const Literal bounded =
      tuple.ToBoundedDynamic(S("(s32[<=4,<=5]{0,1}, token[])"));
  EXPECT_EQ(bounded.GetDynamicSize(1, {0}), 3);
  EXPECT_EQ(bounded.ToStatic().ToString(), tuple.ToString());
}

TEST(LiteralRearrangeTest, RelayoutChangesOneMemberOfATuple) {
  const Literal tuple = LiteralUtil::MakeTupleOwned(Matrix(), Matrix())
                            .Relayout(Layout({0, 1}), {1});
  EXPECT_THAT(tuple.data<int32_t>({0}), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(tuple.data<int32_t>({1}), ElementsAre(1, 4, 2, 5, 3, 6));
}

TEST(LiteralRearrangeTest, CopySliceFromAllowsOverlap) {
  Literal row = LiteralUtil::CreateR1<int32_t>({1, 2, 3, 4, 5});
  TF_ASSERT_OK(row.CopySliceFrom(row, {0}, {1}, {4}));
  EXPECT_THAT(row.data<int32_t>(), ElementsAre(1, 1, 2, 3, 4));
}

TEST(LiteralRearrangeTest, CopySliceFromChecksBothBoxes) {
  Literal target = Matrix();
  EXPECT_THAT(target.CopySliceFrom(Matrix(), {0, 2}, {0, 0}, {1, 2}),
              FailsWith(HasSubstr("size {1,2} at {0,2}")));
  EXPECT_THAT(target.CopySliceFrom(Matrix(), {0, 0}, {2, 0}, {1, 2}),
              FailsWith(HasSubstr("at {2,0}")));
  EXPECT_EQ(target, Matrix());
}

TEST(LiteralRearrangeTest, BitcastOfATupleIsAnError) {
  EXPECT_THAT(LiteralUtil::MakeTupleOwned(Matrix()).BitcastConvert(S("u8[24]")),
              FailsWith(HasSubstr("needs an array")));
  EXPECT_THAT(Matrix().BitcastConvert(S("(u8[24])")),
              FailsWith(HasSubstr("static arrays")));
}

TEST(LiteralRearrangeTest, BitcastCountsBitsAndPacksTheFirstElementLowest) {
  const Literal bytes = LiteralUtil::CreateR1<uint8_t>({0x7a, 0xc0, 0x0f});
  const Literal nibbles = bytes.BitcastConvert(S("s4[6]{0:E(4)}")).value();
  EXPECT_EQ(nibbles.ToString(), "s4[6] {-6, 7, 0, -4, -1, 0}");
  const Literal sixes = nibbles.BitcastConvert(S("f6e2m3fn[4]")).value();
  EXPECT_EQ(sixes.ToString(), "f6e2m3fn[4] {-5, 0.125, -6, 0.375}");
  EXPECT_EQ(sixes.BitcastConvert(S("u8[3]")).value(), bytes);
  for (const char* other : {"s4[3]", "s4[5]", "u8[6]"}) {
    EXPECT_THAT(nibbles.BitcastConvert(S(other)),
                FailsWith(HasSubstr("different size")));
  }
}

TEST(LiteralRearrangeTest, ConvertRoundsOnceAndSaturates) {
  EXPECT_EQ(LiteralUtil::CreateR0(1870.5000000000002)
                .Convert(F16)
                .value()
                .GetAsDouble({}),
            1871);
  EXPECT_EQ(
      LiteralUtil::MaxValue(F4E2M1FN).Convert(S32).value().Get<int32_t>({}), 6);
  EXPECT_EQ(
      LiteralUtil::MaxValue(F8E8M0FNU).Convert(S1).value().GetFirstInteger(),
      0);
}

TEST(LiteralRearrangeTest, ResultWhoseShapeWouldBeTooLargeIsRefused) {
  constexpr int64_t kHuge = int64_t{1} << 62;
  const auto too_large = FailsWith(HasSubstr("2^63 bytes"));
  EXPECT_THAT(Literal(ShapeUtil::MakeShape(S8, {kHuge, 0})).Convert(F64),
              too_large);
  EXPECT_THAT(
      Literal(ShapeUtil::MakeShape(F32, {0, kHuge})).TryTranspose({1, 0}),
      too_large);
  const Shape padded =
      ShapeUtil::MakeShapeWithDenseLayout(S8, {1}, {0}, {Tile({kHuge})});
  EXPECT_THAT(Literal::CreateFromShape(padded).Convert(F64), too_large);
}

TEST(LiteralRearrangeTest, ConvertToShapeGoesThroughTuples) {
  const Literal tuple = LiteralUtil::MakeTupleOwned(LiteralUtil::One(S32),
                                                    LiteralUtil::CreateToken());
  EXPECT_EQ(
      tuple.ConvertToShape(S("(c64[], token[])")).value().ToStringOneline(),
      "( c64[] (1, 0), token )");
  EXPECT_THAT(tuple.ConvertToShape(S("(c64[])")),
              FailsWith(HasSubstr("structure")));
}

TEST(LiteralRearrangeTest, TemporaryGivesItsMemoryToTheResult) {
  const Literal original =
      LiteralUtil::CreateR2<int32_t>({{1, 2, 3, 4}, {5, 6, 7, 8}});
  Literal literal = original.Clone();
  const void* memory = literal.untyped_data();
  literal = std::move(literal).Reshape({4, 2}).value();
  EXPECT_EQ(literal.Get<int32_t>({3, 0}), 7);
  literal = std::move(literal).Transpose({1, 0});
  EXPECT_EQ(literal, original.Reshape({4, 2})->Transpose({1, 0}));
  literal = std::move(literal).BitcastConvert(S("u16[16]")).value();
  EXPECT_EQ(literal.Get<uint16_t>({2}), 2);
  EXPECT_EQ(literal.untyped_data(), memory);

  EXPECT_EQ(original.Transpose({1, 0}).Reshape({8}).value().ToString(),
            "s32[8] {1, 5, 2, 6, 3, 7, 4, 8}");
  EXPECT_THAT(original.Clone().Reshape({7}),
              FailsWith(HasSubstr("cannot make up")));
}

TEST(LiteralRearrangeTest, GetFollowsAShapeThatIsChangedInPlace) {
  Literal literal = LiteralUtil::CreateR2<int32_t>({{1, 2, 3}, {4, 5, 6}});
  Shape* shape = literal.mutable_shape_do_not_use();
  EXPECT_EQ(literal.Get<int32_t>({1, 0}), 4);
  *shape = S("s32[2,3]{0,1}");
  EXPECT_EQ(literal.Get<int32_t>({1, 0}), 2);
}

}  // namespace
}  // namespace xla
