#include "xla/primitive_util.h"

#include <cstdint>
#include <limits>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using namespace primitive_util;  // NOLINT(google-build-using-namespace)

TEST(PrimitiveUtilTest, NativeTypesMatchTheTable) {
  for (const internal::ElementType& row : internal::kArrayElementTypes) {
    ArrayTypeSwitch<void>(
        [&](auto type) {
          EXPECT_EQ(NativeToPrimitiveType<NativeTypeOf<type>>(), row.type);
          EXPECT_EQ(sizeof(NativeTypeOf<type>), ByteWidth(row.type));
        },
        row.type);
  }
}

TEST(PrimitiveUtilTest, EveryNameLeadsBackToItsType) {
  for (const internal::ElementType& row : internal::kElementTypes) {
    if (row.type == PRIMITIVE_TYPE_INVALID) continue;
    EXPECT_THAT(StringToPrimitiveType(LowercasePrimitiveTypeName(row.type)),
                test::IsOkAndHolds(row.type));
  }
  for (const char* name : {"", "F32", "f3", "f322", "primitive_type_invalid"}) {
    EXPECT_FALSE(IsPrimitiveTypeName(name)) << name;
  }
}

TEST(PrimitiveUtilTest, FormatOfF32IsThatOfFloat) {
  using Limits = std::numeric_limits<float>;
  EXPECT_EQ(SignificandWidth(F32), Limits::digits);
  EXPECT_EQ(UnderflowExponent(F32), Limits::min_exponent);
  EXPECT_EQ(OverflowExponent(F32), Limits::max_exponent);
}

TEST(PrimitiveUtilTest, CastMustKeepRangeAndPrecision) {
  EXPECT_TRUE(CastPreservesValues(U8, BF16));
  EXPECT_TRUE(CastPreservesValues(F32, C64));
  EXPECT_FALSE(CastPreservesValues(S32, F32));
  EXPECT_FALSE(CastPreservesValues(BF16, F16));
  EXPECT_FALSE(CastPreservesValues(S8, U64));
  EXPECT_FALSE(CastPreservesValues(PRED, F8E8M0FNU));
  EXPECT_TRUE(CastPreservesValues(F4E2M1FN, F6E2M3FN));
  EXPECT_TRUE(CastPreservesValues(F6E3M2FN, F8E5M2));
  EXPECT_TRUE(CastPreservesValues(S4, F6E3M2FN));
  EXPECT_FALSE(CastPreservesValues(S4, F6E2M3FN));
  EXPECT_FALSE(CastPreservesValues(F6E2M3FN, F6E3M2FN));
}

TEST(PrimitiveUtilTest, RangeOutranksPrecision) {
  EXPECT_EQ(HigherPrecisionType(F16, BF16), BF16);
  EXPECT_EQ(HigherPrecisionType(C64, F64), C64);
  EXPECT_EQ(HigherPrecisionType(U8, S8), S8);
}

TEST(PrimitiveUtilTest, NegativeNumberFitsNoUnsignedType) {
  EXPECT_FALSE(FitsInIntegralType(-1, U64));
  EXPECT_TRUE(FitsInIntegralType(-8, S4));
  EXPECT_FALSE(FitsInIntegralType(8, S4));
}

TEST(PrimitiveUtilTest, WiderIntegerRepresentsANarrowerOne) {
  EXPECT_TRUE(IsCanonicalRepresentation<int32_t>(S8));
  EXPECT_FALSE(IsCanonicalRepresentation<uint16_t>(S16));
  EXPECT_FALSE(IsCanonicalRepresentation<double>(F32));
}

TEST(PrimitiveUtilDeathTest, WrongKindOfTypeAborts) {
  EXPECT_DEATH(BitWidth(TUPLE), "BitWidth is not defined for the type tuple");
  EXPECT_DEATH(ComplexTypeSwitch<void>([](auto) {}, F32),
               "ComplexTypeSwitch.*f32");
}

}  // namespace
}  // namespace xla
