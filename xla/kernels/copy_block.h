// Copies one cache-sized block of a strided copy, on the calling thread.

#ifndef XLA_KERNELS_COPY_BLOCK_H_
#define XLA_KERNELS_COPY_BLOCK_H_

#include <array>
#include <cstdint>

namespace xla::internal {

// A dimension of a copy, with both strides in bytes.
struct CopyAxis {
  int64_t extent;
  int64_t from;
  int64_t to;
};

// A "unit" is a run of bytes that is contiguous on both sides: one element or
// many. The first axis has the smallest stride in the destination.
struct CopyBlockShape {
  int64_t unit_bytes;
  std::array<CopyAxis, 3> axes;
  // Whether transposed rows should bypass the cache, as they would not stay.
  bool streamed = false;
};

// The most bytes in a block whose first two axes are transposed.
inline constexpr int64_t kTransposedBlockBytes = 64 << 10;

void CopyBlock(const CopyBlockShape& shape, const char* from, char* to);

}  // namespace xla::internal

#endif  // XLA_KERNELS_COPY_BLOCK_H_
