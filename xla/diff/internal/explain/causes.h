// Runs the searches for a cause, and chooses among what they find.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_CAUSES_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_CAUSES_H_

#include <vector>

#include "xla/diff/internal/measure/batches.h"
#include "xla/diff/internal/measure/footprint.h"
#include "xla/diff/internal/measure/marks.h"
#include "xla/diff/internal/measure/norms.h"
#include "xla/diff/internal/measure/rule.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// What the survey of two arrays found, in the extents of the actual one.
struct Mismatches {
  const Marks& marks;
  const Footprint& footprint;
  const Norms& norms;
  int64_t non_finite;
};

struct Explanation {
  // In the order in which they apply. If the first is noise, that is all.
  std::vector<diff::Cause> causes;

  // As in diff::EntryReport.
  PrimitiveType noise_type = PRIMITIVE_TYPE_INVALID;
};

// The arrays are row-major. They have as many elements, of which some mismatch
// in that order.
Explanation Explain(const ArrayPair& arrays, const Rule& rule,
                    const Mismatches& mismatches);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_CAUSES_H_
