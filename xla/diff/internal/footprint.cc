#include "xla/diff/internal/footprint.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/algorithm/container.h"
#include "xla/kernels/vectorized.h"
#include "xla/util.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kMaxBins = 40;

template <typename Count>
int64_t Sum(const Count* counts, int64_t size) {
  // Short sums of marks are cheaper in a narrow type.
  using Partial = std::conditional_t<sizeof(Count) == 1, uint8_t, int64_t>;
  constexpr int64_t kPiece = 240;
  int64_t sum = 0;
  for (int64_t begin = 0; begin < size; begin += kPiece) {
    Partial partial = 0;
    for (int64_t i = begin; i < std::min(size, begin + kPiece); ++i) {
      partial += counts[i];
    }
    sum += partial;
  }
  return sum;
}

// Adds the dimension along the rows of `counts` to `footprint`.
template <typename Count>
void TraceRows(const Count* counts, int64_t rows, int64_t width,
               Footprint& footprint) {
  std::vector<char>& is_hit = footprint.is_hit.emplace_back(rows);
  char* const hits = is_hit.data();
  if (width == 1) {
    for (int64_t row = 0; row < rows; ++row) hits[row] = counts[row] != 0;
  } else {
    for (int64_t row = 0; row < rows; ++row) {
      hits[row] = std::any_of(counts + row * width, counts + (row + 1) * width,
                              [](Count count) { return count != 0; });
    }
  }
  diff::DimensionProfile& profile = footprint.profiles.emplace_back();
  profile.size = rows;
  profile.first = absl::c_find(is_hit, 1) - is_hit.begin();
  profile.last =
      is_hit.rend() - std::find(is_hit.rbegin(), is_hit.rend(), 1) - 1;
  profile.indices = Sum(hits, rows);
  profile.bin_size = CeilOfRatio(rows, kMaxBins);
  for (int64_t row = 0; row < rows; row += profile.bin_size) {
    profile.bins.push_back(Sum(counts + row * width,
                               std::min(profile.bin_size, rows - row) * width));
  }
}

// Traces the first dimension, then sums it away and goes on with the others.
template <typename Count>
void Trace(const Count* counts, absl::Span<const int64_t> extents,
           Footprint& footprint) {
  const int64_t rows = extents.front();
  extents.remove_prefix(1);
  const int64_t width = Product(extents);
  TraceRows(counts, rows, width, footprint);
  if (extents.empty()) return;
  if (rows == 1) return Trace(counts, extents, footprint);
  std::vector<int64_t> sums(width);
  for (int64_t row = 0; row < rows; ++row) {
    if (!footprint.is_hit.back()[row]) continue;
    Vectorized([width, to = sums.data(), from = counts + row * width] {
      for (int64_t i = 0, size = width; i < size; ++i) to[i] += from[i];
    });
  }
  Trace(sums.data(), extents, footprint);
}

}  // namespace

Footprint TraceFootprint(const char* marks, absl::Span<const int64_t> extents) {
  Footprint footprint;
  if (extents.empty()) {
    footprint.count = marks[0] != 0;
    return footprint;
  }
  Trace(reinterpret_cast<const uint8_t*>(marks), extents, footprint);
  footprint.count = absl::c_accumulate(footprint.profiles[0].bins, int64_t{0});
  return footprint;
}

}  // namespace xla::internal::diffing
