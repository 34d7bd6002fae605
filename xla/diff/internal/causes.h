// Runs the searches for a cause, and chooses among what they find.

#ifndef XLA_DIFF_INTERNAL_CAUSES_H_
#define XLA_DIFF_INTERNAL_CAUSES_H_

#include <vector>

#include "xla/diff/internal/case.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// For arrays of equal extents. The most specific cause comes first.
std::vector<diff::Cause> ExplainValues(const Case& subject,
                                       const Mismatches& mismatches);

// For arrays that have different extents, but as many elements.
std::vector<diff::Cause> ExplainShapes(const Case& subject);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_CAUSES_H_
