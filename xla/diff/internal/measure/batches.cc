#include "xla/diff/internal/measure/batches.h"

#include <algorithm>
#include <atomic>

#include "xla/base/parallel.h"
#include "xla/base/status_macros.h"
#include "xla/util.h"

namespace xla::internal::diffing {

bool ArrayPair::ForEachBatch(int64_t begin, int64_t end,
                             absl::FunctionRef<bool(const Batch&)> visit,
                             int64_t batch_size) const {
  RunReader left(expected);
  RunReader right(actual);
  // Whole batches, so that sums over them do not depend on the layouts.
  const int64_t block =
      RoundUpTo(std::min(left.block_size(), right.block_size()), batch_size);
  for (; begin < end; begin += block) {
    const int64_t size = std::min(block, end - begin);
    const char* expected_run = left.Read(begin, size);
    const char* actual_run = right.Read(begin, size);
    for (int64_t i = 0; i < size; i += batch_size) {
      if (!visit({begin + i, std::min(batch_size, size - i),
                  expected_run + i * expected.element_bytes,
                  actual_run + i * actual.element_bytes})) {
        return false;
      }
    }
  }
  return true;
}

bool ArrayPair::AllBatches(absl::FunctionRef<bool(const Batch&)> visit,
                           int64_t batch_size) const {
  std::atomic<bool> holds = true;
  const auto visit_while_it_holds = [&](const Batch& batch) {
    return holds.load(std::memory_order_relaxed) && visit(batch);
  };
  ParallelFor(count(), kPairsPerThread, [&](int64_t begin, int64_t end) {
    if (holds && !ForEachBatch(begin, end, visit_while_it_holds, batch_size)) {
      holds = false;
    }
  });
  return holds;
}

absl::StatusOr<ArrayView> InRowMajorOrder(const ArrayView& view,
                                          Buffer& storage) {
  if (view.IsRowMajor()) {
    return RowMajorView(view.type, view.extents, view.data);
  }
  TF_ASSIGN_OR_RETURN(storage,
                      AllocateBuffer(view.count() * view.element_bytes));
  CopyArray(view, MutableRowMajorView(view.type, view.extents, storage.get()));
  return RowMajorView(view.type, view.extents, storage.get());
}

}  // namespace xla::internal::diffing
