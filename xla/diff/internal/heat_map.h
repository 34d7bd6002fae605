// The values that the HTML report draws, of a bounded size for any array.

#ifndef XLA_DIFF_INTERNAL_HEAT_MAP_H_
#define XLA_DIFF_INTERNAL_HEAT_MAP_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "xla/diff/report.h"
#include "xla/literal/literal_view.h"

namespace xla::internal::diffing {

// A box of the two arrays, cut into cells. A cell of several elements is
// represented by its worst, so that no mismatch can hide.
struct HeatMap {
  struct Cell {
    int64_t offset = 0;  // Of its representative, row-major within a full cell.
    std::string expected;
    std::string actual;
    double error = 0;  // Infinite for a mismatch that is not finite.
    bool matches = true;
  };

  std::vector<int64_t> origin;
  std::vector<int64_t> extents;
  std::vector<int64_t> cell_extents;
  std::vector<Cell> cells;  // Row-major.
};

// The whole of two arrays of equal, non-zero extents. If that takes cells of
// several elements, also each element around the first of `worst`.
std::vector<HeatMap> MakeHeatMaps(const ArrayView& expected,
                                  const ArrayView& actual,
                                  const diff::Tolerance& tolerance,
                                  absl::Span<const diff::Mismatch> worst);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_HEAT_MAP_H_
