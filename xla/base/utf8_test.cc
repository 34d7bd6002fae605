#include "xla/base/utf8.h"

#include "gtest/gtest.h"

namespace xla::internal {
namespace {

TEST(Utf8Test, CharactersOfEveryLengthAndControlCodesPass) {
  EXPECT_TRUE(IsUtf8(""));
  EXPECT_TRUE(IsUtf8("\t\n\xc2\x85\xe2\x82\xac\xf4\x8f\xbf\xbf"));
}

TEST(Utf8Test, BrokenSequencesFail) {
  for (const char* text :
       {"\xff", "\xc0\x80", "\xed\xa0\x80", "\xe2\x82", "\xf4\x90\x80\x80"}) {
    EXPECT_FALSE(IsUtf8(text)) << testing::PrintToString(text);
  }
}

}  // namespace
}  // namespace xla::internal
