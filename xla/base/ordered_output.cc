#include "xla/base/ordered_output.h"

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "xla/base/parallel.h"

namespace xla::internal {
namespace {

// The sink is the limit long before this.
constexpr int64_t kMostWorkers = 16;

// With spare slots, a worker whose piece is early goes on to another.
constexpr int64_t kSlotsPerWorker = 2;

// A ring of slots. Each worker writes the next piece if that is ready and
// nobody is writing, or else prepares one if a slot is free.
class Pipeline {
 public:
  Pipeline(int64_t pieces, int64_t slots, char* memory, int64_t room)
      : pieces_(pieces), memory_(memory), room_(room), ready_(slots) {}

  void Work(absl::FunctionRef<char*(int64_t, char*)> prepare, ByteSink sink) {
    const auto slots = static_cast<int64_t>(ready_.size());
    // Also after an exception, the others must not wait for this one's piece.
    const absl::Cleanup stop_the_others = [this] {
      const std::lock_guard<std::mutex> lock(mutex_);
      is_over_ = true;
      changed_.notify_all();
    };
    std::unique_lock<std::mutex> lock(mutex_);
    while (written_ < pieces_ && status_.ok() && !is_over_) {
      if (auto piece = std::exchange(ready_[written_ % slots], std::nullopt)) {
        lock.unlock();
        const absl::Status status = sink(*piece);
        lock.lock();
        status_ = status;
        ++written_;
        changed_.notify_all();
      } else if (started_ < std::min(pieces_, written_ + slots)) {
        const int64_t number = started_++;
        char* out = memory_ + number % slots * room_;
        lock.unlock();
        const char* end = prepare(number, out);
        lock.lock();
        ready_[number % slots] = absl::string_view(out, end - out);
      } else {
        changed_.wait(lock);
      }
    }
  }

  const absl::Status& status() const { return status_; }

 private:
  const int64_t pieces_;
  char* const memory_;
  const int64_t room_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::optional<absl::string_view>> ready_;
  int64_t started_ = 0;
  int64_t written_ = 0;
  bool is_over_ = false;
  absl::Status status_;
};

}  // namespace

absl::Status WritePiecesInOrder(
    int64_t pieces, int64_t room,
    absl::FunctionRef<char*(int64_t, char*)> prepare, ByteSink sink) {
  const int64_t workers =
      pieces < 2 ? 1 : std::min<int64_t>({pieces, kMostWorkers, ThreadLimit()});
  const int64_t slots = workers == 1 ? 1 : workers * kSlotsPerWorker;
  const std::unique_ptr<char[]> memory(new char[slots * room]);  // Not zeroed.
  Pipeline pipeline(pieces, slots, memory.get(), room);
  RunWorkers(static_cast<int>(workers),
             [&](int) { pipeline.Work(prepare, sink); });
  return pipeline.status();
}

}  // namespace xla::internal
