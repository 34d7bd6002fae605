// Copies an array between two arrangements in memory. Slicing, changing the
// layout, broadcasting, reversing and filling all reduce to this call and
// differ only in the views that they pass. This transposes a 2 x 3 matrix of
// floats:
//
//   CopyStrided({2, 3}, sizeof(float), {in, {3, 1}}, {out, {1, 2}});

#ifndef XLA_KERNELS_COPY_H_
#define XLA_KERNELS_COPY_H_

#include <cstdint>

#include "absl/types/span.h"
#include "xla/kernels/strided_view.h"  // IWYU pragma: export

namespace xla::internal {

// Copies the element at every index within `extents`. Elements have 1 to 16
// bytes and need no alignment; their bits are copied as they are.
//
// Both views have one stride for each extent. A source stride of zero repeats
// an element, and a negative stride walks backwards from `data`. No destination
// element may overlap another, or the source. Large copies use threads.
void CopyStrided(absl::Span<const int64_t> extents, int64_t element_bytes,
                 const StridedView& from, const MutableStridedView& to);

// memcpy, on several threads if that pays. Null is fine for a size of zero.
void CopyBytes(const void* from, void* to, int64_t size);

}  // namespace xla::internal

#endif  // XLA_KERNELS_COPY_H_
