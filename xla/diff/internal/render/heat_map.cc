#include "xla/diff/internal/render/heat_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/numeric/int128.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/explain/noise.h"
#include "xla/diff/internal/measure/rule.h"
#include "xla/diff/internal/wording.h"
#include "xla/shape/shape_array.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kMaxCells = 1 << 16;
constexpr int64_t kCoarseCells = 1 << 14;
constexpr int64_t kCloseUpCells = 1 << 12;

// Halves the largest of `extents` until they have at most `limit` elements.
DimensionVector Shrink(DimensionVector extents, int64_t limit) {
  while (Product(extents) > limit) {
    int64_t& largest = *absl::c_max_element(extents);
    largest = CeilOfRatio<int64_t>(largest, 2);
  }
  return extents;
}

void AddCell(const ArrayPair& cell, const Rule& rule, HeatMap& map) {
  int64_t position = 0;
  std::pair<bool, double> worst = {false, 0};  // A mismatch, and its error.
  cell.ForEachBatch(0, cell.count(), [&](const Batch& batch) {
    Verdicts verdicts;
    rule.Judge(batch, verdicts);
    for (int64_t i = 0; i < batch.count; ++i) {
      const Verdict verdict = verdicts[i];
      const std::pair<bool, double> one = {
          !verdict.matches,
          verdict.is_finite || verdict.matches ? verdict.abs : HUGE_VAL};
      if (one <= worst) continue;
      position = batch.position + i;
      worst = one;
    }
    return true;
  });
  const DimensionVector index = cell.expected.IndexAt(position);
  const auto [expected, actual] =
      rule.Format(cell.expected.At(index), cell.actual.At(index));
  const int64_t offset = RowMajorPosition(map.cell_extents, index);
  // Doubles cannot order all long integers.
  absl::int128 whole[2];
  const bool is_below =
      absl::SimpleAtoi(actual, &whole[0]) &&
              absl::SimpleAtoi(expected, &whole[1])
          ? whole[0] < whole[1]
          : !HasComplex(cell) && ValueAt(cell.actual, position).real() <
                                     ValueAt(cell.expected, position).real();
  absl::StrAppend(&map.offsets, offset == 0 ? "" : absl::StrCat(offset), "|");
  absl::StrAppend(&map.expected, expected, "|");
  absl::StrAppend(&map.actual, actual == expected ? "" : actual, "|");
  absl::StrAppend(&map.errors,
                  worst.second == 0
                      ? ""
                      : NumberText(is_below ? -worst.second : worst.second, 3),
                  "|");
  map.marks += worst.first ? '1' : '0';
}

HeatMap MapBox(const ArrayPair& arrays, const Rule& rule,
               const DimensionVector& origin, const DimensionVector& extents,
               int64_t most_cells) {
  HeatMap map = {{origin.begin(), origin.end()},
                 {extents.begin(), extents.end()}};
  DimensionVector counts = Shrink(extents, most_cells);
  for (size_t d = 0; d < extents.size(); ++d) {
    map.cell_extents.push_back(CeilOfRatio(extents[d], counts[d]));
    counts[d] = CeilOfRatio(extents[d], map.cell_extents[d]);
  }
  DimensionVector index(extents.size(), 0);
  DimensionVector start = origin;
  DimensionVector limit = origin;
  for (int64_t left = Product(counts); left > 0; --left) {
    for (size_t d = 0; d < extents.size(); ++d) {
      start[d] = origin[d] + index[d] * map.cell_extents[d];
      limit[d] =
          std::min(start[d] + map.cell_extents[d], origin[d] + extents[d]);
    }
    AddCell({arrays.expected.Slice(start, limit),
             arrays.actual.Slice(start, limit)},
            rule, map);
    NextIndex(counts, absl::MakeSpan(index));
  }
  return map;
}

}  // namespace

std::vector<std::shared_ptr<const HeatMap>> MakeHeatMaps(
    ArrayPair arrays, const diff::EntryReport& entry, bool in_full) {
  const DimensionVector& whole = arrays.actual.extents;
  if (arrays.expected.extents != whole) {
    if (!arrays.expected.IsRowMajor()) return {};
    arrays.expected =
        RowMajorView(arrays.expected.type, whole, arrays.expected.data);
  }
  const Rule rule(arrays.expected.type, arrays.actual.type, entry.tolerance);
  // A complex number takes several times the text.
  const int64_t most_cells =
      in_full && !HasComplex(arrays) ? kMaxCells : kCoarseCells;
  const double noise =
      NoiseLimits(entry.noise_type).rms * 2 * TypicalMagnitude(arrays.expected);
  std::vector<std::shared_ptr<const HeatMap>> maps;
  DimensionVector origin(whole.size(), 0);
  const auto add = [&](const DimensionVector& extents) {
    HeatMap map = MapBox(arrays, rule, origin, extents, most_cells);
    map.noise = noise;
    maps.push_back(std::make_shared<HeatMap>(std::move(map)));
  };
  add(whole);
  if (arrays.count() > most_cells && !entry.worst.empty()) {
    const DimensionVector extents = Shrink(whole, kCloseUpCells);
    for (size_t d = 0; d < extents.size(); ++d) {
      origin[d] = std::clamp<int64_t>(entry.worst[0].index[d] - extents[d] / 2,
                                      0, whole[d] - extents[d]);
    }
    add(extents);
  }
  return maps;
}

}  // namespace xla::internal::diffing
