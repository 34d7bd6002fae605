// Explains how two arrays differ, once it is known that they do.

#ifndef XLA_LITERAL_LITERAL_REPORT_H_
#define XLA_LITERAL_LITERAL_REPORT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "xla/error_spec.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {

struct MismatchReport {
  std::string text;
  // As in literal_comparison::ErrorBuckets.
  std::vector<int64_t> abs_error_buckets;
  std::vector<int64_t> rel_error_buckets;
};

// The views have equal types and extents. If `mask` is not null, it receives
// for each element, in index order, whether it is a mismatch. With
// `allow_one`, integers that differ by 1 are none.
MismatchReport ReportUnequal(const ArrayView& expected, const ArrayView& actual,
                             bool* mask, bool allow_one = false);
MismatchReport ReportFar(const ArrayView& expected, const ArrayView& actual,
                         const ErrorSpec& spec, bool detailed, bool* mask);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_REPORT_H_
