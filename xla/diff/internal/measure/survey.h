// The pass that judges every pair of elements and sums up the errors.

#ifndef XLA_DIFF_INTERNAL_MEASURE_SURVEY_H_
#define XLA_DIFF_INTERNAL_MEASURE_SURVEY_H_

#include "xla/diff/internal/measure/batches.h"
#include "xla/diff/internal/measure/marks.h"
#include "xla/diff/internal/measure/norms.h"
#include "xla/diff/internal/measure/rule.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// Fills in the counts and the errors of `entry`. Unless `marks` is null, it
// receives the mismatches.
Norms Survey(const ArrayPair& arrays, const Rule& rule, Marks* marks,
             diff::EntryReport& entry);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_SURVEY_H_
