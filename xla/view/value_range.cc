#include "xla/view/value_range.h"

#include <algorithm>

#include "xla/kernels/statistics.h"

namespace xla::internal {

ValueRange RangeOf(const ArrayView& view) {
  ValueRange range;
  ForEachRun(view, [&](const char* run, int64_t count) {
    const Statistics part = ComputeStatistics(view.type, run, count);
    if (part.finite_count > 0) {
      const bool is_first = range.finite_count == 0;
      range.min = is_first ? part.min : std::min(range.min, part.min);
      range.max = is_first ? part.max : std::max(range.max, part.max);
    }
    range.finite_count += part.finite_count;
    range.nan_count += part.nan_count;
    range.infinity_count += part.infinity_count;
    return true;
  });
  return range;
}

}  // namespace xla::internal
