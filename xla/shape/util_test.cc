#include "xla/util.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/comparison_util.h"
#include "xla/fp_util.h"
#include "xla/overflow_util.h"
#include "xla/printer.h"
#include "xla/window_util.h"

namespace xla {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

constexpr int64_t kMax = std::numeric_limits<int64_t>::max();

TEST(UtilTest, ErrorsHaveTheirCodeAndText) {
  EXPECT_EQ(InvalidArgument("rank %d of %s", 3, "x"),
            absl::InvalidArgumentError("rank 3 of x"));
  EXPECT_EQ(AddStatus(UnimplementedStrCat("rank ", 3), "fold"),
            absl::UnimplementedError("fold: rank 3"));
}

TEST(UtilTest, RatiosRoundRightForEitherSign) {
  EXPECT_EQ(CeilOfRatio(7, 2), 4);
  EXPECT_EQ(CeilOfRatio(-7, 2), -3);
  EXPECT_EQ(FloorOfRatio(7, -2), -4);
  EXPECT_EQ(FloorDivMod(-7, 3).modulo, 2);
  EXPECT_EQ(FloorDivMod(7, -3).modulo, -2);
}

// A constant expression that overflows does not compile.
TEST(UtilTest, RatiosOfExtremesDoNotOverflow) {
  constexpr int64_t kHalf = CeilOfRatio<int64_t>(kMax, 2);
  EXPECT_EQ(kHalf, kMax / 2 + 1);
  constexpr DivMod<int64_t> kThirds = FloorDivMod<int64_t>(-kMax - 1, 3);
  EXPECT_EQ(kThirds.modulo, 1);
}

TEST(UtilTest, LogarithmsRoundDownOrUp) {
  EXPECT_EQ(Log2Floor(9U), 3);
  EXPECT_EQ(Log2Ceiling(9U), 4);
  EXPECT_EQ(Log2Ceiling(8U), 3);
  EXPECT_EQ(Log2Ceiling(0U), -1);
}

TEST(UtilTest, PowerSquaresNoFurtherThanItMust) {
  static_assert(IPow(2, 30) == 1 << 30);
  EXPECT_EQ(IPow(2.0, -3), 0.125);
}

TEST(UtilTest, OverflowIsReported) {
  EXPECT_THAT(OverflowSafeMultiply(3, 4), Pair(12, false));
  EXPECT_TRUE(OverflowSafeMultiply(kMax, 2).second);
  EXPECT_FALSE(OverflowSafeAdd<int64_t>(kMax, 1));
}

TEST(UtilTest, CommonFactorsCutAtEqualProducts) {
  EXPECT_THAT(CommonFactors({2, 3, 1, 5}, {6, 5}),
              ElementsAre(Pair(0, 0), Pair(2, 1), Pair(3, 1), Pair(4, 2)));
  EXPECT_THAT(CommonFactors({2, 0, 3}, {2, 5, 0}),
              ElementsAre(Pair(0, 0), Pair(1, 1), Pair(3, 3)));
  EXPECT_THAT(CommonFactors({0, 3}, {0}), ElementsAre(Pair(0, 0), Pair(2, 1)));
}

TEST(UtilTest, MixedRadixIsRowMajor) {
  EXPECT_THAT(ToMixedRadix(5, {2, 3}), ElementsAre(1, 2));
}

TEST(UtilTest, PackingStartsAtTheLowBits) {
  const std::string unpacked = "\x01\xfe\x03";
  std::vector<char> packed(2);
  PackIntN(4, unpacked, absl::MakeSpan(packed));
  EXPECT_THAT(packed, ElementsAre('\xe1', 0x03));
  std::vector<char> again(3);
  UnpackIntN(4, packed, absl::MakeSpan(again));
  EXPECT_THAT(again, ElementsAre(0x01, 0x0e, 0x03));
}

TEST(UtilTest, TextHelpersJoinAndIndent) {
  EXPECT_EQ(VectorString({1, 2}), "(1, 2)");
  EXPECT_EQ(Reindent("  a \n\tb", "> "), "> a\n> b");
  EXPECT_EQ(SanitizeFileName("a/b [c]"), "a_b__c_");
}

TEST(PrinterTest, CordCollectsPiecesInOrder) {
  CordPrinter printer;
  AppendCat(&printer, "n", 1, ":");
  AppendJoin(&printer, std::vector<int>{2, 3}, ",");
  EXPECT_EQ(std::move(printer).ToCord(), "n1:2,3");
}

TEST(UtilTest, PaddingConfigsHoldTheirEdges) {
  PaddingConfig padding = MakeEdgePaddingConfig({{1, -2}});
  EXPECT_EQ(test::ToHex(padding.SerializeAsString()),
            "0a0d080110feffffffffffffffff01");
  EXPECT_FALSE(HasInteriorPadding(padding));
  padding.mutable_dimensions(0)->set_interior_padding(1);
  EXPECT_TRUE(HasInteriorPadding(padding));
  EXPECT_EQ(PrintAllFields(MakeNoPaddingConfig(1).dimensions(0)),
            "edge_padding_low: 0\nedge_padding_high: 0\ninterior_padding: 0\n");
}

TEST(UtilTest, RatesTakeTheirPrefix) {
  EXPECT_EQ(HumanReadableNumFlops(2500, 1), "2.50TFLOP/s");
  EXPECT_EQ(HumanReadableNumTranscendentalOps(3, 1e6), "3.00kTROP/s");
}

TEST(WindowTest, TextAndQuestionsFollowTheFields) {
  Window window = window_util::MakeWindow({3, 2}, {1, 2});
  EXPECT_EQ(window_util::ToString(window), "size=3x2 stride=1x2");
  EXPECT_TRUE(window_util::HasOverlappingWindow(window));
  window.mutable_dimensions(0)->set_padding_low(-1);
  window.mutable_dimensions(1)->set_base_dilation(4);
  EXPECT_EQ(window_util::ToString(window),
            "size=3x2 stride=1x2 pad=-1_0x0_0 lhs_dilate=1x4");
  EXPECT_FALSE(window_util::HasSymmetricPadding(window));
  EXPECT_EQ(window_util::StridedBound(window_util::DilatedBound(4, 3), 2, 4),
            3);
}

TEST(FloatUtilTest, TotalOrderRanksEveryPatternOfEveryNarrowFloat) {
  primitive_util::FloatingPointTypeForEach([](auto type) {
    using T = primitive_util::NativeTypeOf<type>;
    if constexpr (sizeof(T) == 1) {
      std::map<int, float> ranked;
      for (int bits = 0; bits < 1 << primitive_util::BitWidth(type); ++bits) {
        const T value = T::FromRep(bits);
        ASSERT_TRUE(ranked.emplace(ToSignMagnitude(value), value).second);
      }
      float before = -INFINITY;
      for (const auto& [key, value] : ranked) {
        ASSERT_FALSE(value < before) << type();
        if (!std::isnan(value)) before = value;
      }
    }
  });
}

TEST(FloatUtilTest, RoundsSplitsAndMeasures) {
  static_assert(RoundToPrecision<float>(2.5, 2) == 2);
  static_assert(RoundToPrecision<float>(-3.5, 2) == -4);
  static_assert(RoundToPrecision<float>(
                    3.5, 2, RoundingDirection::kRoundTowardsZero) == 3);
  static_assert(ScaleBase(0x1p-1074, 2097) == 0x1p1023);
  static_assert(LogBase(0x1.8p-140F) == -140);
  EXPECT_THAT(SplitToFpPair<float>(1 + 0x1p-20 + 0x1p-40, 8),
              Pair(1, 0x1p-20F + 0x1p-40F));
  EXPECT_EQ(GoldbergUlp(bfloat16(3)), 0x1p-6);
  EXPECT_EQ(CalculateDistanceInFloats(-0x1p-149F, 0x1p-148F), 3);
  EXPECT_EQ(UlpDistance(INFINITY, 1.0F), std::nullopt);
  EXPECT_EQ(RoundTripFpToString(NanWithSignAndPayload<half>(true, 5)),
            "-nan(0x5)");
}

TEST(ComparisonTest, ConverseAndInverseAgreeWithCompare) {
  for (const char* name : {"EQ", "NE", "GE", "GT", "LE", "LT"}) {
    const Comparison::Direction direction =
        StringToComparisonDirection(name).value();
    const Comparison total(direction, F32, Comparison::Order::kTotal);
    EXPECT_EQ(total.ToString(), absl::StrCat(".", name, ".F32.TOTALORDER"));
    EXPECT_EQ(total.Compare(NAN, NAN), total.IsReflexive());
    EXPECT_EQ(total.Compare(-0.0F, 0.0F), name[0] == 'L' || name[0] == 'N');
    EXPECT_EQ(total.Converse().Compare(0.0F, -0.0F),
              total.Compare(-0.0F, 0.0F));
    EXPECT_NE(total.Inverse()->Compare(1.0F, NAN), total.Compare(1.0F, NAN));
    EXPECT_EQ(Comparison(direction, F32).Compare(NAN, NAN), name[0] == 'N');
    EXPECT_EQ(Comparison(direction, F32).Inverse(), std::nullopt);
  }
}

}  // namespace
}  // namespace xla
