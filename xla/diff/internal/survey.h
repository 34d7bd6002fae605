// The pass that judges every pair of elements and sums up the errors.

#ifndef XLA_DIFF_INTERNAL_SURVEY_H_
#define XLA_DIFF_INTERNAL_SURVEY_H_

#include "xla/diff/internal/batches.h"
#include "xla/diff/internal/rule.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// Fills in the counts, `max_errors`, `worst` and `histogram` of `entry`. Unless
// `marks` is null, it receives a 1 for each mismatch and a 0 for each match.
void Survey(const ArrayPair& arrays, const Rule& rule, char* marks,
            diff::EntryReport& entry);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_SURVEY_H_
