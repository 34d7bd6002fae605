// Compares two literals and says how they differ:
//
//   absl::Status status = literal_comparison::Near(
//       expected, actual, ErrorSpec(1e-4, 1e-3), std::nullopt, nullptr);
//
// Each function returns OK or InvalidArgument. Layouts never matter, and only
// the elements within the dynamic sizes count.

#ifndef XLA_LITERAL_COMPARISON_H_
#define XLA_LITERAL_COMPARISON_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "xla/error_spec.h"
#include "xla/literal.h"
#include "xla/shape.h"
#include "xla/shape_util.h"

namespace xla::literal_comparison {

// Same tuple structure, element types and bounds.
absl::Status EqualShapes(const Shape& expected, const Shape& actual);

// EqualShapes, and the same dimensions are dynamic and have the same sizes.
absl::Status EqualDynamicShapesAndDimensions(const LiteralSlice& expected,
                                             const LiteralSlice& actual);

// EqualDynamicShapesAndDimensions, and every element has the same bits. The
// error counts the differences in the first array that has any, and shows the
// first of them.
absl::Status Equal(const LiteralSlice& expected, const LiteralSlice& actual);

// Entry i counts the errors of at least 0.0001, 0.001, 0.01, 0.1 and 1: the
// absolute ones of elements beyond the relative bound, and the reverse.
struct ErrorBuckets {
  explicit ErrorBuckets(const std::vector<int64_t>& absolute_error_buckets = {},
                        const std::vector<int64_t>& rel_error_buckets = {})
      : abs_error_buckets(absolute_error_buckets),
        rel_error_buckets(rel_error_buckets) {}

  std::vector<int64_t> abs_error_buckets;
  std::vector<int64_t> rel_error_buckets;
};

// Receives two arrays that differ, a pred array that is true where they do, and
// their place in the tuple. The buckets are empty for integers and pred.
using MiscompareCallback = std::function<void(
    const LiteralSlice& expected, const LiteralSlice& actual,
    const LiteralSlice& mismatches, const ShapeIndex& shape_index,
    const ErrorBuckets& error_buckets)>;

// As Equal, but floats, and each part of a complex number, need only meet
// `error`. Every array that differs is reported, with its five worst elements
// and the bounds that would pass. A detailed message, the default from 64
// elements on, adds histograms. The callback may be null.
absl::Status Near(const LiteralSlice& expected, const LiteralSlice& actual,
                  const ErrorSpec& error, std::optional<bool> detailed_message,
                  const MiscompareCallback& miscompare_callback);

// ToString, or from 1000 elements on a notice that names the shape.
std::string ToStringTruncated(const LiteralSlice& literal);

}  // namespace xla::literal_comparison

#endif  // XLA_LITERAL_COMPARISON_H_
