// Any byte other than zero is a true pred.

#include <string>

#include "absl/hash/hash.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/literal_comparison.h"
#include "xla/literal_util.h"
#include "xla/text_literal_writer.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::HasSubstr;

// The bytes from `first` to 255.
Literal Bytes(int first) {
  Literal literal(ShapeUtil::MakeShape(PRED, {256 - first}));
  auto* bytes = static_cast<uint8_t*>(literal.untyped_data());
  for (int value = first; value < 256; ++value) *bytes++ = value;
  return literal;
}

class PredTest : public testing::Test {
 protected:
  PredTest() {
    plain_.PopulateWithValue(true);
    plain_.Set<bool>({0}, false);
  }

  const Literal odd_ = Bytes(0);
  Literal plain_ = Literal(odd_.shape());
};

TEST_F(PredTest, IsSavedAsOne) {
  EXPECT_EQ(*odd_.SerializeAsString(), *plain_.SerializeAsString());
  EXPECT_EQ(odd_.ToProto().SerializeAsString(),
            plain_.ToProto().SerializeAsString());
  EXPECT_EQ(Literal::DeserializeFromString(*Bytes(254).SerializeAsString())
                ->ToString(),
            "pred[2] {1, 1}");
}

TEST_F(PredTest, IsEqualAndHashesAlike) {
  EXPECT_EQ(odd_, plain_);
  using Key = Literal::AbslHashable<true>;
  EXPECT_EQ(absl::HashOf(Key(odd_)), absl::HashOf(Key(plain_)));
  TF_EXPECT_OK(literal_comparison::Equal(odd_, plain_));
  plain_.Set<bool>({2}, false);
  EXPECT_NE(odd_, plain_);
  EXPECT_THAT(literal_comparison::Equal(odd_, plain_),
              FailsWith(HasSubstr("1 of 256")));
}

TEST_F(PredTest, CountsAsOne) {
  EXPECT_TRUE(Bytes(2).IsAll(1));
  EXPECT_TRUE(Bytes(2).IsAllFirst());
  EXPECT_FALSE(odd_.IsAll(1));
  EXPECT_EQ(odd_.CountEqual(1), 255);
  EXPECT_EQ(odd_.GetIntegralAsS64({2}), 1);
}

TEST_F(PredTest, IsReadAsAValidBool) {
  int sum = 0;
  odd_.EachCell<bool>([&](absl::Span<const int64_t>, bool x) { sum += x; });
  EXPECT_EQ(sum, 255);
  EXPECT_EQ(static_cast<int>(odd_.Get<bool>({2})), 1);
}

TEST_F(PredTest, ConvertsAndPrintsAsOne) {
  for (const PrimitiveType type : {PRED, S4, U8, S32, F8E5M2, F16, F32, C64}) {
    EXPECT_EQ(*odd_.Convert(type), *plain_.Convert(type));
  }
  EXPECT_EQ(odd_.ToString(), plain_.ToString());
  EXPECT_EQ(*TextLiteralWriter::WriteToString(odd_),
            *TextLiteralWriter::WriteToString(plain_));
}

}  // namespace
}  // namespace xla
