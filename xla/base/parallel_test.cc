#include "xla/base/parallel.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <vector>

#include "gmock/gmock.h"

namespace xla::internal {
namespace {

// Returns only if all `workers` run at once.
void RunTogether(
    int workers, absl::FunctionRef<void(int)> work = [](int) {}) {
  std::atomic<int> arrived{0};
  RunWorkers(workers, [&](int worker) {
    ++arrived;
    while (arrived < workers) std::this_thread::yield();
    work(worker);
  });
}

bool CountsToAThousand() {
  const ScopedThreadLimit limit(4);
  std::atomic<int64_t> count{0};
  ParallelFor(1000, 10,
              [&](int64_t begin, int64_t end) { count += end - begin; });
  return count == 1000;
}

bool IsBlocked(int signal) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return sigismember(&blocked, signal) == 1;
}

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

TEST(ParallelForTest, ServesSeveralCallersAtOnce) {
  std::vector<std::thread> callers(4);
  for (std::thread& caller : callers) {
    caller = std::thread([] {
      for (int i = 0; i < 200; ++i) EXPECT_TRUE(CountsToAThousand());
    });
  }
  for (std::thread& caller : callers) caller.join();
}

TEST(ParallelForTest, LargerPoolDoesNotRaiseTheLimit) {
  RunTogether(6);
  const ScopedThreadLimit limit(2);
  std::atomic<int> running{0};
  ParallelFor(1000, 1, [&](int64_t, int64_t) {
    EXPECT_LE(++running, 2);
    std::this_thread::yield();
    --running;
  });
}

TEST(RunWorkersTest, EachWorkerHasItsOwnNumberAndALimitOfOne) {
  std::vector<int> limits(3);
  RunTogether(3, [&](int worker) { limits[worker] += ThreadLimit(); });
  EXPECT_THAT(limits, testing::Each(1));
}

TEST(RunWorkersTest, ThreadsAreReused) {
  std::atomic<int> threads{0};
  for (int i = 0; i < 20; ++i) {
    RunTogether(2,
                [&](int) { [[maybe_unused]] thread_local int _ = ++threads; });
  }
  EXPECT_LE(threads, 8);  // No test here asks for more.
}

TEST(RunWorkersTest, CallThatFindsThePoolBusyDoesTheWorkItself) {
  RunTogether(8, [](int) { EXPECT_TRUE(CountsToAThousand()); });
}

TEST(RunWorkersTest, WorkersTakeTheCallersRoundingModeAndSignalMask) {
  RunTogether(3);
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &one, nullptr);
  std::fesetround(FE_UPWARD);
  RunTogether(3, [](int) {
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    EXPECT_TRUE(IsBlocked(SIGUSR1));
    EXPECT_FALSE(IsBlocked(SIGBUS));
  });
  std::fesetround(FE_TONEAREST);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
}

TEST(RunWorkersTest, ExceptionOnTheCallerWaitsForTheOtherWorkers) {
  int finished = 0;
  const auto work = [&](int worker) {
    if (worker == 0) throw std::runtime_error("from worker 0");
    for (int i = 0; i < 100; ++i) std::this_thread::yield();
    ++finished;
  };
  EXPECT_THROW(RunTogether(2, work), std::runtime_error);
  EXPECT_EQ(finished, 1);
  RunTogether(2);
}

class ChildProcessTest : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("XLIT_SANITIZER") != nullptr) {
      GTEST_SKIP() << "sanitizers do not support threads after such a fork";
    }
  }

  // Whether `check` holds in a forked child, which then exits normally.
  static bool HoldsInChild(absl::FunctionRef<bool()> check) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) std::exit(check() ? 0 : 1);
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
  }
};

TEST_F(ChildProcessTest, ForkWhileThePoolIsInUseGivesTheChildItsOwn) {
  std::atomic<bool> done{false};
  std::thread user([&] {
    while (!done) EXPECT_TRUE(CountsToAThousand());
  });
  for (int i = 0; i < 50; ++i) {
    EXPECT_TRUE(HoldsInChild([] {
      RunTogether(3);
      return CountsToAThousand();
    }));
  }
  done = true;
  user.join();
}

TEST_F(ChildProcessTest, ExitDoesNotWaitAndItsHandlersMayUseThePool) {
  EXPECT_TRUE(HoldsInChild([] {
    std::atexit([] {
      if (!CountsToAThousand()) _exit(1);
    });
    static std::atomic<bool> stuck{false};
    std::thread([] {
      RunTogether(2, [](int) {
        stuck = true;
        while (true) pause();
      });
    }).detach();
    while (!stuck) std::this_thread::yield();
    return true;
  }));
}

TEST_F(ChildProcessTest, IdleThreadsTakeNoSignals) {
  EXPECT_TRUE(HoldsInChild([] {
    RunTogether(3);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &one, nullptr);
    kill(getpid(), SIGTERM);
    int signal = 0;
    return sigwait(&one, &signal) == 0;
  }));
}

#ifdef __GLIBC__
TEST_F(ChildProcessTest, RefusedThreadIsDoneWithoutAndAskedForAgain) {
  EXPECT_TRUE(HoldsInChild([] {
    pthread_attr_t usual;
    pthread_attr_t huge_stack;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&huge_stack);
    pthread_attr_setstacksize(&huge_stack, SIZE_MAX / 4);
    pthread_setattr_default_np(&huge_stack);
    const bool counted = CountsToAThousand();
    pthread_setattr_default_np(&usual);
    RunTogether(4);
    return counted;
  }));
}
#endif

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
