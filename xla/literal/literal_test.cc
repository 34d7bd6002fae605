#include "xla/literal.h"

#include <vector>

#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using test::FailsWith;
using test::IsOk;
using test::S;
using test::StatusIs;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Literal Matrix() {
  return LiteralUtil::CreateR2<int32_t>({{1, 2, 3}, {4, 5, 6}});
}

TEST(LiteralTest, ShapeReferenceSurvivesAMove) {
  Literal matrix = Matrix();
  const Shape& shape = matrix.shape();
  const Literal moved = std::move(matrix);
  EXPECT_EQ(&shape, &moved.shape());
  EXPECT_EQ(moved.Get<int32_t>({1, 2}), 6);
}

TEST(LiteralTest, ScalarsShareOneShapeUntilItIsChanged) {
  Literal a = LiteralUtil::CreateR0<float>(1);
  const Literal b(S("f32[]"));
  EXPECT_EQ(&a.shape(), &b.shape());
  a.mutable_shape_do_not_use()->mutable_layout()->set_memory_space(1);
  EXPECT_EQ(a.ToStringWithLayout(), "f32[]{:S(1)} 1");
  EXPECT_EQ(b.shape(), S("f32[]"));
}

TEST(LiteralTest, GetFollowsALayoutChangedInPlace) {
  Literal matrix = Matrix();
  *matrix.mutable_shape_do_not_use()->mutable_layout() =
      LayoutUtil::MakeLayout({0, 1});
  EXPECT_EQ(matrix.Get<int32_t>({1, 0}), 2);
}

TEST(LiteralTest, MakeReportsALackOfMemory) {
  EXPECT_THAT(Literal::Make(S("f32[1000000000,1000000000]")),
              StatusIs(absl::StatusCode::kResourceExhausted,
                       HasSubstr("f32[1000000000,1000000000]")));
}

TEST(LiteralTest, MakeRefusesShapesThatNoLiteralCanHave) {
  EXPECT_THAT(Literal::Make(Shape()), Not(IsOk()));
  EXPECT_THAT(Literal::Make(S("f32[?]")), FailsWith(HasSubstr("bound")));
  EXPECT_THAT(Literal::Make(S("pred[<=3000000000]")),
              FailsWith(HasSubstr("2^31")));
}

TEST(LiteralTest, MembersWithoutALayoutGetTheDefault) {
  Shape shape = S("(f32[2,3], (s8[4]))");
  LayoutUtil::ClearLayout(&shape);
  EXPECT_EQ(Literal(shape).shape(), S("(f32[2,3]{1,0}, (s8[4]{0}))"));
}

TEST(LiteralTest, PackedElementSizeIsClearedInsideTuples) {
  const Literal tuple(S("(s4[64]{0:E(4)})"));
  EXPECT_EQ(tuple.shape(), S("(s4[64]{0})"));
  EXPECT_EQ(tuple.size_bytes({0}), 64);
}

TEST(LiteralTest, DynamicDimensionsStartAtTheirBounds) {
  EXPECT_EQ(Literal(S("f32[<=8]")).GetDynamicSize(0), 8);
}

TEST(LiteralTest, IndicesBeyondTwoToThe31Work) {
  constexpr int64_t kRow = (int64_t{1} << 31) + 5;
  Literal huge(
      ShapeUtil::MakeShape(U8, {2, kRow}));  // Only two pages are touched.
  huge.Set<uint8_t>({0, kRow - 1}, 7);
  huge.Set<uint8_t>({1, kRow - 1}, 9);
  EXPECT_EQ(huge.data<uint8_t>().back(), 9);
  EXPECT_EQ(huge.Slice({0, kRow - 1}, {2, kRow}),
            LiteralUtil::CreateR2<uint8_t>({{7}, {9}}));
}

TEST(LiteralTest, TuplesMoveLargeMembersWithoutCopying) {
  Literal member = LiteralUtil::CreateFull<float>({100}, 2);
  const void* elements = member.untyped_data();
  Literal tuple = LiteralUtil::MakeTupleOwned(
      Matrix(), LiteralUtil::MakeTupleOwned(std::move(member)));
  std::vector<Literal> members = tuple.DecomposeTuple();
  EXPECT_EQ(members[0], Matrix());
  EXPECT_EQ(members[1].SubLiteral({0}).untyped_data(), elements);
}

TEST(LiteralTest, MoveFromFillsAnUnallocatedTuple) {
  Literal tuple(S("(s32[2,3], (f32[]))"), /*allocate_arrays=*/false);
  TF_ASSERT_OK(tuple.MoveFrom(Matrix(), {0}));
  TF_ASSERT_OK(
      tuple.MoveFrom(LiteralUtil::MakeTupleOwned(LiteralUtil::One(F32)), {1}));
  EXPECT_EQ(tuple.ToStringWithoutShapeOneline(),
            "( { { 1, 2, 3 }, { 4, 5, 6 } }, ( 1 ) )");
  EXPECT_THAT(tuple.MoveFrom(Matrix(), {1}),
              FailsWith(HasSubstr("source is s32[2,3]")));
  EXPECT_THAT(tuple.MoveFrom(Matrix(), {2}),
              FailsWith(HasSubstr("no part at shape index {2}")));
}

TEST(LiteralTest, UnknownArraysCloneAndGainValuesByCopying) {
  Literal literal =
      Literal::CreateFromShapeWithUndeterminedLeafArrays(S("s32[2,3]")).Clone();
  EXPECT_FALSE(literal.IsDetermined());
  EXPECT_EQ(literal.ToString(), "s32[2,3] undetermined");
  EXPECT_THAT(literal.Convert(F32), FailsWith(HasSubstr("are undetermined")));
  TF_ASSERT_OK(literal.CopyFrom(Matrix()));
  EXPECT_TRUE(literal.IsKnown());
  EXPECT_EQ(literal, Matrix());
}

TEST(LiteralTest, BorrowedElementsNeedNoAlignment) {
  const std::string bytes = test::FromHex("ff0100000002000000");
  BorrowingLiteral first(bytes.data() + 1, S("s32[2]"));
  const BorrowingLiteral moved = std::move(first);
  EXPECT_EQ(moved.Get<int32_t>({1}), 2);
  EXPECT_EQ(moved.Convert(F32).value().ToString(), "f32[2] {1, 2}");
}

TEST(LiteralTest, BorrowingReadsNothingAfterADynamicArray) {
  const std::vector<int32_t> values = {1, 2};
  const BorrowingLiteral literal(reinterpret_cast<const char*>(values.data()),
                                 S("s32[<=2]"));
  EXPECT_EQ(literal.ToString(), "s32[<=2](2) {1, 2}");
}

TEST(LiteralTest, BorrowingUnpacksAPackedLayout) {
  const std::vector<char> bytes(4096, '\xe1');
  const BorrowingLiteral literal(bytes.data(), S("s4[8192]{0:E(4)}"));
  EXPECT_EQ(literal.Slice({8189}, {8192}).ToString(), "s4[3] {-2, 1, -2}");
}

TEST(LiteralTest, BorrowingUnpacksOnlyThePackedMembersOfATuple) {
  const char* const bytes = "\x06\x01";
  const Shape shape = S("(u2[5]{0:E(2)}, (u4[2], pred[3]{0:E(1)}))");
  const BorrowingLiteral from_list({bytes, bytes, bytes}, shape);
  EXPECT_EQ(from_list.ToStringOneline(),
            "( u2[5] {2, 1, 0, 0, 1}, ( u4[2] {6, 1}, pred[3] {0, 1, 1} ) )");
  EXPECT_EQ(from_list.untyped_data({1, 0}), bytes);
  EXPECT_EQ(BorrowingLiteral(ShapeTree<const char*>(shape, bytes)), from_list);
}

TEST(LiteralDeathTest, PackedElementsThatCannotBeBorrowedAbort) {
  char bytes[2] = {};
  EXPECT_DEATH(MutableBorrowingLiteral(bytes, S("s4[4]{0:E(4)}")),
               "are packed, so they cannot be written in place");
  EXPECT_DEATH(BorrowingLiteral(bytes, S("s8[4]{0:E(4)}")),
               "cannot be unpacked from 4 bits");
}

TEST(LiteralTest, AMutableBorrowerWritesValuesAndSizesThrough) {
  Literal tuple = Literal::CreateFromShape(S("(s32[<=3])"));
  MutableBorrowingLiteral member(&tuple, {0});
  member.Set<int32_t>({1}, 5);
  member.SetDynamicSize(0, 2);
  EXPECT_EQ(tuple.ToStringOneline(), "( s32[<=3](2) {0, 5} )");
}

TEST(LiteralTest, EachCellGoesInIndexOrderWithinTheSizes) {
  Literal matrix = Matrix().Relayout(LayoutUtil::MakeLayout({0, 1}));
  matrix.SetDynamicSize(1, 2);
  std::vector<int64_t> seen;
  const auto record = [&](absl::Span<const int64_t> index, int32_t value) {
    seen.push_back(100 * index[0] + 10 * index[1] + value);
  };
  matrix.EachCell<int32_t>(record);
  matrix.SetDynamicSize(0, 0);
  matrix.EachCell<int32_t>(record);
  EXPECT_THAT(seen, ElementsAre(1, 12, 104, 115));
}

TEST(LiteralTest, PopulateParallelVisitsEveryCell) {
  const auto value = [](absl::Span<const int64_t> i) {
    return i[0] * 1000000 + i[1] * 1000 + i[2];
  };
  Literal literal(S("s64[7,33,101]{1,0,2}"));
  TF_ASSERT_OK(literal.PopulateParallel<int64_t>(
      [&](absl::Span<const int64_t> i, int) { return value(i); }));
  int wrong = 0;
  literal.EachCell<int64_t>(
      [&](absl::Span<const int64_t> i, int64_t x) { wrong += x != value(i); });
  EXPECT_EQ(wrong, 0);
}

TEST(LiteralTest, PopulateRefusesAnotherType) {
  EXPECT_THAT(
      Matrix().Populate<float>([](absl::Span<const int64_t>) { return 0.f; }),
      FailsWith(HasSubstr("called with type f32")));
}

TEST(LiteralDeathTest, AWrongIndexOrTypeIsNamed) {
  EXPECT_DEATH(Matrix().Get<int32_t>({0, 3}),
               "Get: index 3 is outside .*dimension 1 has size 3");
  EXPECT_DEATH(Matrix().Set<int32_t>({-1, 0}, 0), "Set: index -1 is outside");
  EXPECT_DEATH(Matrix().Get<int32_t>({0}), "has 1 coordinate, but .* needs 2");
  EXPECT_DEATH(Matrix().Get<float>({0, 0}), "Get: called with type f32");
  EXPECT_DEATH(Matrix().Get<int32_t>({0, 0}, {1}), "no part at shape index");
}

TEST(LiteralDeathTest, ASizeAboveTheBoundIsNamed) {
  EXPECT_THAT(Matrix().TrySetDynamicSize(1, {}, 4),
              FailsWith(HasSubstr("from 0 to 3, not 4")));
  EXPECT_DEATH(Matrix().SetDynamicSize(1, 4),
               "SetDynamicSize: dimension 1 .* not 4");
}

}  // namespace
}  // namespace xla
