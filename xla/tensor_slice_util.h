// Moves slices out of and into literals, and cuts an array into shards and puts
// it together again:
//
//   // Four shards of f32[8,6], each f32[4,3].
//   TF_ASSIGN_OR_RETURN(auto shards, SplitIntoShards(matrix, {2, 2}));
//   TF_ASSIGN_OR_RETURN(Literal same, AssembleShards(matrix.shape(), shards));
//
// Any element type and any layouts will do. A dynamic array counts as one of
// its current sizes.

#ifndef XLA_TENSOR_SLICE_UTIL_H_
#define XLA_TENSOR_SLICE_UTIL_H_

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/tensor_slice.h"  // IWYU pragma: export

namespace xla {

absl::StatusOr<Literal> ReadSlice(const LiteralBase& array,
                                  const TensorSlice& slice);

// `values` must have the type of `array` and the dimensions of the slice.
absl::Status WriteSlice(const LiteralBase& values, const TensorSlice& slice,
                        MutableLiteralBase& array);

// A part of an array, and where it belongs.
struct Shard {
  TensorSlice slice;
  Literal values;
};

// Cuts dimension d into `counts[d]` runs whose lengths differ by at most one,
// the longer first, as TensorFlow partitions a variable. A count is 1, or at
// most the size. Shards come with the last dimension varying fastest.
absl::StatusOr<std::vector<Shard>> SplitIntoShards(
    const LiteralBase& array, absl::Span<const int64_t> counts);

// An array of the static `shape` from shards in any order. They must cover each
// element once; if not, the error names a gap, or two shards and their overlap.
absl::StatusOr<Literal> AssembleShards(const Shape& shape,
                                       absl::Span<const Shard> shards);

// A shard that is not in memory yet.
struct LazyShard {
  std::string name;  // What messages call it.
  TensorSlice slice;
  Shape shape;
  std::function<absl::StatusOr<Literal>()> read;
};

// AssembleShards, checking all shapes and slices first and then holding one
// shard at a time.
absl::StatusOr<Literal> AssembleLazyShards(const Shape& shape,
                                           absl::Span<const LazyShard> shards);

}  // namespace xla

#endif  // XLA_TENSOR_SLICE_UTIL_H_
