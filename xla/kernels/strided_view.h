// Where the elements of an array lie in memory, whatever their type.

#ifndef XLA_KERNELS_STRIDED_VIEW_H_
#define XLA_KERNELS_STRIDED_VIEW_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace xla::internal {

// The element at index (i, j, ...) lies i * strides[0] + j * strides[1] + ...
// elements after `data`. A view owns neither its data nor its strides.
struct StridedView {
  const void* data;
  absl::Span<const int64_t> strides;
};

struct MutableStridedView {
  void* data;
  absl::Span<const int64_t> strides;
};

using Strides = absl::InlinedVector<int64_t, 6>;

// The strides of an array without gaps, whose dimensions vary from fastest to
// slowest in the order `minor_to_major`.
Strides DenseStrides(absl::Span<const int64_t> extents,
                     absl::Span<const int64_t> minor_to_major);

// The same when the last dimension varies fastest.
Strides RowMajorStrides(absl::Span<const int64_t> extents);

}  // namespace xla::internal

#endif  // XLA_KERNELS_STRIDED_VIEW_H_
