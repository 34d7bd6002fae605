#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/base/parallel.h"
#include "xla/base/status_macros.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/util_index.h"
#include "xla/util_math.h"

namespace xla {
namespace {

// The cost of a visit is unknown. At a fraction of a microsecond, this many pay
// for a thread.
constexpr int64_t kVisitsPerThread = 256;

// Several tasks for each thread even out visits of unequal cost.
constexpr int64_t kTasksPerThread = 8;

// The indices of a window, numbered from 0 in memory order.
class IndexWindow {
 public:
  IndexWindow(const Shape& shape, absl::Span<const int64_t> base,
              absl::Span<const int64_t> count, absl::Span<const int64_t> incr)
      : base_(base.begin(), base.end()) {
    const size_t rank = shape.dimensions().size();
    CHECK(base.size() == rank && count.size() == rank && incr.size() == rank)
        << "ShapeUtil::ForEachIndex: base, count and incr need the rank of "
        << shape;
    if (ShapeUtil::IsZeroElementArray(shape)) size_ = 0;
    for (size_t n = 0; n < rank; ++n) {
      const size_t d = shape.has_layout() ? shape.layout().minor_to_major()[n]
                                          : rank - 1 - n;
      CHECK(count[d] >= 0 && incr[d] >= 0)
          << "ShapeUtil::ForEachIndex: count " << count[d] << " and incr "
          << incr[d] << " in dimension " << d << " of " << shape;
      if (incr[d] == 0 || count[d] <= incr[d]) continue;
      const int64_t steps = CeilOfRatio(count[d], incr[d]);
      moving_.push_back({d, incr[d], steps, base[d] + count[d]});
      size_ = Product({size_, steps});
    }
  }

  // The whole of `shape`.
  explicit IndexWindow(const Shape& shape)
      : IndexWindow(shape, DimensionVector(shape.rank(), 0), shape.dimensions(),
                    DimensionVector(shape.rank(), 1)) {}

  int64_t size() const { return size_; }

  // Visits the indices from `begin` up to `end`, while `visit` returns true.
  template <typename Visit>
  void ForEach(int64_t begin, int64_t end, const Visit& visit) const {
    DimensionVector storage = IndexAt(begin);
    const absl::Span<int64_t> index = absl::MakeSpan(storage);
    for (int64_t n = begin; n < end && visit(index); ++n) {
      for (const Axis& axis : moving_) {
        int64_t& i = index[axis.dimension];
        i += axis.incr;
        if (i < axis.limit) break;
        i = base_[axis.dimension];
      }
    }
  }

 private:
  struct Axis {
    size_t dimension;
    int64_t incr;
    int64_t steps;
    int64_t limit;
  };

  DimensionVector IndexAt(int64_t n) const {
    DimensionVector index = base_;
    for (const Axis& axis : moving_) {
      index[axis.dimension] += n % axis.steps * axis.incr;
      n /= axis.steps;
    }
    return index;
  }

  DimensionVector base_;
  absl::InlinedVector<Axis, InlineRank()> moving_;  // Fastest first.
  int64_t size_ = 1;
};

// Visits part of a window until `visit` returns false or an error.
template <typename Visit>
absl::Status VisitRange(const IndexWindow& window, int64_t begin, int64_t end,
                        const Visit& visit) {
  absl::Status status;
  window.ForEach(begin, end, [&](absl::Span<const int64_t> index) {
    const absl::StatusOr<bool> go_on = visit(index);
    if (!go_on.ok()) status = go_on.status();
    return go_on.ok() && *go_on;
  });
  return status;
}

absl::Status VisitInParallel(
    const IndexWindow& window,
    const ShapeUtil::ForEachParallelVisitorFunction& visit) {
  const int64_t size = window.size();
  const int64_t threads =
      std::clamp<int64_t>(size / kVisitsPerThread, 1, internal::ThreadLimit());
  std::vector<absl::Status> results(threads * kTasksPerThread);
  const auto tasks = static_cast<int64_t>(results.size());
  const int64_t per_task = CeilOfRatio(size, tasks);
  std::atomic<int64_t> next_task = 0;
  internal::RunWorkers(static_cast<int>(threads), [&](int worker) {
    const auto visit_one =
        [&](absl::Span<const int64_t> index) -> absl::StatusOr<bool> {
      TF_RETURN_IF_ERROR(visit(index, worker).status());
      return true;
    };
    for (int64_t task = next_task++; task < tasks; task = next_task++) {
      const int64_t begin = task * per_task;
      results[task] = VisitRange(window, begin,
                                 std::min(size, begin + per_task), visit_one);
      // Tasks start in order, so every earlier one has been taken.
      if (!results[task].ok()) next_task = tasks;
    }
  });
  for (const absl::Status& result : results) TF_RETURN_IF_ERROR(result);
  return absl::OkStatus();
}

}  // namespace

void ShapeUtil::ForEachIndex(const Shape& shape,
                             const ForEachVisitorFunction& visit) {
  ForEachIndexWithStatus(shape, visit).IgnoreError();
}

void ShapeUtil::ForEachIndex(const Shape& shape, absl::Span<const int64_t> base,
                             absl::Span<const int64_t> count,
                             absl::Span<const int64_t> incr,
                             const ForEachVisitorFunction& visit) {
  ForEachIndexWithStatus(shape, base, count, incr, visit).IgnoreError();
}

void ShapeUtil::ForEachIndexNoStatus(
    const Shape& shape, const ForEachVisitorFunctionNoStatus& visit) {
  const IndexWindow window(shape);
  window.ForEach(0, window.size(), visit);
}

void ShapeUtil::ForEachIndexNoStatus(
    const Shape& shape, absl::Span<const int64_t> base,
    absl::Span<const int64_t> count, absl::Span<const int64_t> incr,
    const ForEachVisitorFunctionNoStatus& visit) {
  const IndexWindow window(shape, base, count, incr);
  window.ForEach(0, window.size(), visit);
}

absl::Status ShapeUtil::ForEachIndexWithStatus(
    const Shape& shape, const ForEachVisitorFunction& visit) {
  const IndexWindow window(shape);
  return VisitRange(window, 0, window.size(), visit);
}

absl::Status ShapeUtil::ForEachIndexWithStatus(
    const Shape& shape, const IndexIterationSpace& window,
    const ForEachVisitorFunction& visit) {
  return ForEachIndexWithStatus(shape, window.index_base, window.index_count,
                                window.index_incr, visit);
}

absl::Status ShapeUtil::ForEachIndexWithStatus(
    const Shape& shape, absl::Span<const int64_t> base,
    absl::Span<const int64_t> count, absl::Span<const int64_t> incr,
    const ForEachVisitorFunction& visit) {
  const IndexWindow window(shape, base, count, incr);
  return VisitRange(window, 0, window.size(), visit);
}

int ShapeUtil::GetForEachIndexParallelThreadCount() {
  return internal::ThreadLimit();
}

void ShapeUtil::ForEachIndexParallel(
    const Shape& shape, const ForEachParallelVisitorFunction& visit) {
  CHECK_OK(ForEachIndexParallelWithStatus(shape, visit));
}

void ShapeUtil::ForEachIndexParallel(
    const Shape& shape, absl::Span<const int64_t> base,
    absl::Span<const int64_t> count, absl::Span<const int64_t> incr,
    const ForEachParallelVisitorFunction& visit) {
  CHECK_OK(ForEachIndexParallelWithStatus(shape, base, count, incr, visit));
}

absl::Status ShapeUtil::ForEachIndexParallelWithStatus(
    const Shape& shape, const ForEachParallelVisitorFunction& visit) {
  return VisitInParallel(IndexWindow(shape), visit);
}

absl::Status ShapeUtil::ForEachIndexParallelWithStatus(
    const Shape& shape, absl::Span<const int64_t> base,
    absl::Span<const int64_t> count, absl::Span<const int64_t> incr,
    const ForEachParallelVisitorFunction& visit) {
  return VisitInParallel(IndexWindow(shape, base, count, incr), visit);
}

}  // namespace xla
