// Finds the first element with some property, on threads once that pays.

#ifndef XLA_KERNELS_SEARCH_H_
#define XLA_KERNELS_SEARCH_H_

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "xla/base/parallel.h"

namespace xla::internal {

// The least index in [0, count) that `search` finds, or `count`. Given `size`
// elements from `begin`, `search` returns how many come before the first find.
inline int64_t FindFirst(
    int64_t count, int64_t element_bytes,
    absl::FunctionRef<int64_t(int64_t begin, int64_t size)> search) {
  // The first stretch is searched alone, so that threads add only a fraction to
  // a call that finds something just after it.
  const int64_t stretch = (int64_t{1} << 20) / element_bytes;
  const int64_t head = std::min(count, stretch);
  const int64_t found = search(0, head);
  if (found < head || head == count) return found;

  std::atomic<int64_t> first{count};
  ParallelFor(count - head, stretch, [&](int64_t begin, int64_t end) {
    for (int64_t i = head + begin; i < std::min(head + end, first.load());
         i += stretch) {
      const int64_t size = std::min(stretch, head + end - i);
      const int64_t index = i + search(i, size);
      if (index == i + size) continue;
      int64_t known = first.load();
      while (index < known && !first.compare_exchange_weak(known, index)) {
      }
    }
  });
  return first.load();
}

}  // namespace xla::internal

#endif  // XLA_KERNELS_SEARCH_H_
