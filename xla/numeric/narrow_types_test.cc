#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <sstream>
#include <string>
#include <utility>

#include "absl/base/casts.h"
#include "absl/hash/hash.h"
#include "gtest/gtest.h"
#include "xla/numeric/element_type.h"
#include "xla/types.h"

namespace xla::internal {
namespace {

template <typename T>
using Limits = std::numeric_limits<T>;

TEST(ElementTypeTest, RowsAreFoundByEnumValue) {
  for (const ElementType& row : kArrayElementTypes) {
    EXPECT_EQ(ElementTypeOf(row.type).name, row.name);
    const auto* field =
        LiteralProto::descriptor()->FindFieldByNumber(row.proto_field);
    EXPECT_EQ(std::string(field->name()), std::string(row.name) + "s");
  }
  EXPECT_FALSE(ElementTypeOf(TOKEN).is_array());
  EXPECT_EQ(ElementTypeOf(static_cast<PrimitiveType>(-5)).type,
            PRIMITIVE_TYPE_INVALID);
}

TEST(FloatFormatTest, EveryValueEncodesToItselfAndTiesGoToEven) {
  for (const ElementType& row : kArrayElementTypes) {
    const FloatFormat& format = row.format;
    if (!row.is_float() || row.bytes > 2 || !format.has_sign()) continue;
    for (uint64_t low = 0; low < format.largest(); ++low) {
      const double value = DecodeNarrowFloat(format, low);
      const double tie = (value + DecodeNarrowFloat(format, low + 1)) / 2;
      ASSERT_EQ(EncodeFloat(format, value), low) << row.name;
      ASSERT_EQ(EncodeFloat(format, tie), low + low % 2) << row.name;
      ASSERT_EQ(EncodeFloat(format, std::nextafter(tie, 0)), low);
      ASSERT_EQ(EncodeFloat(format, std::nextafter(tie, INFINITY)), low + 1);
    }
  }
}

TEST(FloatFormatTest, FloatsEncodeAsDoublesDo) {
  for (const ElementType& row : kArrayElementTypes) {
    if (!row.is_float() || row.bytes > 2) continue;
    // Every tie of every format, and the floats on both sides of it.
    for (uint32_t top = 0; top < 1 << 20; top += row.bytes == 1 ? 32 : 1) {
      for (const uint32_t bits :
           {(top << 12) - 1, top << 12, (top << 12) + 1}) {
        const auto value = absl::bit_cast<float>(bits);
        if (EncodeNarrowFloat(row.format, value) ==
            EncodeFloat(row.format, value))
          continue;
        FAIL() << row.name << " of " << std::hexfloat << value;
      }
    }
  }
}

template <typename T>
void ExpectArithmeticAsInDoubles(int step) {
  const int patterns = 1 << T::format().bits();
  for (int i = 0; i < patterns; i += step) {
    for (int j = 0; j < patterns; j += step) {
      const T a = T::FromRep(i);
      const T b = T::FromRep(j);
      const double x = a;
      const double y = b;
      for (const auto& [actual, exact] :
           {std::pair(a + b, x + y), std::pair(a * b, x * y),
            std::pair(a / b, x / y)}) {
        if (std::isnan(exact) || actual.rep() == T(exact).rep()) continue;
        FAIL() << x << " and " << y << " give " << actual << " for " << exact;
      }
    }
  }
}

TEST(NarrowFloatTest, ArithmeticRoundsOnce) {
  ExpectArithmeticAsInDoubles<bfloat16>(131);
  ExpectArithmeticAsInDoubles<half>(131);
  ExpectArithmeticAsInDoubles<tsl::float8_e4m3fn>(1);
  ExpectArithmeticAsInDoubles<tsl::float8_e5m2fnuz>(1);
  ExpectArithmeticAsInDoubles<tsl::float8_e8m0fnu>(1);
}

TEST(NarrowFloatTest, Bf16ArithmeticIsThatOfFloatRounded) {
  for (uint32_t bits = 0; bits < 1 << 16; ++bits) {
    const auto x = absl::bit_cast<bfloat16>(static_cast<uint16_t>(bits));
    const auto exact = static_cast<float>(x);
    const auto product = static_cast<float>(x * bfloat16(1.7F));
    const auto expected = static_cast<float>(
        bfloat16(exact * static_cast<float>(bfloat16(1.7F))));
    ASSERT_TRUE(std::isnan(exact) ? std::isnan(product) : product == expected)
        << bits;
  }
}

TEST(NarrowFloatTest, LargestValuesAreThePublishedOnes) {
  EXPECT_EQ(Limits<half>::max(), 65504);
  EXPECT_EQ(Limits<tsl::float8_e5m2>::max(), 57344);
  EXPECT_EQ(Limits<tsl::float8_e4m3>::max(), 240);
  EXPECT_EQ(Limits<tsl::float8_e3m4>::max(), 15.5);
  EXPECT_EQ(Limits<tsl::float8_e4m3fn>::max(), 448);
  EXPECT_EQ(Limits<tsl::float8_e4m3b11fnuz>::lowest(), -30);
  EXPECT_EQ(Limits<tsl::float8_e8m0fnu>::lowest(), 0x1p-127);
  EXPECT_EQ(Limits<tsl::float4_e2m1fn>::max(), 6);
  EXPECT_EQ(Limits<bfloat16>::epsilon(), 0x1p-7);
}

TEST(NarrowFloatTest, OverflowGivesInfinityElseNanElseTheLargestValue) {
  EXPECT_TRUE(isinf(half(65520)));
  EXPECT_EQ(tsl::float8_e4m3fn(464), 448);
  EXPECT_TRUE(isnan(tsl::float8_e4m3fn(465)));
  EXPECT_EQ(tsl::float4_e2m1fn(-INFINITY), -6);
}

TEST(NarrowFloatTest, ConstructionRoundsOnce) {
  EXPECT_EQ(half(1870.5000000000002), 1871);
  EXPECT_EQ(bfloat16((int64_t{257} << 54) + 1).rep(), 0x5e81);
}

TEST(NarrowFloatTest, LongDoublesBesideATieRoundOnce) {
  EXPECT_EQ(half(std::nextafter(1870.5L, 2000.0L)), 1871);
  EXPECT_EQ(half(std::nextafter(-1870.5L, -2000.0L)), -1871);
  EXPECT_EQ(half(std::nextafter(1871.5L, 0.0L)), 1871);
  EXPECT_EQ(half(1870.5L), 1870);
  EXPECT_TRUE(isinf(half(std::numeric_limits<long double>::max())));
  EXPECT_TRUE(isnan(half(std::numeric_limits<long double>::quiet_NaN())));
}

TEST(NarrowFloatTest, TypesWithoutNegativeZeroNeverMakeOne) {
  EXPECT_EQ((-tsl::float8_e4m3fnuz(0)).rep(), 0);
  EXPECT_EQ(tsl::float8_e4m3fnuz(-1e-9).rep(), 0);
}

TEST(NarrowFloatTest, ExponentOnlyTypeHasNoZeroAndRoundsTiesUp) {
  using E8M0 = tsl::float8_e8m0fnu;
  EXPECT_TRUE(isnan(E8M0(0)));
  EXPECT_TRUE(isnan(E8M0(-1)));
  EXPECT_EQ(E8M0(3), 4);
  EXPECT_EQ(E8M0(1e-300), 0x1p-127);
  EXPECT_EQ(E8M0(0x1.7ffp-127), 0x1p-127);
}

TEST(NarrowFloatTest, ArithmeticRoundsToTheType) {
  EXPECT_EQ(bfloat16(256) + bfloat16(1), 256);
  EXPECT_EQ(half(1) / half(3), half(1.0 / 3));
  EXPECT_EQ(abs(half(-2)), 2);
}

TEST(NarrowFloatTest, BothZerosHashAlike) {
  EXPECT_EQ(std::hash<half>()(half(0.0)), std::hash<half>()(half(-0.0)));
  EXPECT_EQ(absl::Hash<half>()(half(0.0)), absl::Hash<half>()(half(-0.0)));
}

TEST(NarrowIntTest, ValueLiesInTheLowBits) {
  EXPECT_EQ(absl::bit_cast<uint8_t>(s4(-1)), 0x0f);
  EXPECT_EQ(absl::bit_cast<s4>(uint8_t{0xf7}), 7);
}

TEST(NarrowIntTest, ArithmeticWraps) {
  EXPECT_EQ(s4(7) + s4(1), -8);
  EXPECT_EQ(u2(0) - u2(1), 3);
  EXPECT_EQ(s4(-8) >> 1, -4);
  EXPECT_EQ(Limits<s1>::min(), -1);
  EXPECT_EQ(Limits<u4>::max(), 15);
}

TEST(NarrowTypesTest, StreamAsNumbers) {
  std::ostringstream text;
  text << s4(-3) << " " << half(1.5);
  EXPECT_EQ(text.str(), "-3 1.5");
}

}  // namespace
}  // namespace xla::internal
