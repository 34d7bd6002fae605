#include "xla/kernels/strided_view.h"

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"

namespace xla::internal {
namespace {

// Wraps, since an empty array may have other extents of any size.
int64_t Times(int64_t stride, int64_t extent) {
  return static_cast<int64_t>(static_cast<uint64_t>(stride) * extent);
}

}  // namespace

Strides DenseStrides(absl::Span<const int64_t> extents,
                     absl::Span<const int64_t> minor_to_major) {
  Strides strides(extents.size());
  int64_t stride = 1;
  for (const int64_t dimension : minor_to_major) {
    strides[dimension] = stride;
    stride = Times(stride, extents[dimension]);
  }
  return strides;
}

Strides RowMajorStrides(absl::Span<const int64_t> extents) {
  Strides strides(extents.size());
  int64_t stride = 1;
  for (size_t dimension = extents.size(); dimension-- > 0;) {
    strides[dimension] = stride;
    stride = Times(stride, extents[dimension]);
  }
  return strides;
}

}  // namespace xla::internal
