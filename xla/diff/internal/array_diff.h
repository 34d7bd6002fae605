// Compares one pair of arrays: measures their difference, then explains it.

#ifndef XLA_DIFF_INTERNAL_ARRAY_DIFF_H_
#define XLA_DIFF_INTERNAL_ARRAY_DIFF_H_

#include "absl/status/statusor.h"
#include "xla/diff/report.h"
#include "xla/view/array_view.h"

namespace xla::internal::diffing {

// How much to find out about arrays that pass.
enum class Measure : uint8_t { kNothing, kSimilarity, kAll };

struct ArrayOptions {
  diff::Tolerance tolerance;
  bool same_types;
  bool find_causes;
  Measure passing;
};

// Leaves the names, the shapes and the heat maps to the caller. Fails only for
// lack of memory.
absl::StatusOr<diff::EntryReport> CompareArrays(const ArrayView& expected,
                                                const ArrayView& actual,
                                                const ArrayOptions& options);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_ARRAY_DIFF_H_
