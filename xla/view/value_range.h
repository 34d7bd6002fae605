// The range of the values in an array of any type and layout.

#ifndef XLA_VIEW_VALUE_RANGE_H_
#define XLA_VIEW_VALUE_RANGE_H_

#include <cstdint>

#include "xla/view/array_view.h"

namespace xla::internal {

struct ValueRange {
  int64_t finite_count = 0;
  int64_t nan_count = 0;
  int64_t infinity_count = 0;

  // Of the finite elements; zero if there are none.
  double min = 0;
  double max = 0;
};

// A complex number counts as its modulus.
ValueRange RangeOf(const ArrayView& view);

}  // namespace xla::internal

#endif  // XLA_VIEW_VALUE_RANGE_H_
