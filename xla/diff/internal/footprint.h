// Where the marked elements of an array lie, seen along each dimension.

#ifndef XLA_DIFF_INTERNAL_FOOTPRINT_H_
#define XLA_DIFF_INTERNAL_FOOTPRINT_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

struct Footprint {
  int64_t count = 0;
  std::vector<diff::DimensionProfile> profiles;
  // For each dimension and each index along it, whether a mark lies there.
  std::vector<std::vector<char>> is_hit;
};

// `marks` has a 0 or a 1 for each element, in row-major order.
Footprint TraceFootprint(const char* marks, absl::Span<const int64_t> extents);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_FOOTPRINT_H_
