#include <deque>
#include <iterator>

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
using testing::HasSubstr;
using testing::Not;

// The length and the shape, without any array.
std::string Header(absl::string_view shape) {
  const std::string proto = S(shape).ToProto().SerializeAsString();
  return static_cast<char>(proto.size()) + std::string(7, '\0') + proto;
}

TEST(LiteralSerializeTest, AStaticDimensionsSlotHoldsItsSize) {
  Literal literal = LiteralUtil::CreateR2<uint8_t>({{1, 2, 3}, {4, 5, 6}});
  literal.SetDynamicSize(0, 1);
  EXPECT_EQ(
      literal.SerializeAsString().value(),
      Header("u8[<=2,3]") + test::FromHex("0100000003000000010203040506"));
}

TEST(LiteralSerializeTest,
     AStaticDimensionsSlotIsIgnoredAndADynamicOnesChecked) {
  const std::string header = Header("u8[<=2,1]");
  EXPECT_EQ(Literal::DeserializeFromString(
                header + test::FromHex("01000000555555550708"))
                .value()
                .ToStringOneline(),
            "u8[<=2,1](1,1) { {7} }");
  EXPECT_THAT(Literal::DeserializeFromString(
                  header + test::FromHex("03000000010000000708")),
              FailsWith(HasSubstr("not 3")));
}

TEST(LiteralSerializeTest, EveryCutAndAnySurplusIsRefused) {
  const std::string bytes =
      MakeFakeLiteral(S("(u4[3], f32[<=2])"))->SerializeAsString().value();
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(Literal::DeserializeFromString(bytes.substr(0, size)),
                Not(IsOk()))
        << size;
  }
  EXPECT_THAT(Literal::DeserializeFromString(bytes + "x"),
              FailsWith(HasSubstr("needs 14 bytes after the shape, but 15")));
}

TEST(LiteralSerializeTest, HugeClaimsAreRefusedBeforeAllocating) {
  EXPECT_THAT(
      Literal::DeserializeFromString(Header("f32[1000000000,1000000000]")),
      StatusIs(absl::StatusCode::kInvalidArgument, HasSubstr("but 0 follow")));
  EXPECT_THAT(Literal::DeserializeFromString(std::string(9, '\xff')),
              FailsWith(HasSubstr("but 1 follow")));
}

TEST(LiteralSerializeTest, WorksWithAnyIteratorsAndLongPackedArrays) {
  const Literal literal =
      MakeFakeLiteral(S("(pred[70001], s2[70003])")).value();
  std::deque<char> bytes;
  TF_ASSERT_OK(literal.Serialize(std::back_inserter(bytes)));
  EXPECT_EQ(static_cast<int64_t>(bytes.size()),
            literal.SerializedSize().value());
  EXPECT_TRUE(Literal::Deserialize(bytes.begin(), bytes.end()).value() ==
              literal);
}

}  // namespace
}  // namespace xla
