// The arithmetic of an array's outermost tile and of packed elements.

#ifndef XLA_INTERNAL_SHAPE_TILING_H_
#define XLA_INTERNAL_SHAPE_TILING_H_

#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "xla/layout.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// In all three, `layout` is valid for `sizes`, and an unbounded size counts as
// 1. Those that return an optional return nothing on overflow.

// The number of elements after padding to whole tiles, and then to L.
std::optional<int64_t> TiledElementCount(absl::Span<const int64_t> sizes,
                                         const Layout& layout);

// How many elements, padding included, lie before the one at `index`.
int64_t TiledPosition(absl::Span<const int64_t> sizes, const Layout& layout,
                      absl::Span<const int64_t> index);

// The bytes of `count` elements of `bits` each, or of `type` if `bits` is 0.
std::optional<int64_t> BytesOfElements(int64_t count, PrimitiveType type,
                                       int64_t bits);

}  // namespace xla::internal

#endif  // XLA_INTERNAL_SHAPE_TILING_H_
