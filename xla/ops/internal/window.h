// Windows that slide over an array, as one view whose parts overlap.

#ifndef XLA_OPS_INTERNAL_WINDOW_H_
#define XLA_OPS_INTERNAL_WINDOW_H_

#include "absl/status/statusor.h"
#include "xla/ops/operand.h"
#include "xla/xla_data.pb.h"

namespace xla::ops::internal {

// Checks the window, and gives the number of its places in each dimension.
absl::StatusOr<DimensionVector> WindowPlaces(const Operand& array,
                                             const Window& window);

// Whether the window can meet anything but the array's own elements.
bool ReachesPadding(const Window& window);

// A view of twice the rank: first the place, and then the index in the window.
// The array is copied if it needs padding. Reversal is left to the caller.
Operand SlidingWindows(Operand array, Operand padding_value,
                       const Window& window);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_WINDOW_H_
