#include "xla/diff/internal/measure/footprint.h"

#include <algorithm>

#include "xla/util.h"

namespace xla::internal::diffing {
namespace {

constexpr int64_t kMaxBins = 40;

// Adds the dimension of `size` indices, each with `inner` elements in a row.
void TraceDimension(const Marks& marks, int64_t size, int64_t inner,
                    Footprint& footprint) {
  Marks& is_hit = footprint.is_hit.emplace_back(size);
  diff::DimensionProfile& profile = footprint.profiles.emplace_back();
  profile.size = profile.first = size;
  profile.bin_size = CeilOfRatio(size, kMaxBins);
  profile.bins.resize(CeilOfRatio(size, profile.bin_size));
  std::vector<int64_t> hits_in_bin(profile.bins.size());
  for (int64_t base = 0; base < marks.size(); base += size * inner) {
    if (marks.Find(base, base + size * inner) == base + size * inner) continue;
    for (size_t bin = 0; bin < profile.bins.size(); ++bin) {
      const int64_t first = static_cast<int64_t>(bin) * profile.bin_size;
      const int64_t indices = std::min(profile.bin_size, size - first);
      const int64_t end = base + (first + indices) * inner;
      profile.bins[bin] += marks.Count(base + first * inner, end);
      if (hits_in_bin[bin] == indices) continue;
      for (int64_t at = marks.Find(base + first * inner, end); at < end;) {
        const int64_t index = inner == 1 ? at - base : (at - base) / inner;
        hits_in_bin[bin] += !is_hit[index];
        is_hit.Set(index);
        profile.first = std::min(profile.first, index);
        profile.last = std::max(profile.last, index);
        at = marks.Find(base + (index + 1) * inner, end);
      }
    }
  }
  profile.indices = is_hit.Count(0, size);
}

}  // namespace

Footprint TraceFootprint(const Marks& marks,
                         absl::Span<const int64_t> extents) {
  Footprint footprint = {marks.Count(0, marks.size())};
  int64_t inner = marks.size();
  for (const int64_t size : extents) {
    inner /= size;
    TraceDimension(marks, size, inner, footprint);
  }
  return footprint;
}

}  // namespace xla::internal::diffing
