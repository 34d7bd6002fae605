// The values that the HTML report draws, of a bounded size for any array.

#ifndef XLA_DIFF_INTERNAL_RENDER_HEAT_MAP_H_
#define XLA_DIFF_INTERNAL_RENDER_HEAT_MAP_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "xla/diff/internal/measure/batches.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

// A box of the two arrays, cut into cells. A cell of several elements is
// represented by its worst, so that no mismatch can hide.
struct HeatMap {
  std::vector<int64_t> origin;
  std::vector<int64_t> extents;
  std::vector<int64_t> cell_extents;

  // Errors up to about this are rounding noise at a typical value.
  double noise = 0;

  // Each has a field for each cell, in row-major order, which ends with '|'. An
  // empty field stands for zero, or in `actual` for the expected value.
  std::string offsets;  // Of the representative, row-major within a full cell.
  std::string expected;
  std::string actual;
  std::string errors;  // actual - expected; for complex numbers, its modulus.

  std::string marks;  // For each cell, '1' if it mismatches and else '0'.

  int64_t bytes() const {
    return offsets.size() + expected.size() + actual.size() + errors.size() +
           marks.size();
  }
};

// The whole of the arrays that `entry` compares. If that takes cells of several
// elements, also each element around its worst one. Unless `in_full`, the maps
// are coarser, so that a page has room for many.
std::vector<std::shared_ptr<const HeatMap>> MakeHeatMaps(
    ArrayPair arrays, const diff::EntryReport& entry, bool in_full);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_RENDER_HEAT_MAP_H_
