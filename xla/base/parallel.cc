#include "xla/base/parallel.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <new>

#include "absl/base/attributes.h"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "xla/base/platform.h"

namespace xla {
namespace {

constexpr int kMostThreads = 256;

// Several ranges for each thread even out a thread that starts late.
constexpr int64_t kRangesPerThread = 16;

// Zero outside any ScopedThreadLimit.
thread_local int scoped_limit = 0;

// One call of RunWorkers. It lives on the caller's stack.
struct Job {
  absl::FunctionRef<void(int)> work;
  int workers;

  // Workers take these from the caller, as new threads would. Otherwise a
  // rounding mode would hold for only a part of an array.
  std::fenv_t float_environment = {};
  sigset_t blocked_signals = {};

  // Guarded by the pool's mutex.
  int started = 1;  // The caller is worker 0.
  int running = 0;  // On the pool's threads.
  Job* next = nullptr;
};

// Returns the signals that were blocked before. An idle thread must not take a
// signal that the program waits for elsewhere.
sigset_t BlockAllSignals() {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  return before;
}

// It is made of POSIX types, so that it is initialised before any code runs and
// is never destroyed. Static constructors and destructors may therefore use it,
// and exit does not wait for its threads.
class Pool {
 public:
  // Offers `job` to the threads, and starts more if there are too few for it.
  void Post(Job& job) {
    std::fegetenv(&job.float_environment);
    job.blocked_signals = BlockAllSignals();  // For new threads to inherit.
    pthread_mutex_lock(&mutex_);
    *LinkTo(nullptr) = &job;
    while (threads_ < job.workers - 1 && StartThread()) ++threads_;
    pthread_mutex_unlock(&mutex_);
    for (int i = 1; i < job.workers; ++i) pthread_cond_signal(&posted_);
    pthread_sigmask(SIG_SETMASK, &job.blocked_signals, nullptr);
  }

  // Waits only for workers that have started, so a call never waits for threads
  // that are busy with another.
  void Withdraw(Job& job) {
    pthread_mutex_lock(&mutex_);
    *LinkTo(&job) = job.next;
    while (job.running > 0) pthread_cond_wait(&finished_, &mutex_);
    pthread_mutex_unlock(&mutex_);
  }

 private:
  Job** LinkTo(const Job* job) {
    Job** link = &jobs_;
    while (*link != job) link = &(*link)->next;
    return link;
  }

  // pthread_create, unlike std::thread, can fail without an exception.
  bool StartThread() {
    const auto serve = [](void* pool) -> void* {
      static_cast<Pool*>(pool)->Serve();
    };
    pthread_t thread;
    if (pthread_create(&thread, nullptr, serve, this) != 0) return false;
    pthread_detach(thread);
    return true;
  }

  [[noreturn]] void Serve() {
    const ScopedThreadLimit no_nested_threads(1);
    pthread_mutex_lock(&mutex_);
    while (true) {
      Job* job = jobs_;
      while (job != nullptr && job->started == job->workers) job = job->next;
      if (job == nullptr) {
        pthread_cond_wait(&posted_, &mutex_);
        continue;
      }
      const int worker = job->started++;
      ++job->running;
      pthread_mutex_unlock(&mutex_);

      std::fesetenv(&job->float_environment);
      pthread_sigmask(SIG_SETMASK, &job->blocked_signals, nullptr);
      job->work(worker);
      BlockAllSignals();

      pthread_mutex_lock(&mutex_);
      if (--job->running == 0) pthread_cond_broadcast(&finished_);
    }
  }

  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t posted_ = PTHREAD_COND_INITIALIZER;
  pthread_cond_t finished_ = PTHREAD_COND_INITIALIZER;
  Job* jobs_ = nullptr;  // The oldest first.
  int threads_ = 0;
};

ABSL_CONST_INIT Pool pool;

// The child of a fork has none of the threads, and one of them may have held
// the mutex, so the child starts over. Registering on first use would race with
// a fork on another thread.
[[maybe_unused]] const int kForkHandler =
    pthread_atfork(nullptr, nullptr, [] { new (&pool) Pool(); });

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
      limit = internal::platform::UsableCores();
    }
  }
  return std::min(limit, kMostThreads);
}

void RunWorkers(int workers, absl::FunctionRef<void(int)> work) {
  const ScopedThreadLimit no_nested_threads(1);
  if (workers <= 1) return work(0);
  Job job = {work, workers};
  pool.Post(job);
  const absl::Cleanup withdraw = [&job] { pool.Withdraw(job); };
  work(0);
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
