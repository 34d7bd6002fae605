// What a part of an array holds.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_FILL_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_FILL_H_

#include <optional>
#include <string>

#include "xla/literal/literal_view.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// The one value of all elements of `view`, which is not empty, if they lie
// within `noise` of it. Zero is preferred to any other.
std::optional<complex128> ConstantFill(const ArrayView& view, double noise);

// "values from -1.5 to 3", "values from 0 to 1 and 2 NaNs".
std::string DescribeValues(const ArrayView& view);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_FILL_H_
