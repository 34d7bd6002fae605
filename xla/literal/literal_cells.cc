#include "xla/literal/literal_cells.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "absl/algorithm/container.h"
#include "xla/base/parallel.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

// What a caller's generator costs is unknown, but one that asked for threads is
// seldom cheap.
constexpr int64_t kCellsPerTask = 1024;

// Visits the cells [begin, end), counted with dimension `order[0]` fastest.
void VisitRange(const MutableArrayView& view, absl::Span<const int64_t> order,
                int64_t begin, int64_t end, int thread,
                absl::FunctionRef<void(const CellRun&)> visit) {
  DimensionVector index(order.size());
  int64_t rest = begin;
  for (const int64_t d : order) {
    index[d] = rest % view.extents[d];
    rest /= view.extents[d];
  }
  const int64_t fastest = order[0];
  while (begin < end) {
    const int64_t count =
        std::min(view.extents[fastest] - index[fastest], end - begin);
    visit({view.At(index), view.strides[fastest] * view.element_bytes, count,
           index, &index[fastest], thread});
    begin += count;
    index[fastest] = 0;
    for (const int64_t d : order.subspan(1)) {
      if (++index[d] < view.extents[d]) break;
      index[d] = 0;
    }
  }
}

}  // namespace

void ForEachCellRun(const LiteralPiece& array, CellOrder order,
                    absl::FunctionRef<void(const CellRun&)> visit) {
  if (array.shape().dimensions().empty()) {
    int64_t unused = 0;
    return visit({array.data(), 0, 1, {}, &unused, 0});
  }
  MutableArrayView view = MutableViewOf(array.shape(), array.data());
  const absl::Span<const int64_t> minor_to_major =
      array.shape().layout().minor_to_major();
  DimensionVector fastest_first(minor_to_major.begin(), minor_to_major.end());
  if (order == CellOrder::kIndex) {
    view.extents = array.extents();
    std::iota(fastest_first.rbegin(), fastest_first.rend(), 0);
  }
  const int64_t count = view.count();
  if (count == 0) return;
  const auto visit_range = [&](int64_t begin, int64_t end, int thread) {
    VisitRange(view, fastest_first, begin, end, thread, visit);
  };
  if (order != CellOrder::kParallel) return visit_range(0, count, 0);
  ForEachRangeInParallel(count, visit_range);
}

void ForEachRangeInParallel(
    int64_t count, absl::FunctionRef<void(int64_t, int64_t, int)> visit) {
  if (count < 2 * kCellsPerTask) return visit(0, count, 0);
  std::atomic<int64_t> next{0};
  const int64_t workers =
      std::min<int64_t>(ThreadLimit(), count / kCellsPerTask);
  RunWorkers(static_cast<int>(workers), [&](int worker) {
    for (int64_t begin = next.fetch_add(kCellsPerTask); begin < count;
         begin = next.fetch_add(kCellsPerTask)) {
      visit(begin, std::min(begin + kCellsPerTask, count), worker);
    }
  });
}

void FillCells(const LiteralPiece& array, const void* element) {
  CopyStrided({array.element_count()},
              ElementTypeOf(array.shape().element_type()).bytes, {element, {0}},
              {array.data(), {1}});
}

void ZeroCells(const LiteralPiece& array) {
  const complex128 widest_zero;
  FillCells(array, &widest_zero);
}

void StoreRowMajor(const LiteralPiece& array,
                   absl::Span<const int64_t> dimensions, const void* values) {
  MutableArrayView view = MutableViewOf(array.shape(), array.data());
  if (!absl::c_equal(dimensions, view.extents)) view.extents = array.extents();
  if (!absl::c_equal(dimensions, view.extents)) {
    AbortWith(Invalid("Populate: the values have dimensions ",
                      Braced(dimensions), ", but ", Brief(array.shape()),
                      " needs ", Braced(view.extents)));
  }
  CopyArray(RowMajorView(view.type, dimensions, values), view);
}

}  // namespace xla::internal
