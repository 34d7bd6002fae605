// Spreads a loop over threads. Threads start per call and end with it, so the
// library has no pool and no state between calls.

#ifndef XLA_BASE_PARALLEL_H_
#define XLA_BASE_PARALLEL_H_

#include <cstdint>

#include "absl/functional/function_ref.h"

namespace xla {

// While it lives, xlit calls made by this thread use at most `threads` threads.
// Zero changes nothing. Users include it through xla/thread_limit.h.
class ScopedThreadLimit {
 public:
  explicit ScopedThreadLimit(int threads);
  ScopedThreadLimit(const ScopedThreadLimit&) = delete;
  ScopedThreadLimit& operator=(const ScopedThreadLimit&) = delete;
  ~ScopedThreadLimit();

 private:
  int previous_;
};

namespace internal {

// The most threads that a call from this thread may use; 1 inside a worker.
int ThreadLimit();

// Calls `work(worker)` on up to `workers` threads at once, with worker 0 on the
// calling thread, and waits for all. If the system refuses a thread, fewer run,
// so workers must take their tasks from a shared counter.
void RunWorkers(int workers, absl::FunctionRef<void(int worker)> work);

// Calls `work` on ranges that together cover [0, count) once. `grain` is the
// least count that pays for a thread, which costs about 50 microseconds. Ranges
// begin at multiples of it and are handed out in rising order. Below twice
// `grain` there is one call, on this thread.
void ParallelFor(int64_t count, int64_t grain,
                 absl::FunctionRef<void(int64_t begin, int64_t end)> work);

}  // namespace internal
}  // namespace xla

#endif  // XLA_BASE_PARALLEL_H_
