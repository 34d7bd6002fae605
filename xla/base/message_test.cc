#include "xla/base/message.h"

#include "gtest/gtest.h"

namespace xla::internal {
namespace {

TEST(MessageTest, ControlCharactersAndBrokenUtf8AreEscaped) {
  EXPECT_EQ(Printable("é\x1b[2J\n"), "é\\x1b[2J\\x0a");
  EXPECT_EQ(Printable("\xc2\x9b \xff \xe2\x82"), "\\xc2\\x9b \\xff \\xe2\\x82");
}

TEST(MessageTest, LongTextIsCutBetweenCharacters) {
  EXPECT_EQ(Quoted("aéb", 2), "\"aé...\"");
}

TEST(MessageTest, SizesHaveThreeDigitsAndAUnit) {
  EXPECT_EQ(HumanBytes(1023), "1023 B");
  EXPECT_EQ(HumanBytes(1536), "1.5 KiB");
  EXPECT_EQ(HumanBytes(int64_t{1000} << 20), "1000 MiB");
}

}  // namespace
}  // namespace xla::internal
