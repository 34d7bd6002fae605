// A test of another project, which loads a data file.

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/literal_util.h"
#include "xla/testing/fixture.h"
#include "xla/tests/literal_test_util.h"

namespace xla {
namespace {

TEST(ConsumerTest, LoadsItsDataFile) {
  const Literal expected = LiteralUtil::CreateR1<float>({1.5, 2.5});
  EXPECT_TRUE(LiteralTestUtil::Equal(expected, fixture::Load("pair.txt")));
  EXPECT_THAT(expected, fixture::MatchesGolden("pair.txt"));
}

}  // namespace
}  // namespace xla
