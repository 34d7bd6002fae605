// Spreads a loop over the threads of one pool, which all callers share.
//
// The pool starts empty, grows to the most threads that one call has asked for,
// and sleeps between calls. Nothing has to shut it down. The child of a fork
// starts with an empty pool again; one that was forked from within `work` must
// not return from it.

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
// calling thread, and waits for all. `workers` should not exceed ThreadLimit().
//
// Only worker 0 is sure to run, and no other starts once it has returned: the
// pool may be busy, or the system may refuse a thread. So workers must take
// their tasks from a shared counter.
//
// An exception from worker 0 reaches the caller once the others have returned.
// One from any other worker ends the program.
void RunWorkers(int workers, absl::FunctionRef<void(int worker)> work);

// Calls `work` on ranges that together cover [0, count) once. `grain` is the
// least count that pays for waking a thread, which takes tens of microseconds.
// Ranges begin at multiples of it and are handed out in rising order. Below
// twice `grain` there is one call, on this thread.
void ParallelFor(int64_t count, int64_t grain,
                 absl::FunctionRef<void(int64_t begin, int64_t end)> work);

}  // namespace internal
}  // namespace xla

#endif  // XLA_BASE_PARALLEL_H_
