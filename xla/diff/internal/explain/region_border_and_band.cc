// Regions that are no box: a border, and diagonals.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/diff/internal/explain/movement_search.h"
#include "xla/diff/internal/explain/region.h"
#include "xla/diff/internal/measure/values.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kWidestBorder = 16;
constexpr int64_t kMarksSampled = 128;

// The share of marks among the elements at `index` of dimension `d`.
double Density(const ArrayView& array, const Marks& marks, int64_t d,
               int64_t index) {
  constexpr int64_t kRunsSampled = 1024;
  const int64_t inner = array.strides[d];
  const int64_t period = inner * array.extents[d];
  const std::vector<int64_t> runs =
      SpreadPositions(marks.size() / period, kRunsSampled);
  double count = 0;
  for (const int64_t run : runs) {
    const int64_t begin = run * period + index * inner;
    count += marks.Count(begin, begin + inner);
  }
  return count / runs.size() / inner;
}

// The diagonals on which j - i is from `low` to `high`, where i and j are the
// indices along two dimensions.
struct Band {
  int64_t rows;
  int64_t columns;
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;

  void Include(const ArrayView& array, int64_t position) {
    const auto index = [&](int64_t d) {
      return position / array.strides[d] % array.extents[d];
    };
    const int64_t diagonal = index(columns) - index(rows);
    low = std::min(low, diagonal);
    high = std::max(high, diagonal);
  }

  int64_t Count(const ArrayView& array) const {
    const int64_t height = array.extents[rows];
    const int64_t width = array.extents[columns];
    int64_t count = 0;
    for (int64_t k = low; k <= high; ++k) {
      count += std::min(height, width - k) - std::max<int64_t>(0, -k);
    }
    return array.count() / height / width * count;
  }
};

}  // namespace

std::optional<Region> FitBorder(const ArrayView& array, const Marks& marks) {
  DimensionVector start(array.extents.size(), 0);
  DimensionVector limit = array.extents;
  std::vector<std::string> parts;
  int64_t inside = array.count();
  int sides = 0;
  for (const int64_t d : LongDimensions(array)) {
    const int64_t size = array.extents[d];
    const double dense = (1 + 2 * Density(array, marks, d, size / 2)) / 3;
    const auto width_from = [&](int64_t end, int64_t step) {
      int64_t width = 0;
      while (width < std::min(kWidestBorder, (size - 1) / 2) &&
             Density(array, marks, d, end + step * width) > dense) {
        ++width;
      }
      return width;
    };
    const int64_t first = width_from(0, 1);
    const int64_t last = width_from(size - 1, -1);
    if (first + last == 0) continue;
    start[d] = first;
    limit[d] = size - last;
    inside = inside / size * (size - first - last);
    sides += (first > 0) + (last > 0);
    parts.push_back(absl::StrCat(
        first == 0 ? "" : absl::StrCat("the first ", first),
        first > 0 && last > 0 ? " and " : "",
        last == 0 ? "" : absl::StrCat("the last ", last), " of dimension ", d));
  }
  if (sides < 2) return std::nullopt;
  const auto contains = [start, limit](absl::Span<const int64_t> index) {
    for (size_t d = 0; d < index.size(); ++d) {
      if (index[d] < start[d] || index[d] >= limit[d]) return true;
    }
    return false;
  };
  const int64_t end = marks.size();
  for (int64_t at = marks.Find(0, end); at < end;
       at = marks.Find(at + 1, end)) {
    if (!contains(array.IndexAt(at))) return std::nullopt;
  }
  return Region{absl::StrCat("the border (", absl::StrJoin(parts, "; "), ")"),
                end - inside, 3.0 * sides, contains};
}

std::optional<Region> FitBand(const ArrayView& array, const Marks& marks,
                              int64_t most) {
  const int64_t end = marks.size();
  std::vector<int64_t> some;
  for (const int64_t from : SpreadPositions(end, kMarksSampled)) {
    if (some.empty() || some.back() < from)
      some.push_back(marks.Find(from, end));
  }
  if (some.back() == end) some.pop_back();
  const DimensionVector places = LongDimensions(array);
  std::optional<Band> best;
  int64_t least = most;
  for (size_t i = 0; i < places.size() && !some.empty(); ++i) {
    for (size_t j = i + 1; j < places.size(); ++j) {
      Band band = {places[i], places[j]};
      for (const int64_t at : some) band.Include(array, at);
      if (const int64_t count = band.Count(array); count < least) {
        least = count;
        best = band;
      }
    }
  }
  if (!best) return std::nullopt;
  Band band = *best;
  for (int64_t at = marks.Find(0, end); at < end;
       at = marks.Find(at + 1, end)) {
    band.Include(array, at);
  }
  if (band.Count(array) >= most) return std::nullopt;
  return Region{
      absl::StrCat(band.low == band.high
                       ? absl::StrCat("the diagonal j - i = ", band.low)
                       : absl::StrCat("the diagonals j - i = ", band.low,
                                      " to ", band.high),
                   " of dimensions ", band.rows, " (i) and ", band.columns,
                   " (j)"),
      band.Count(array),
      2 * std::log2(places.size() *
                    (array.extents[band.rows] + array.extents[band.columns])),
      [band](absl::Span<const int64_t> index) {
        const int64_t diagonal = index[band.columns] - index[band.rows];
        return diagonal >= band.low && diagonal <= band.high;
      }};
}

}  // namespace xla::internal::diffing
