#include "xla/kernels/compare.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/test_support.h"
#include "xla/numeric/element_type.h"
#include "xla/types.h"

namespace xla::internal {
namespace {

constexpr float kInf = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

XLA_TEST_ON_EACH_INSTRUCTION_SET(CompareTest);

// Whether the pair is skipped, in a run long enough for the vector loops.
template <typename T>
bool Skips(PrimitiveType type, T expected, T actual, const NearBounds& bounds) {
  const std::vector<T> e(40, expected);
  const std::vector<T> a(40, actual);
  return FindFirstNotSurelyNear(type, e.data(), a.data(), 40, bounds) == 40;
}

std::vector<int64_t> Flagged(const ElementType& type, const std::string& e,
                             const std::string& a, const NearBounds& bounds) {
  std::vector<int64_t> flagged;
  const int64_t count = e.size() / type.bytes;
  for (int64_t i = 0; i < count; ++i) {
    i += FindFirstNotSurelyNear(type.type, &e[i * type.bytes],
                                &a[i * type.bytes], count - i, bounds);
    if (i < count) flagged.push_back(i);
  }
  return flagged;
}

TEST(BitDifferenceTest, IsFoundAtEveryPlace) {
  const std::string a = RandomBytes(4110);
  EXPECT_EQ(FindFirstBitDifference(a.data(), a.data(), 2055, 2), 2055);
  for (int i = 0; i < 4110; ++i) {
    std::string b = a;
    b[i] ^= 0x10;
    ASSERT_EQ(FindFirstBitDifference(a.data(), b.data(), 2055, 2), i / 2);
  }
}

TEST(BitDifferenceTest, TheFirstOfSeveralWinsAmongThreads) {
  // NOLINTNEXTLINE(bugprone-string-constructor): threads need a long run.
  const std::string a(9'000'000, 'x');
  std::string b = a;
  for (const int place : {8'999'999, 5'242'880, 3'145'727, 1'048'576}) {
    b[place] = 'y';
    EXPECT_EQ(FindFirstBitDifference(a.data(), b.data(), a.size(), 1), place);
  }
}

TEST_P(CompareTest, AnyOneBoundSuffices) {
  EXPECT_TRUE(Skips(F32, 100.F, 101.F, {1.1, 0, 0, 0}));
  EXPECT_TRUE(Skips(F32, 100.F, 101.F, {0, 0.011, 0, 0}));
  EXPECT_TRUE(Skips(F32, 100.F, 101.F, {0, 0, 0.6, 0.006}));
  EXPECT_FALSE(Skips(F32, 100.F, 101.F, {0.6, 0.006, 0, 0}));
}

TEST_P(CompareTest, NonFinitePairsAreSkippedOnlyForEqualBits) {
  const NearBounds any = {kInf, kInf, kInf, kInf};
  EXPECT_TRUE(Skips(F32, kNan, kNan, {}));
  EXPECT_TRUE(Skips(F32, kInf, kInf, {}));
  EXPECT_FALSE(Skips(F32, kNan, -kNan, any));
  EXPECT_FALSE(Skips(F32, kInf, 1.F, any));
  EXPECT_FALSE(Skips(F32, 1.F, kInf, any));
  EXPECT_FALSE(Skips(F16, half(1), half(kNan), any));
}

TEST_P(CompareTest, DistanceThatCouldRoundOverTheBoundIsLeftToTheCaller) {
  // The distance is 255.75, which is 256 in bf16.
  EXPECT_FALSE(Skips(BF16, bfloat16(256), bfloat16(0.25), {255.9}));
}

TEST_P(CompareTest, ComplexPartsCountSeparately) {
  EXPECT_TRUE(Skips(C64, complex64(1, 2), complex64(1.4, 2.4), {0.5}));
  EXPECT_FALSE(Skips(C64, complex64(1, 2), complex64(1, 3), {0.5}));
}

TEST_P(CompareTest, IntegersNeitherWrapNorLoseDigits) {
  EXPECT_FALSE(Skips<uint8_t>(U8, 0, 255, {2}));
  EXPECT_TRUE(Skips(S4, s4(-1), s4(0), {2}));
  EXPECT_FALSE(Skips<int64_t>(S64, INT64_MAX, INT64_MAX - 3, {2}));
  EXPECT_TRUE(Skips<int64_t>(S64, -1000, -1001, {0, 0.01}));
}

TEST_P(CompareTest, FlagsWhatThePlainLoopsFlagAndEveryDistantPair) {
  constexpr int kCount = 4001;
  const NearBounds bounds = {1e-3, 0.3, 1e-4, 0.1};
  for (const ElementType& type : kArrayElementTypes) {
    if (!type.is_float()) continue;
    const std::string e = RandomBytes(kCount * type.bytes);
    std::string a = e;
    for (size_t i = 0; i < a.size(); i += 3) a[i] ^= 1 << (i / 3 % 8);
    SetActiveLoopsForTest(kPlainLoops);
    const std::vector<int64_t> flagged = Flagged(type, e, a, bounds);
    SetActiveLoopsForTest(*GetParam());
    EXPECT_EQ(Flagged(type, e, a, bounds), flagged) << type.name;

    std::vector<double> x(kCount);
    std::vector<double> y(kCount);
    ConvertElements(type.type, F64, e.data(), x.data(), kCount);
    ConvertElements(type.type, F64, a.data(), y.data(), kCount);
    for (const int64_t i : flagged) y[i] = x[i];
    for (int i = 0; i < kCount; ++i) {
      ASSERT_FALSE(std::abs(y[i] - x[i]) >
                   std::max(bounds.abs, bounds.rel * std::abs(x[i])))
          << type.name << " " << x[i] << " " << y[i];
    }
  }
}

}  // namespace
}  // namespace xla::internal
