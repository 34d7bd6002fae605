// A box, whose sides may skip indices.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/diff/internal/explain/region.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// Fewer runs than this are no pattern, unless they continue to the end.
constexpr int64_t kLeastRuns = 3;

// Along a dimension of `size`, `runs` runs of `length` indices, which begin at
// `start` and then every `period` indices.
struct IndexPattern {
  int64_t size = 0;
  int64_t start = 0;
  int64_t length = 0;
  int64_t runs = 1;
  int64_t period = 0;

  int64_t count() const { return runs * length; }
  int64_t limit() const { return start + (runs - 1) * period + length; }
  bool is_whole() const { return count() == size; }
  bool Contains(int64_t index) const {
    return index >= start && index < limit() &&
           (runs == 1 || (index - start) % period < length);
  }
};

using Box = std::vector<IndexPattern>;

// The pattern with this period that covers the hits with the shortest runs.
IndexPattern WithPeriod(const Marks& is_hit,
                        const diff::DimensionProfile& profile, int64_t period) {
  IndexPattern pattern = {profile.size, profile.first, 1,
                          (profile.last - profile.first) / period + 1, period};
  for (int64_t run = profile.first;
       run <= profile.last && pattern.length < period; run += period) {
    for (int64_t i = std::min(period - 1, profile.last - run);
         i >= pattern.length; --i) {
      if (is_hit[run + i]) pattern.length = i + 1;
    }
  }
  return pattern;
}

IndexPattern FindPattern(const Marks& is_hit,
                         const diff::DimensionProfile& profile) {
  const IndexPattern range = {profile.size, profile.first,
                              profile.last - profile.first + 1};
  if (profile.indices == range.length) return range;
  // The period divides the distances between the starts of runs, of which the
  // first few are enough to guess it.
  int64_t period = 0;
  for (int64_t i = profile.first + 1, starts = 0;
       i <= profile.last && starts < 64; ++i) {
    if (!is_hit[i] || is_hit[i - 1]) continue;
    period = std::gcd(period, i - profile.first);
    ++starts;
  }
  if (period < 2) return range;
  const IndexPattern pattern = WithPeriod(is_hit, profile, period);
  const bool spans_all = pattern.start < period &&
                         pattern.start + pattern.runs * period >= profile.size;
  const bool is_regular =
      (pattern.runs >= kLeastRuns || spans_all) && pattern.length < period &&
      pattern.limit() <= profile.size && 4 * profile.indices >= pattern.count();
  return is_regular ? pattern : range;
}

// In NumPy's notation, as far as that goes.
std::string SliceText(const IndexPattern& pattern) {
  if (pattern.is_whole()) return ":";
  if (pattern.count() == 1) return absl::StrCat(pattern.start);
  const std::string range = absl::StrCat(pattern.start, ":", pattern.limit());
  return pattern.runs > 1 && pattern.length == 1
             ? absl::StrCat(range, ":", pattern.period)
             : range;
}

// What a slice does not show at a glance, or "".
std::string Remark(const IndexPattern& pattern, size_t dimension) {
  const std::string of = absl::StrCat(" of dimension ", dimension);
  if (pattern.runs > 1) {
    return absl::StrCat(pattern.length, " in every ", pattern.period,
                        " indices", of);
  }
  if (pattern.is_whole() ||
      (pattern.start > 0 && pattern.limit() < pattern.size)) {
    return "";
  }
  return absl::StrCat(
      pattern.start == 0 ? "the first " : "the last ",
      pattern.length == 1 ? "index" : absl::StrCat(pattern.length, " indices"),
      of);
}

double SearchBits(const Box& box) {
  double bits = 0;
  for (const IndexPattern& pattern : box) {
    if (pattern.is_whole()) continue;
    const double end_bits = std::log2(pattern.size);
    const int64_t slack = std::max<int64_t>(pattern.period, 1);
    const bool has_free_start = pattern.start >= slack;
    const bool has_free_limit =
        pattern.limit() + slack <= pattern.size && pattern.count() > 1;
    bits +=
        1 + (has_free_start + has_free_limit) * end_bits + 2 * std::log2(slack);
  }
  return bits;
}

ArrayView PartOf(const Box& box, const ArrayView& array) {
  ArrayView part = {array.type, array.element_bytes, array.data};
  for (size_t d = 0; d < box.size(); ++d) {
    const IndexPattern& pattern = box[d];
    part.data += pattern.start * array.strides[d] * array.element_bytes;
    for (const auto& [extent, step] : {std::pair(pattern.runs, pattern.period),
                                       std::pair(pattern.length, int64_t{1})}) {
      if (extent == 1) continue;
      part.extents.push_back(extent);
      part.strides.push_back(step * array.strides[d]);
    }
  }
  return part;
}

std::string BoxText(const Box& box) {
  std::vector<std::string> slices;
  std::vector<std::string> remarks;
  for (size_t d = 0; d < box.size(); ++d) {
    slices.push_back(SliceText(box[d]));
    if (std::string remark = Remark(box[d], d); !remark.empty()) {
      remarks.push_back(std::move(remark));
    }
  }
  return absl::StrCat("[", absl::StrJoin(slices, ", "), "]",
                      remarks.empty() ? "" : " (" + ListText(remarks) + ")");
}

}  // namespace

Region FitBox(const Footprint& footprint) {
  Box box;
  int64_t count = 1;
  for (size_t d = 0; d < footprint.profiles.size(); ++d) {
    box.push_back(FindPattern(footprint.is_hit[d], footprint.profiles[d]));
    count *= box.back().count();
  }
  return {BoxText(box), count, SearchBits(box),
          [box](absl::Span<const int64_t> index) {
            for (size_t d = 0; d < box.size(); ++d) {
              if (!box[d].Contains(index[d])) return false;
            }
            return true;
          },
          [box](const ArrayView& array) { return PartOf(box, array); }};
}

}  // namespace xla::internal::diffing
