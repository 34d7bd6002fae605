// Region: the mismatches are confined to one regular part of the array.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_FIND_REGION_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_FIND_REGION_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "xla/diff/internal/explain/hypothesis.h"
#include "xla/diff/internal/explain/region.h"
#include "xla/diff/internal/explain/sample.h"
#include "xla/diff/internal/measure/footprint.h"

namespace xla::internal::diffing {

struct FoundRegion {
  Region region;
  int64_t marks;
  std::optional<complex128> fill;  // The one value that actual has there.
};

// A region that holds all `marks` by more than chance, and outside which the
// `residuals` are noise. That noise is up to `noise`, or zero if none was set
// aside. `footprint` is that of the marks.
std::optional<FoundRegion> FindRegion(const Sample& sample,
                                      const std::vector<Residual>& residuals,
                                      const Marks& marks,
                                      const Footprint& footprint, double noise);

// An output that was never written, or was overwritten.
std::optional<diff::Cause> FindConstantArray(const Sample& sample,
                                             int64_t mismatches);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_FIND_REGION_H_
