// Regular parts of an array that can hold all of some marks.

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_REGION_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_REGION_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "xla/diff/internal/measure/footprint.h"
#include "xla/diff/internal/measure/marks.h"
#include "xla/view/array_view.h"

namespace xla::internal::diffing {

struct Region {
  // "[:, 60:64] (the last 4 indices of dimension 1)".
  std::string text;
  int64_t count;
  double search_bits;  // log2 of the number of regions that are as simple.
  std::function<bool(absl::Span<const int64_t> index)> contains;

  // The elements of an array that lie in it. Only a box has this.
  std::function<ArrayView(const ArrayView&)> part_of = nullptr;
};

// The smallest box, whose sides may skip indices. `footprint` has marks.
Region FitBox(const Footprint& footprint);

// All but a box in the middle of the row-major `array`, as wrong padding
// leaves.
std::optional<Region> FitBorder(const ArrayView& array, const Marks& marks);

// Some neighbouring diagonals of two dimensions, or a triangle, if it has
// fewer than `most` elements.
std::optional<Region> FitBand(const ArrayView& array, const Marks& marks,
                              int64_t most);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_REGION_H_
