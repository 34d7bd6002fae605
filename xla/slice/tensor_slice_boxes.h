// The geometry of shards: the box that each takes in the whole array, and
// whether boxes of one rank overlap or leave a gap.

#ifndef XLA_SLICE_TENSOR_SLICE_BOXES_H_
#define XLA_SLICE_TENSOR_SLICE_BOXES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/tensor_slice.h"

namespace xla::internal {

// The shape of `literal`; for an array, static and of its current sizes.
Shape CurrentShape(const LiteralBase& literal);

// The box that `slice` is in `whole`, if `part` has exactly its shape.
absl::StatusOr<Box> PlaceOf(const Shape& part, const TensorSlice& slice,
                            const Shape& whole);

Box WholeBox(absl::Span<const int64_t> dimensions);

// Nothing if they have no element in common.
std::optional<Box> IntersectBoxes(const Box& a, const Box& b);

// For a message: `box` as a quoted slice of an array of these dimensions.
std::string DescribeBox(const Box& box, absl::Span<const int64_t> dimensions);

struct Overlap {
  size_t first;
  size_t second;
  Box common;
};

// Both take about n log n steps for n boxes on a grid.
std::optional<Overlap> FindOverlap(absl::Span<const Box> boxes);
// A part of `region` that lies in none of `boxes`.
std::optional<Box> FindGap(const Box& region, absl::Span<const Box> boxes);

}  // namespace xla::internal

#endif  // XLA_SLICE_TENSOR_SLICE_BOXES_H_
