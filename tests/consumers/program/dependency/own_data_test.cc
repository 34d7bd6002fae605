// A test of a module that is not the root, which loads that module's file.

#include "gtest/gtest.h"
#include "xla/testing/fixture.h"

namespace xla {
namespace {

TEST(DependencyTest, FindsItsFileWithAndWithoutTheModulesName) {
  EXPECT_EQ(fixture::Load("seven.txt").Get<float>({}), 7);
  EXPECT_EQ(fixture::Load("dependency/seven.txt").Get<float>({}), 7);
}

}  // namespace
}  // namespace xla
