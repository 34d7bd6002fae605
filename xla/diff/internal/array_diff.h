// Compares one pair of arrays.

#ifndef XLA_DIFF_INTERNAL_ARRAY_DIFF_H_
#define XLA_DIFF_INTERNAL_ARRAY_DIFF_H_

#include "absl/status/statusor.h"
#include "xla/diff/diff.h"
#include "xla/literal/literal_view.h"

namespace xla::internal::diffing {

// Leaves the name, the shapes and the heat maps to the caller. Fails only for
// lack of memory.
absl::StatusOr<diff::EntryReport> CompareArrays(const ArrayView& expected,
                                                const ArrayView& actual,
                                                const diff::Options& options);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_ARRAY_DIFF_H_
