// Where the marked elements of an array lie, seen along each dimension.

#ifndef XLA_DIFF_INTERNAL_MEASURE_FOOTPRINT_H_
#define XLA_DIFF_INTERNAL_MEASURE_FOOTPRINT_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "xla/diff/internal/measure/marks.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

struct Footprint {
  int64_t count = 0;
  std::vector<diff::DimensionProfile> profiles;
  // For each dimension, the indices along it that have a mark.
  std::vector<Marks> is_hit;
};

Footprint TraceFootprint(const Marks& marks, absl::Span<const int64_t> extents);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_FOOTPRINT_H_
