#include "xla/map_util.h"

#include <map>
#include <set>
#include <string>

#include "gtest/gtest.h"

namespace xla {
namespace {

TEST(MapUtilTest, FindsWhatWasInserted) {
  std::map<std::string, int> ranks;
  InsertOrDie(&ranks, "matrix", 2);
  ++FindOrDie(ranks, "matrix");
  EXPECT_TRUE(ContainsKey(ranks, "matrix"));
  EXPECT_FALSE(ContainsKey(ranks, "vector"));
  EXPECT_EQ(FindOrDefault(ranks, "matrix", -1), 3);
  EXPECT_EQ(FindOrDefault(ranks, "vector", -1), -1);
}

TEST(MapUtilDeathTest, MissingKeyAborts) {
  const std::map<int, int> empty;
  EXPECT_DEATH(FindOrDie(empty, 1), "FindOrDie");
}

TEST(MapUtilDeathTest, RepeatedKeyAborts) {
  std::set<int> seen = {1};
  EXPECT_DEATH(InsertOrDie(&seen, 1), "InsertOrDie");
}

}  // namespace
}  // namespace xla
