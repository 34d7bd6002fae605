// A box within an array, in TensorFlow's terms: for each dimension a start and
// a length, or the whole of it.
//
//   TensorSlice slice = *TensorSlice::Parse("-:0,10");  // Ten columns.
//   slice.SliceShape(ShapeUtil::MakeShape(F32, {4, 32}));  // f32[4,10]
//
// A slice knows no shape, so `-` differs from `0,N` even where the size is N.
// A length is never zero.

#ifndef XLA_TENSOR_SLICE_H_
#define XLA_TENSOR_SLICE_H_

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/shape.h"

namespace xla {

class TensorSliceProto;  // In xla/tensor_slice.pb.h.

// The indices from `start` up to but excluding `limit`.
struct Box {
  DimensionVector start;
  DimensionVector limit;

  DimensionVector Extents() const;
};

class TensorSlice {
 public:
  static constexpr int64_t kFullExtent = -1;

  struct Extent {
    int64_t start = 0;
    int64_t length = kFullExtent;

    bool is_full() const { return length == kFullExtent; }
    bool operator==(const Extent& other) const {
      return start == other.start && length == other.length;
    }
  };

  // All of an array of rank `dims`.
  explicit TensorSlice(int dims = 0) : extents_(dims) {}

  // Each extent is full, or has a start of 0 or more and a length of 1 or more.
  static absl::StatusOr<TensorSlice> Create(absl::Span<const Extent> extents);

  // From "start,length" or "-" for each dimension, joined by ":", and back.
  static absl::StatusOr<TensorSlice> Parse(absl::string_view spec);
  std::string ToString() const;

  static absl::StatusOr<TensorSlice> FromProto(const TensorSliceProto& proto);
  TensorSliceProto ToProto() const;

  int dims() const { return static_cast<int>(extents_.size()); }
  absl::Span<const Extent> extents() const { return extents_; }
  int64_t start(int d) const { return extents_[d].start; }
  int64_t length(int d) const { return extents_[d].length; }
  bool IsFullAt(int d) const { return extents_[d].is_full(); }
  bool IsFull() const;

  // What both have in common; nothing if that is empty or the ranks differ.
  std::optional<TensorSlice> Intersect(const TensorSlice& other) const;

  // The smallest slice that holds both. The ranks must agree.
  TensorSlice Cover(const TensorSlice& other) const;

  // `part`, which must lie within this slice, counted from this slice's start.
  TensorSlice ComputeRelative(const TensorSlice& part) const;

  // These two fail unless the slice lies within an array of these dimensions.
  absl::StatusOr<Box> ToBox(absl::Span<const int64_t> dimensions) const;
  // Static, and in the same order of dimensions as the layout of `shape`.
  absl::StatusOr<Shape> SliceShape(const Shape& shape) const;

  bool operator==(const TensorSlice& other) const {
    return extents_ == other.extents_;
  }
  bool operator!=(const TensorSlice& other) const { return !(*this == other); }

 private:
  absl::InlinedVector<Extent, 4> extents_;
};

std::ostream& operator<<(std::ostream& out, const TensorSlice& slice);

// Copies a part of `array` for each slice, which must lie within its sizes.
absl::StatusOr<std::vector<Literal>> ReadSlices(
    const LiteralBase& array, absl::Span<const TensorSlice> slices);

}  // namespace xla

#endif  // XLA_TENSOR_SLICE_H_
