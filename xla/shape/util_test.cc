#include "xla/util.h"

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/overflow_util.h"
#include "xla/printer.h"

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
  EXPECT_THAT(CommonFactors({0, 3}, {0}),
              ElementsAre(Pair(0, 0), Pair(1, 1), Pair(2, 1)));
}

TEST(UtilTest, MixedRadixIsRowMajor) {
  EXPECT_THAT(ToMixedRadix(5, {2, 3}), ElementsAre(1, 2));
}

TEST(UtilTest, PackingStartsAtTheHighBits) {
  const std::string unpacked = "\x01\xfe\x03";
  std::vector<char> packed(2);
  PackIntN(4, unpacked, absl::MakeSpan(packed));
  EXPECT_THAT(packed, ElementsAre(0x1e, 0x30));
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

}  // namespace
}  // namespace xla
