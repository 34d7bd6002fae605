// Walks two arrays side by side, each in its own row-major order. They need the
// same number of elements, but neither the same type nor the same extents.

#ifndef XLA_DIFF_INTERNAL_MEASURE_BATCHES_H_
#define XLA_DIFF_INTERNAL_MEASURE_BATCHES_H_

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "xla/base/buffer.h"
#include "xla/base/parallel.h"
#include "xla/literal/literal_view.h"

namespace xla::internal::diffing {

// Widened to doubles, this many pairs and their verdicts stay in the L1 cache.
inline constexpr int64_t kBatchSize = 512;

// The least number of pairs that pays for a thread.
inline constexpr int64_t kPairsPerThread = 1 << 17;

struct Batch {
  int64_t position;  // Of the first pair.
  int64_t count;
  const char* expected;
  const char* actual;
};

struct ArrayPair {
  ArrayView expected;
  ArrayView actual;

  int64_t count() const { return expected.count(); }

  // Visits the pairs [begin, end) in order, for as long as `visit` returns
  // true. Returns whether it always did.
  bool ForEachBatch(int64_t begin, int64_t end,
                    absl::FunctionRef<bool(const Batch&)> visit,
                    int64_t batch_size = kBatchSize) const;

  // Visits all pairs, on several threads, and stops soon after a false.
  bool AllBatches(absl::FunctionRef<bool(const Batch&)> visit,
                  int64_t batch_size = kBatchSize) const;
};

// Calls `work(begin, end, part)` for each kPairsPerThread positions below
// `count`, on several threads, and joins the parts in order with their Merge().
// So a sum does not depend on the number of threads.
template <typename Result, typename Work>
Result Reduce(int64_t count, const Work& work) {
  std::vector<Result> parts((count + kPairsPerThread - 1) / kPairsPerThread);
  ParallelFor(count, kPairsPerThread, [&](int64_t begin, int64_t end) {
    for (; begin < end; begin += kPairsPerThread) {
      Result part = {};
      work(begin, std::min(end, begin + kPairsPerThread), part);
      parts[begin / kPairsPerThread] = std::move(part);
    }
  });
  Result total = {};
  for (const Result& part : parts) total.Merge(part);
  return total;
}

// The elements of `view` back to back in row-major order: in place if they lie
// so, and else copied into `storage`.
absl::StatusOr<ArrayView> InRowMajorOrder(const ArrayView& view,
                                          Buffer& storage);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_BATCHES_H_
