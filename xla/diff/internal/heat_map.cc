#include "xla/diff/internal/heat_map.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/rule.h"
#include "xla/shape/shape_array.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kMaxCells = 1 << 16;
constexpr int64_t kCloseUpCells = 1 << 12;

// Halves the largest of `extents` until they have at most `limit` elements.
DimensionVector Shrink(DimensionVector extents, int64_t limit) {
  while (Product(extents) > limit) {
    int64_t& largest = *absl::c_max_element(extents);
    largest = CeilOfRatio<int64_t>(largest, 2);
  }
  return extents;
}

void Represent(const ArrayPair& cell_arrays, const Rule& rule,
               absl::Span<const int64_t> full_extents, HeatMap::Cell& cell) {
  int64_t position = 0;
  cell_arrays.ForEachBatch(0, cell_arrays.count(), [&](const Batch& batch) {
    Verdicts verdicts;
    rule.Judge(batch, verdicts);
    for (int64_t i = 0; i < batch.count; ++i) {
      const Verdict verdict = verdicts[i];
      const double error = verdict.is_finite || verdict.matches
                               ? verdict.abs
                               : std::numeric_limits<double>::infinity();
      if (std::pair(!verdict.matches, error) >
          std::pair(!cell.matches, cell.error)) {
        position = batch.position + i;
        cell.error = error;
        cell.matches = verdict.matches;
      }
    }
    return true;
  });
  const DimensionVector index = cell_arrays.expected.IndexAt(position);
  cell.offset = RowMajorPosition(full_extents, index);
  std::tie(cell.expected, cell.actual) =
      rule.Format(cell_arrays.expected.At(index), cell_arrays.actual.At(index));
}

HeatMap MapBox(const ArrayPair& arrays, const Rule& rule,
               const DimensionVector& origin, const DimensionVector& extents) {
  HeatMap map = {{origin.begin(), origin.end()},
                 {extents.begin(), extents.end()}};
  DimensionVector counts = Shrink(extents, kMaxCells);
  for (size_t d = 0; d < extents.size(); ++d) {
    map.cell_extents.push_back(CeilOfRatio(extents[d], counts[d]));
    counts[d] = CeilOfRatio(extents[d], map.cell_extents[d]);
  }
  map.cells.resize(Product(counts));
  DimensionVector index(extents.size(), 0);
  DimensionVector start = origin;
  DimensionVector limit = origin;
  for (HeatMap::Cell& cell : map.cells) {
    for (size_t d = 0; d < extents.size(); ++d) {
      start[d] = origin[d] + index[d] * map.cell_extents[d];
      limit[d] =
          std::min(start[d] + map.cell_extents[d], origin[d] + extents[d]);
    }
    Represent({arrays.expected.Slice(start, limit),
               arrays.actual.Slice(start, limit)},
              rule, map.cell_extents, cell);
    NextIndex(counts, absl::MakeSpan(index));
  }
  return map;
}

}  // namespace

std::vector<HeatMap> MakeHeatMaps(const ArrayView& expected,
                                  const ArrayView& actual,
                                  const diff::Tolerance& tolerance,
                                  absl::Span<const diff::Mismatch> worst) {
  const ArrayPair arrays = {expected, actual};
  const Rule rule(expected.type, actual.type, tolerance);
  DimensionVector origin(expected.extents.size(), 0);
  std::vector<HeatMap> maps;
  maps.push_back(MapBox(arrays, rule, origin, expected.extents));
  if (arrays.count() > kMaxCells && !worst.empty()) {
    const DimensionVector extents = Shrink(expected.extents, kCloseUpCells);
    for (size_t d = 0; d < extents.size(); ++d) {
      origin[d] = std::clamp<int64_t>(worst[0].index[d] - extents[d] / 2, 0,
                                      expected.extents[d] - extents[d]);
    }
    maps.push_back(MapBox(arrays, rule, origin, extents));
  }
  return maps;
}

}  // namespace xla::internal::diffing
