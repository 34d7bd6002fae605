#include "xla/kernels/convert.h"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/base/casts.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/kernels/test_support.h"
#include "xla/numeric/element_type.h"
#include "xla/types.h"

namespace xla::internal {
namespace {

using ::testing::ElementsAre;

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

XLA_TEST_ON_EACH_INSTRUCTION_SET(ConvertTest);

template <typename To, typename From>
std::vector<To> Converted(PrimitiveType from, PrimitiveType to,
                          const std::vector<From>& in) {
  std::vector<To> out(in.size());
  ConvertElements(from, to, in.data(), out.data(), in.size());
  return out;
}

template <typename From>
int64_t FirstMisfit(PrimitiveType from, PrimitiveType to,
                    const std::vector<From>& in) {
  return FindFirstUnrepresentable(from, to, in.data(), in.size());
}

// Every value and tie of every narrow format, and their neighbours.
template <typename Word>
std::vector<Word> PatternsAroundTies(Word first_top, Word tops, int shift) {
  std::vector<Word> patterns;
  for (Word top = first_top; top < first_top + tops; ++top) {
    const Word sign = (top % 3 == 0 ? Word{1} : 0) << (8 * sizeof(Word) - 1);
    for (const Word offset : {Word{0} - 1, Word{0}, Word{1}}) {
      patterns.push_back(((top << shift) + offset) ^ sign);
    }
  }
  return patterns;
}

template <typename Float, typename Word>
void ExpectRoundsLikeEncodeFloat(PrimitiveType from,
                                 const std::vector<Word>& in) {
  for (const ElementType& to : kArrayElementTypes) {
    if (!to.is_float() || to.bytes > 2) continue;
    std::string out(in.size() * to.bytes, '\0');
    ConvertElements(from, to.type, in.data(), out.data(), in.size());
    for (size_t i = 0; i < in.size(); ++i) {
      uint64_t actual = 0;
      std::memcpy(&actual, &out[i * to.bytes], to.bytes);
      if (actual == EncodeFloat(to.format, absl::bit_cast<Float>(in[i]))) {
        continue;
      }
      FAIL() << std::hex << in[i] << " became " << to.name << " " << actual;
    }
  }
}

TEST_P(ConvertTest, F32RoundsLikeEncodeFloat) {
  ExpectRoundsLikeEncodeFloat<float>(
      F32, PatternsAroundTies<uint32_t>(0, 1 << 16, 15));
  ExpectRoundsLikeEncodeFloat<float>(
      F32, PatternsAroundTies<uint32_t>(0x38000, 1 << 13, 12));
}

TEST_P(ConvertTest, F64RoundsLikeEncodeFloat) {
  ExpectRoundsLikeEncodeFloat<double>(
      F64, PatternsAroundTies<uint64_t>(0, 1 << 16, 47));
  ExpectRoundsLikeEncodeFloat<double>(
      F64, PatternsAroundTies<uint64_t>(0x1ff800, 1 << 13, 41));
}

TEST_P(ConvertTest, EveryNarrowPatternWidensLikeDecodeNarrowFloat) {
  for (const ElementType& from : kArrayElementTypes) {
    if (!from.is_float() || from.bytes > 2) continue;
    const int count = 1 << (8 * from.bytes);
    std::string in(count * from.bytes, '\0');
    std::vector<uint32_t> expected(count);
    for (int i = 0; i < count; ++i) {
      std::memcpy(&in[i * from.bytes], &i, from.bytes);
      expected[i] = absl::bit_cast<uint32_t>(DecodeNarrowFloat(from.format, i));
    }
    std::vector<uint32_t> actual(count);
    ConvertElements(from.type, F32, in.data(), actual.data(), count);
    EXPECT_TRUE(actual == expected) << from.name;
  }
}

TEST_P(ConvertTest, RunsAgreeWithSingleElementsForEveryPair) {
  constexpr int kCount = 531;
  const std::string in = RandomBytes(kCount * 16 + 1);
  for (const ElementType& from : kArrayElementTypes) {
    for (const ElementType& to : kArrayElementTypes) {
      if (!CanConvert(from.type, to.type)) continue;
      std::string whole(kCount * to.bytes + 2, '#');
      std::string single = whole;
      ConvertElements(from.type, to.type, &in[1], &whole[1], kCount);
      for (int i = 0; i < kCount; ++i) {
        ConvertElements(from.type, to.type, &in[1 + i * from.bytes],
                        &single[1 + i * to.bytes], 1);
      }
      EXPECT_TRUE(whole == single) << from.name << " to " << to.name;
    }
  }
}

// Numbers of every length, with runs of zeros and ones that end in ties.
std::vector<uint64_t> IntegersAroundTies() {
  std::vector<uint64_t> words;
  for (int top = 0; top < 64; ++top) {
    for (int low = 0; low <= top; ++low) {
      for (const uint64_t offset : {~uint64_t{0}, uint64_t{0}, uint64_t{1}}) {
        for (const uint64_t bits : {1, 3}) {
          words.push_back((uint64_t{1} << top | bits << low) + offset);
          words.push_back(-words.back());
        }
      }
    }
  }
  return words;
}

template <typename Integer>
void ExpectIntegersRoundOnce(PrimitiveType from) {
  const std::vector<uint64_t> words = IntegersAroundTies();
  const std::vector<Integer> in(words.begin(), words.end());
  for (const PrimitiveType type : {F8E5M2, F16, BF16, F32, F64}) {
    const ElementType& to = ElementTypeOf(type);
    std::string out(in.size() * to.bytes, '\0');
    ConvertElements(from, type, in.data(), out.data(), in.size());
    for (size_t i = 0; i < in.size(); ++i) {
      const bool negative = std::is_signed_v<Integer> && in[i] < Integer{};
      const auto bits = static_cast<uint64_t>(in[i]);
      uint64_t actual = 0;
      std::memcpy(&actual, &out[i * to.bytes], to.bytes);
      ASSERT_EQ(actual,
                EncodeFloat(to.format, negative, negative ? -bits : bits, 0))
          << in[i] << " to " << to.name;
    }
  }
}

TEST_P(ConvertTest, IntegersRoundLikeEncodeFloat) {
  ExpectIntegersRoundOnce<int16_t>(S16);
  ExpectIntegersRoundOnce<uint16_t>(U16);
  ExpectIntegersRoundOnce<int32_t>(S32);
  ExpectIntegersRoundOnce<uint32_t>(U32);
  ExpectIntegersRoundOnce<int64_t>(S64);
  ExpectIntegersRoundOnce<uint64_t>(U64);
}

// f32 holds every value of these types, so the way through it is a reference.
TEST_P(ConvertTest, EveryNarrowFloatConvertsAsItsF32Does) {
  std::vector<uint16_t> in(1 << 16);
  std::iota(in.begin(), in.end(), 0);
  for (const ElementType& from : kArrayElementTypes) {
    if (!from.is_float() || from.bytes > 2) continue;
    const int64_t count = from.bytes == 1 ? 512 : 1 << 16;
    std::vector<float> wide(count);
    ConvertElements(from.type, F32, in.data(), wide.data(), count);
    for (const ElementType& to : kArrayElementTypes) {
      if (to.type == from.type) continue;
      std::string direct(count * to.bytes, '\0');
      std::string expected = direct;
      ConvertElements(from.type, to.type, in.data(), direct.data(), count);
      ConvertElements(F32, to.type, wide.data(), expected.data(), count);
      if (from.type == F16 && to.type == F8E5M2) {  // Payloads are kept.
        for (int64_t i = 0; i < count; ++i) {
          if (std::isnan(wide[i])) expected[i] |= static_cast<char>(i >> 8);
        }
      }
      EXPECT_TRUE(direct == expected) << from.name << " to " << to.name;
    }
  }
}

TEST_P(ConvertTest, WideIntegersRoundOnce) {
  const int64_t tie = (int64_t{1} << 62) + (int64_t{1} << 54);
  EXPECT_THAT(
      Converted<uint16_t>(S64, BF16, std::vector{tie, tie + 1, -tie, -tie - 1}),
      ElementsAre(0x5e80, 0x5e81, 0xde80, 0xde81));
  EXPECT_THAT(Converted<uint16_t>(S32, BF16, std::vector{0x40400001}),
              ElementsAre(0x4e81));
}

TEST_P(ConvertTest, FloatsSaturateInIntegersAndNanIsZero) {
  const std::vector<double> in = {-kInf, -8.9, -0.5, 7.9, 0x1p63, kNan};
  EXPECT_THAT(Converted<uint8_t>(F64, S4, in), ElementsAre(8, 8, 0, 7, 7, 0));
  EXPECT_THAT(Converted<uint8_t>(F64, S1, in), ElementsAre(1, 1, 0, 0, 0, 0));
  EXPECT_THAT(Converted<uint32_t>(F64, U32, in),
              ElementsAre(0, 0, 0, 7, UINT32_MAX, 0));
  EXPECT_THAT(Converted<int64_t>(F64, S64, in),
              ElementsAre(INT64_MIN, -8, 0, 7, INT64_MAX, 0));
}

TEST_P(ConvertTest, IntegersKeepTheirLowBits) {
  EXPECT_THAT(Converted<uint8_t>(S32, S4, std::vector{8, -1, 17}),
              ElementsAre(8, 15, 1));
  EXPECT_THAT(Converted<int64_t>(S4, S64, std::vector<uint8_t>{8, 15, 7}),
              ElementsAre(-8, -1, 7));
}

TEST_P(ConvertTest, PredIsTrueForAllButZeros) {
  EXPECT_THAT(Converted<uint8_t>(F64, PRED, std::vector{-0.0, 1e-320, kNan}),
              ElementsAre(0, 1, 1));
}

TEST_P(ConvertTest, RealsBecomeComplexButNotTheReverse) {
  EXPECT_THAT(Converted<complex64>(S8, C64, std::vector<int8_t>{-3, 2}),
              ElementsAre(complex64(-3, 0), complex64(2, 0)));
  EXPECT_FALSE(CanConvert(C64, F32));
  EXPECT_FALSE(CanConvert(TUPLE, F32));
}

TEST_P(ConvertTest, LongRunsAreSplitWithoutGaps) {
  std::vector<int32_t> in(2'000'003);
  std::iota(in.begin(), in.end(), -7);
  EXPECT_TRUE(Converted<double>(S32, F64, in) ==
              std::vector<double>(in.begin(), in.end()));
  EXPECT_EQ(FirstMisfit(S32, F32, in), in.size());
  in.assign(in.size(), 1);
  in[600'000] = in[900'000] = 256;
  EXPECT_EQ(FirstMisfit(S32, U8, in), 600'000);
}

TEST(UnrepresentableTest, OverflowStartsAtTheLastTie) {
  EXPECT_EQ(FirstMisfit(F64, F16, std::vector{65519.9, kInf, kNan, 65520.}), 3);
  EXPECT_EQ(FirstMisfit(F64, F8E4M3FN, std::vector{-464., kNan, 464.1}), 2);
  EXPECT_EQ(FirstMisfit(F64, F4E2M1FN, std::vector{6.9, 1e-9, 7.}), 2);
  EXPECT_EQ(FirstMisfit(C128, C64, std::vector<complex128>{1, {0, 1e39}}), 1);
}

TEST(UnrepresentableTest, ValuesThatTheTypeLacksAreFound) {
  EXPECT_EQ(FirstMisfit(F64, F8E4M3FN, std::vector{1., kInf}), 1);
  EXPECT_EQ(FirstMisfit(F64, F4E2M1FN, std::vector{1., kNan}), 1);
  EXPECT_EQ(FirstMisfit(F64, F8E8M0FNU, std::vector{1e-300, 0.}), 1);
  EXPECT_EQ(FirstMisfit(F64, S32, std::vector{1., kNan}), 1);
  EXPECT_EQ(FirstMisfit(F64, PRED, std::vector{0., 1., 0.5}), 2);
}

TEST(UnrepresentableTest, IntegerRangesAreExact) {
  EXPECT_EQ(FirstMisfit(F64, S8, std::vector{-128.9, 127.9, 128.}), 2);
  EXPECT_EQ(FirstMisfit(F64, S64, std::vector{-0x1p63, 0x1p63}), 1);
  EXPECT_EQ(FirstMisfit(S64, U64, std::vector<int64_t>{INT64_MAX, -1}), 1);
  EXPECT_EQ(FirstMisfit(U64, S64, std::vector<uint64_t>{INT64_MAX, ~0ULL}), 1);
  EXPECT_EQ(FirstMisfit(S8, S4, std::vector<int8_t>{-8, 7, -9}), 2);
}

}  // namespace
}  // namespace xla::internal
