#include "xla/mlir/dense_attribute.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/literal_parser.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::string Read(absl::string_view text) {
  const absl::StatusOr<Literal> values = ParseMlirAttribute(text);
  return values.ok() ? values->ToStringOneline()
                     : std::string(values.status().message());
}

std::string Written(absl::string_view literal, int64_t most_listed = 100) {
  return ToMlirAttribute(ParseLiteral(literal).value(), most_listed).value();
}

TEST(DenseAttributeTest, ListsSplatsAndHexAreRead) {
  EXPECT_EQ(Read("dense<[[1, -2], // Row 0.\n [3, 0x10]]> : tensor<2x2xi32>"),
            "s32[2,2] { { 1, -2 }, { 3, 16 } }");
  EXPECT_EQ(Read("dense<1.5e+00> : vector<2xbf16>"), "bf16[2] {1.5, 1.5}");
  EXPECT_EQ(Read("dense<(1.0,-2.0)> : tensor<complex<f32>>"), "c64[] (1, -2)");
  EXPECT_EQ(Read("dense<> : tensor<0xf32>"), "f32[0] {}");
  EXPECT_EQ(Read(R"(dense<"0x0100fFFF0A0b"> : tensor<3xui16>)"),
            "u16[3] {1, 65535, 2826}");
  EXPECT_EQ(Read(R"(dense<"0x0000803F"> : tensor<2xf32>)"), "f32[2] {1, 1}");
}

TEST(DenseAttributeTest, HexNumberGivesTheBitsOfAFloat) {
  EXPECT_EQ(Read("dense<[0xFF800000, 0x3F800000]> : tensor<2xf32>"),
            "f32[2] {-inf, 1}");
  EXPECT_THAT(Read("dense<0x10000> : tensor<f16>"), HasSubstr("outside"));
  EXPECT_THAT(Read("dense<-0x3C00> : tensor<f16>"), HasSubstr("not a number"));
}

TEST(DenseAttributeTest, OnlySignlessIntegersWrap) {
  EXPECT_EQ(Read("dense<[255, -128]> : tensor<2xi8>"), "s8[2] {-1, -128}");
  EXPECT_THAT(Read("dense<256> : tensor<i8>"), HasSubstr("outside the range"));
  EXPECT_THAT(Read("dense<255> : tensor<si8>"), HasSubstr("outside the range"));
  EXPECT_THAT(Read("dense<-1> : tensor<ui8>"), HasSubstr("outside the range"));
}

TEST(DenseAttributeTest, SizeTellsWhetherBitsArePacked) {
  EXPECT_EQ(Read(R"(dense<"0x05"> : tensor<3xi1>)"), "pred[3] {1, 0, 1}");
  EXPECT_EQ(Read(R"(dense<"0x010001"> : tensor<3xi1>)"), "pred[3] {1, 0, 1}");
  for (const char* all : {"0xFF", "0x01", "0xFF01"}) {
    EXPECT_EQ(Read(absl::StrCat("dense<\"", all, "\"> : tensor<9xi1>")),
              "pred[9] {1, 1, 1, 1, 1, 1, 1, 1, 1}");
  }
  EXPECT_THAT(Read(R"(dense<"0x01"> : tensor<3xi1>)"), HasSubstr("ambiguous"));
}

TEST(DenseAttributeTest, ValuesMustMatchTheType) {
  EXPECT_EQ(Read("dense<[[1, 2],\n[3]]> : tensor<2x2xi8>"),
            "attribute:2: dimension 1 of s8[2,2] has size 2, but a list has 1");
  EXPECT_THAT(Read("dense<[1, 2]> : tensor<1xi8>"), HasSubstr("has more"));
  EXPECT_THAT(Read("dense<[1]> : tensor<9999999999xi8>"),
              HasSubstr("too short"));
  EXPECT_THAT(Read(R"(dense<"0x0102"> : tensor<9999999999xi8>)"),
              HasSubstr("hex data has 2"));
  EXPECT_THAT(Read(R"(dense<"0x0G"> : tensor<i8>)"), HasSubstr("hex digits"));
  EXPECT_THAT(Read(R"(dense<"0x21"> : tensor<i4>)"), HasSubstr("is no s4"));
  EXPECT_THAT(Read("dense<1,5> : tensor<f32>"), HasSubstr("found \",\""));
  EXPECT_THAT(Read("dense<> : tensor<f32>"), HasSubstr("expected a value"));
  EXPECT_THAT(Read("dense<1> : tensor<i8> x"), HasSubstr("nothing but one"));
}

TEST(DenseAttributeTest, SplatCountsTowardTheLimit) {
  EXPECT_THAT(ParseMlirAttribute("dense<0> : tensor<1025xi8>", 1024),
              FailsWith(HasSubstr("would expand")));
}

TEST(DenseAttributeTest, WritesWhatMlirParses) {
  EXPECT_EQ(Written("s32[2,2]{0,1} {{1,2},{3,4}}"),
            "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>");
  EXPECT_EQ(Written("f32[4] {1, 1e+20, -inf, nan}"),
            "dense<[1.0, 1.0e+20, 0xFF800000, 0x7FC00000]> : tensor<4xf32>");
  EXPECT_EQ(Written("u8[2] {7, 7}"), "dense<7> : tensor<2xui8>");
  EXPECT_EQ(Written("f8e5m2[0] {}"), "dense<> : tensor<0xf8E5M2>");
  EXPECT_EQ(Written("s4[2] {-1, 2}", 1), R"(dense<"0x0F02"> : tensor<2xi4>)");
  EXPECT_EQ(Written("pred[2] {1, 0}", 1),
            "dense<[true, false]> : tensor<2xi1>");
  EXPECT_THAT(ToMlirAttribute(ParseLiteral("(s8[] 1)").value()),
              FailsWith(HasSubstr("one array")));
}

TEST(DenseAttributeTest, EveryTypeKeepsItsBitsInListsAndInHex) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    Literal array(ShapeUtil::MakeShape(type.type, {4, 64}));
    auto* const bytes = static_cast<uint8_t*>(array.untyped_data());
    for (int i = 0; i < array.size_bytes(); ++i) {
      bytes[i] = (i * 37 + i / 256) % (type.bits < 8 ? 1 << type.bits : 256);
    }
    for (const int most_listed : {0, 1000}) {
      const std::string text = ToMlirAttribute(array, most_listed).value();
      EXPECT_EQ(ParseMlirAttribute(text).value(), array) << text;
    }
  }
}

TEST(DenseAttributeTest, HexMayCrossTheBlocksOfReading) {
  Literal array(ShapeUtil::MakeShape(S32, {100001}));
  for (int i = 0; i < 100001; ++i) array.data<int32_t>()[i] = i * 7919;
  const std::string text = ToMlirAttribute(array).value();
  EXPECT_THAT(text, StartsWith("dense<\"0x00000000EF1E0000"));
  EXPECT_TRUE(ParseMlirAttribute(text).value() == array);
}

TEST(DenseAttributeTest, TypesGoBothWays) {
  EXPECT_EQ(ParseMlirType("memref<2 x 0xindex, 1>")->ToString(), "s64[2,0]");
  EXPECT_EQ(ToMlirType(ShapeUtil::MakeShape(C128, {3})).value(),
            "tensor<3xcomplex<f64>>");
  EXPECT_THAT(ParseMlirType("tensor<?xf32>"), FailsWith(HasSubstr("static")));
  EXPECT_THAT(ParseMlirType("tensor<2xi24>"), FailsWith(HasSubstr("\"i24\"")));
}

}  // namespace
}  // namespace xla
