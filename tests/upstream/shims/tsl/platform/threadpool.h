// A pool that gives each task a thread, and waits for all when destroyed.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_THREADPOOL_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_THREADPOOL_H_

#include <functional>
#include <future>
#include <string>
#include <utility>
#include <vector>

#include "tsl/platform/env.h"

namespace tsl::thread {

class ThreadPool {
 public:
  ThreadPool(Env* /*env*/, const std::string& /*name*/, int /*threads*/) {}

  void Schedule(std::function<void()> task) {
    running_.push_back(std::async(std::launch::async, std::move(task)));
  }

 private:
  std::vector<std::future<void>> running_;
};

}  // namespace tsl::thread

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_THREADPOOL_H_
