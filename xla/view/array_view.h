// A typed, strided window on an array in any memory, in the terms that the
// kernels take. This copies two rows of a buffer into another:
//
//   CopyArray(ViewOf(shape, bytes).Slice({2, 0}, {4, 8}),
//             MutableRowMajorView(F32, {2, 8}, rows));
//
// A view does not own its elements, which need no alignment. Of a layout only
// minor_to_major counts. Indices are the caller's to check.

#ifndef XLA_VIEW_ARRAY_VIEW_H_
#define XLA_VIEW_ARRAY_VIEW_H_

#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "xla/kernels/copy.h"          // IWYU pragma: export
#include "xla/numeric/element_type.h"  // IWYU pragma: export
#include "xla/shape.h"
#include "xla/util_index.h"

namespace xla::internal {

template <typename Byte, typename KernelView>
struct BasicArrayView {
  PrimitiveType type;
  int64_t element_bytes;
  Byte* data;
  DimensionVector extents;
  Strides strides;  // In elements.

  int64_t count() const;

  Byte* At(absl::Span<const int64_t> index) const {
    int64_t offset = 0;
    for (size_t d = 0; d < index.size(); ++d) offset += index[d] * strides[d];
    return data + offset * element_bytes;
  }

  // Valid while this view is.
  KernelView strided() const { return {data, strides}; }

  // The box from `start` up to but excluding `limit`.
  BasicArrayView Slice(absl::Span<const int64_t> start,
                       absl::Span<const int64_t> limit) const;

  // Dimension i of the result is dimension `permutation[i]`.
  BasicArrayView Transpose(absl::Span<const int64_t> permutation) const;

  // Whether the elements lie back to back, last index fastest.
  bool IsRowMajor() const;

  // The permutation for Transpose that makes index order follow memory.
  DimensionVector MemoryOrder() const;

  // The index of the element at `position`, last index fastest.
  DimensionVector IndexAt(int64_t position) const;
};

using ArrayView = BasicArrayView<const char, StridedView>;
using MutableArrayView = BasicArrayView<char, MutableStridedView>;

// An array of `shape`, up to its bounds; row-major if it has no layout.
ArrayView ViewOf(const Shape& shape, const void* data);
MutableArrayView MutableViewOf(const Shape& shape, void* data);

ArrayView RowMajorView(PrimitiveType type, absl::Span<const int64_t> extents,
                       const void* data);
MutableArrayView MutableRowMajorView(PrimitiveType type,
                                     absl::Span<const int64_t> extents,
                                     void* data);

// The views have the same extents and element width, and do not overlap.
void CopyArray(const ArrayView& from, const MutableArrayView& to);

// Hands out runs of a view's elements back to back, last index fastest: in
// place if they lie so, else gathered into a buffer. One for each thread.
class RunReader {
 public:
  // `view` must outlive the reader.
  explicit RunReader(const ArrayView& view);

  // A run this long stays in cache, yet reads whole cache lines of a view that
  // is transposed.
  int64_t block_size() const;

  // The elements [begin, begin + count), valid until the next call.
  const char* Read(int64_t begin, int64_t count);

 private:
  const ArrayView& view_;
  const bool in_place_;
  std::unique_ptr<char[]> buffer_;
  int64_t capacity_ = 0;
};

// Calls `visit` on successive runs of the view, last index fastest, for as long
// as it returns true. Returns whether it always did.
bool ForEachRun(const ArrayView& view,
                absl::FunctionRef<bool(const char* run, int64_t count)> visit);

// The same, with the elements converted to `type`.
bool ForEachRunAs(
    PrimitiveType type, const ArrayView& view,
    absl::FunctionRef<bool(const char* run, int64_t count)> visit);

}  // namespace xla::internal

#endif  // XLA_VIEW_ARRAY_VIEW_H_
