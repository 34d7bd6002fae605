#include "xla/base/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <vector>

#include "absl/strings/numbers.h"

namespace xla {
namespace {

constexpr int kMostThreads = 256;

// Several ranges for each thread even out a thread that starts late.
constexpr int64_t kRangesPerThread = 16;

// Zero outside any ScopedThreadLimit.
thread_local int scoped_limit = 0;

int UsableCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) != 0) return 1;
  return CPU_COUNT(&cores);
}

struct Worker {
  absl::FunctionRef<void(int)> work;
  int number;
  pthread_t thread;
};

void* RunWorker(void* argument) {
  const auto& worker = *static_cast<const Worker*>(argument);
  const ScopedThreadLimit no_nested_threads(1);
  worker.work(worker.number);
  return nullptr;
}

}  // namespace

ScopedThreadLimit::ScopedThreadLimit(int threads) : previous_(scoped_limit) {
  if (threads > 0) scoped_limit = threads;
}

ScopedThreadLimit::~ScopedThreadLimit() { scoped_limit = previous_; }

namespace internal {

int ThreadLimit() {
  int limit = scoped_limit;
  if (limit == 0) {
    const char* text = std::getenv("XLIT_THREADS");
    if (text == nullptr || !absl::SimpleAtoi(text, &limit) || limit <= 0) {
      limit = UsableCores();
    }
  }
  return std::min(limit, kMostThreads);
}

void RunWorkers(int workers, absl::FunctionRef<void(int)> work) {
  // pthread_create, unlike std::thread, can fail without an exception.
  std::vector<Worker> started;
  started.reserve(std::max(workers - 1, 0));
  for (int number = 1; number < workers; ++number) {
    Worker& worker = started.emplace_back(Worker{work, number, {}});
    if (pthread_create(&worker.thread, nullptr, RunWorker, &worker) != 0) {
      started.pop_back();
      break;
    }
  }
  Worker caller{work, 0, {}};
  RunWorker(&caller);
  for (const Worker& worker : started) pthread_join(worker.thread, nullptr);
}

void ParallelFor(int64_t count, int64_t grain,
                 absl::FunctionRef<void(int64_t, int64_t)> work) {
  if (count <= 0) return;
  grain = std::max<int64_t>(grain, 1);
  const int64_t grains = count / grain;
  const int64_t threads =
      grains < 2 ? 1 : std::min<int64_t>(grains, ThreadLimit());
  if (threads == 1) {
    work(0, count);
    return;
  }
  const int64_t step =
      grain * std::max<int64_t>(grains / (threads * kRangesPerThread), 1);
  std::atomic<int64_t> next{0};
  RunWorkers(static_cast<int>(threads), [&](int) {
    for (int64_t begin = next.fetch_add(step); begin < count;
         begin = next.fetch_add(step)) {
      work(begin, std::min(begin + step, count));
    }
  });
}

}  // namespace internal
}  // namespace xla
