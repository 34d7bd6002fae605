#include "xla/base/parallel.h"

#include <atomic>
#include <cstdlib>
#include <vector>

#include "gmock/gmock.h"

namespace xla::internal {
namespace {

TEST(ParallelForTest, CoversEachIndexOnceWithAnyThreadCount) {
  for (const int threads : {1, 2, 7}) {
    const ScopedThreadLimit limit(threads);
    std::vector<int> visits(1003);
    ParallelFor(1003, 10, [&](int64_t begin, int64_t end) {
      EXPECT_EQ(begin % 10, 0);
      for (int64_t i = begin; i < end; ++i) ++visits[i];
    });
    EXPECT_THAT(visits, testing::Each(1));
  }
}

TEST(ParallelForTest, WorkersStartNoThreadsOfTheirOwn) {
  std::atomic<int> limits{0};
  RunWorkers(3, [&](int) { limits += ThreadLimit(); });
  EXPECT_EQ(limits, 3);
}

TEST(ThreadLimitTest, ScopeWinsOverTheEnvironment) {
  setenv("XLIT_THREADS", "5", 1);
  {
    const ScopedThreadLimit limit(3);
    EXPECT_EQ(ThreadLimit(), 3);
  }
  EXPECT_EQ(ThreadLimit(), 5);
  unsetenv("XLIT_THREADS");
}

}  // namespace
}  // namespace xla::internal
