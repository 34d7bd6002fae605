#include <cmath>

#include "absl/hash/hash.h"
#include "gtest/gtest.h"
#include "tests/support/shapes.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using test::FailsWith;
using test::S;
using testing::HasSubstr;

template <bool kLayoutSensitive>
size_t HashOf(const Literal& literal) {
  return absl::HashOf(Literal::AbslHashable<kLayoutSensitive>(literal));
}

TEST(LiteralValuesTest, EqualityComparesBitsInEveryLayout) {
  const Literal nans = LiteralUtil::CreateR2<float>({{NAN, 0}, {1, 2}});
  const Literal zeros = LiteralUtil::CreateR2<float>({{0, 0}, {1, 2}});
  const Literal negative = LiteralUtil::CreateR2<float>({{0, -0.f}, {1, 2}});
  for (const Layout& layout : {Layout({0, 1}), Layout({1, 0})}) {
    EXPECT_EQ(nans, nans.Relayout(layout));
    EXPECT_NE(zeros, negative.Relayout(layout));
  }
}

TEST(LiteralValuesTest,
     OneDifferenceIsFoundAnywhereInLargeArraysOfDifferentLayouts) {
  const Literal rows = MakeFakeLiteral(S("f32[3,500,301]")).value();
  Literal columns = rows.Relayout(Layout({1, 0, 2}));
  EXPECT_TRUE(rows == columns);
  for (const std::vector<int64_t>& index :
       {std::vector<int64_t>{0, 0, 0}, {1, 370, 273}, {2, 499, 300}}) {
    columns.Set<float>(index, 9);
    EXPECT_FALSE(rows == columns);
    columns.CopyElementFrom(rows, index, index);
  }
}

TEST(LiteralValuesTest, EqualLiteralsHashAlike) {
  const Literal rows = MakeFakeLiteral(S("s16[700,500]")).value();
  Literal columns = rows.Relayout(Layout({0, 1}));
  EXPECT_EQ(HashOf<false>(rows), HashOf<false>(columns));
  EXPECT_NE(HashOf<true>(rows), HashOf<true>(columns));
  EXPECT_EQ(HashOf<true>(rows),
            HashOf<true>(rows.ToBoundedDynamic(S("s16[700,<=501]"))));
  ++columns.data<int16_t>().back();
  EXPECT_NE(HashOf<false>(rows), HashOf<false>(columns));
}

TEST(LiteralValuesTest, UnusedBitsNeverCount) {
  const Literal clean = LiteralUtil::CreateR1<s4>({s4(-1), s4(-1)});
  const Literal dirty = BorrowingLiteral("\xff\x1f", S("s4[2]")).Clone();
  EXPECT_EQ(clean, dirty);
  EXPECT_EQ(HashOf<true>(clean), HashOf<true>(dirty));
  EXPECT_TRUE(dirty.IsAll(-1));
}

TEST(LiteralValuesTest, IsAllTellsTheZerosApartAndIsZeroDoesNot) {
  const Literal zeros = LiteralUtil::CreateR1<float>({0.f, -0.f});
  EXPECT_FALSE(zeros.IsAll(0));
  EXPECT_FALSE(zeros.IsAllFirst());
  EXPECT_TRUE(zeros.IsZero({1}));
  EXPECT_EQ(zeros.CountEqual(0), 2);
}

TEST(LiteralValuesTest, QueriesStopAtTheDynamicSize) {
  Literal vector = LiteralUtil::CreateR1<int32_t>({0, 0, 5});
  vector.SetDynamicSize(0, 2);
  EXPECT_TRUE(vector.IsAll(0));
  EXPECT_EQ(vector.CountEqual(5), 0);
}

TEST(LiteralValuesTest, AValueThatDoesNotFitEqualsNothing) {
  const Literal bytes = LiteralUtil::CreateR1<uint8_t>({1, 255});
  EXPECT_EQ(bytes.CountEqual(1.0), 1);
  EXPECT_EQ(bytes.CountEqual(1.5), 0);
  EXPECT_EQ(bytes.CountEqual(-1), 0);
  EXPECT_EQ(bytes.CountEqual(257), 0);
}

TEST(LiteralValuesTest, IsEqualAtIsExactForLargeIntegers) {
  const Literal odd = LiteralUtil::CreateR0<int64_t>((int64_t{1} << 53) + 1);
  EXPECT_TRUE(odd.IsEqualAt({}, (uint64_t{1} << 53) + 1));
  EXPECT_FALSE(odd.IsEqualAt({}, 0x1p53));
  EXPECT_FALSE(LiteralUtil::MaxValue(U64).IsEqualAt({}, -1));
  EXPECT_FALSE(LiteralUtil::MaxValue(U64).IsEqualAt({}, 0x1p64));
  EXPECT_EQ(LiteralUtil::MaxValue(U64).GetFirstInteger(), std::nullopt);
}

TEST(LiteralValuesTest, RecognisesIotas) {
  EXPECT_TRUE(LiteralUtil::CreateR1<float>({0, 1, 2}).IsR1Iota());
  EXPECT_FALSE(LiteralUtil::CreateR1<float>({0, 1, 3}).IsR1Iota());
  EXPECT_FALSE(LiteralUtil::CreateR1<bool>({false, true}).IsR1Iota());
  EXPECT_EQ(LiteralUtil::CreateR1<int8_t>({0, -3, -6}).IsR1StridedIota(), -3);
  EXPECT_EQ(LiteralUtil::CreateR1<int8_t>({0, 100, -56}).IsR1StridedIota(),
            std::nullopt);
  EXPECT_EQ(LiteralUtil::CreateR1<int8_t>({0, 0}).IsR1StridedIota(),
            std::nullopt);
}

TEST(LiteralValuesTest, UntypedSettersConvertWithinTheirKind) {
  Literal half = LiteralUtil::Zero(F16);
  Literal byte = LiteralUtil::Zero(S8);
  TF_ASSERT_OK(half.SetFromDouble({}, 0.1));
  TF_ASSERT_OK(byte.SetIntegralAsS64({}, 200));
  EXPECT_EQ(half.GetAsString({}), "0.099976");
  EXPECT_EQ(byte.GetIntegralAsS64({}), -56);
  EXPECT_THAT(half.SetIntegralAsS64({}, 1),
              FailsWith(HasSubstr("needs integers")));
  EXPECT_THAT(byte.SetFromDouble({}, 1), FailsWith(HasSubstr("needs floats")));
}

}  // namespace
}  // namespace xla
