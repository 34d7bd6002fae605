#include "xla/testing/random.h"

#include <cmath>
#include <set>

#include "gmock/gmock.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/thread_limit.h"

namespace xla::fixture {
namespace {

using ::testing::ElementsAre;

Shape ShapeOf(absl::string_view text) { return ParseShape(text).value(); }

// Golden files depend on these values, so they must never change.
TEST(RandomTest, TheBitsArePinned) {
  EXPECT_THAT(Random(ShapeOf("u64[2]"), 1).data<uint64_t>(),
              ElementsAre(0x5e41ab087439611eU, 0xf18d6ce93d6cf1eeU));
  EXPECT_THAT(Random(ShapeOf("f64[2]"), 1).data<double>(),
              ElementsAre(-0x1.0df2a7bc5e350p-2, 0x1.c635b3a4f5b3cp-1));
  EXPECT_THAT(RandomNormal(ShapeOf("f64[3]"), 1).data<double>(),
              ElementsAre(-0x1.44c161953e1c4p-2, 0x1.300d09d9096f5p+1,
                          0x1.205540751d875p+1));
}

TEST(RandomTest, ValuesDependOnNeitherLayoutNorThreads) {
  const Literal values = RandomNormal(ShapeOf("f32[300,500]"), 7);
  const ScopedThreadLimit one_thread(1);
  EXPECT_TRUE(values == RandomNormal(ShapeOf("f32[300,500]{0,1}"), 7));
  EXPECT_FALSE(values == RandomNormal(ShapeOf("f32[300,500]"), 8));
}

TEST(RandomTest, ANarrowTypeGetsTheSameValuesRounded) {
  EXPECT_EQ(Random(ShapeOf("bf16[20]"), 3),
            Random(ShapeOf("f64[20]"), 3).Convert(BF16).value());
}

TEST(RandomTest, MembersOfATupleDiffer) {
  const Literal tuple = Random(ShapeOf("(c64[4], token[], c64[4])"), 1);
  EXPECT_NE(LiteralSlice(tuple, {0}), LiteralSlice(tuple, {2}));
}

TEST(RandomTest, IntegersTakeEveryValueOfTheirRange) {
  const auto distinct = [](const Literal& literal) {
    const Literal wide = literal.Convert(S32).value();
    return std::set<int32_t>(wide.data<int32_t>().begin(),
                             wide.data<int32_t>().end());
  };
  EXPECT_THAT(distinct(RandomUniform(ShapeOf("s8[200]"), 1, -2, 2)),
              ElementsAre(-2, -1, 0, 1));
  EXPECT_THAT(distinct(Random(ShapeOf("s2[200]"), 1)),
              ElementsAre(-2, -1, 0, 1));
  EXPECT_THAT(distinct(Random(ShapeOf("pred[200]"), 1)), ElementsAre(0, 1));
}

TEST(RandomTest, NormalValuesHaveTheRightMoments) {
  const Literal values =
      RandomNormal(ShapeOf("f64[200000]"), 1, /*mean=*/3, /*stddev=*/2);
  double moments[5] = {};
  for (const double value : values.data<double>()) {
    for (int k = 1; k < 5; ++k) {
      moments[k] += std::pow((value - 3) / 2, k) / 200000;
    }
  }
  EXPECT_NEAR(moments[1], 0, 0.01);
  EXPECT_NEAR(moments[2], 1, 0.01);
  EXPECT_NEAR(moments[4], 3, 0.1);
}

}  // namespace
}  // namespace xla::fixture
