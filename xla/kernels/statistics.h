// The range, mean and non-finite counts of a run of elements.

#ifndef XLA_KERNELS_STATISTICS_H_
#define XLA_KERNELS_STATISTICS_H_

#include <cstdint>

#include "xla/xla_data.pb.h"

namespace xla::internal {

struct Statistics {
  int64_t finite_count = 0;
  int64_t nan_count = 0;
  int64_t infinity_count = 0;

  // Of the finite elements; NaN if there are none.
  double min = 0;
  double max = 0;
  double mean = 0;

  // The first least and the first greatest finite element, or -1. They are
  // exact where `min` and `max` have rounded a 64-bit integer.
  int64_t min_index = -1;
  int64_t max_index = -1;
};

// Works for every array type: pred counts as 0 or 1, and a complex number as
// its modulus. The result depends on neither threads nor instruction set.
Statistics ComputeStatistics(PrimitiveType type, const void* elements,
                             int64_t count);

}  // namespace xla::internal

#endif  // XLA_KERNELS_STATISTICS_H_
