// Movements that slide the elements: shifts along one dimension or several, and
// a wrong distance between rows.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/diff/internal/explain/fill.h"
#include "xla/diff/internal/explain/movement_search.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// Longer shifts are not tried, but for half of the dimension. Neither are
// pitches that are further from the length of a row.
constexpr int64_t kLongestShift = 1 << 14;

// Along two and three dimensions at once, with any distance or the same one.
constexpr int64_t kLongestShiftOfTwo = 8;
constexpr int64_t kLongestShiftOfThree = 2;
constexpr int64_t kLongestEqualShift = 64;
constexpr size_t kMostDimensionsCombined = 5;

// Short distances are the likely ones, and pay less for the search.
double DistanceBits(int64_t distance, int64_t size) {
  return 1 + std::min(2 * std::log2(distance), std::log2(size));
}

// The arrays seen as [outer, size, inner], to be shifted along the middle.
struct Axis {
  static constexpr int64_t kFlat = -1;

  int64_t dimension;  // Or kFlat, for all elements in row-major order.
  int64_t size;
  int64_t inner;
  int64_t by = 0;

  Axis By(int64_t distance) const { return {dimension, size, inner, distance}; }

  std::string ToString() const {
    return absl::StrCat(by > 0 ? "+" : "", by,
                        dimension == kFlat
                            ? " in row-major order"
                            : absl::StrCat(" along dimension ", dimension));
  }
};

class Shift final : public Movement {
 public:
  // The innermost axis comes last. `choices` counts the sets of axes.
  Shift(std::initializer_list<Axis> axes, bool wraps, int64_t choices)
      : axes_(axes), wraps_(wraps) {
    search_bits = std::log2(choices) + (wraps ? 0 : 1);
    // Of two shifts that fit, the one with the smaller gap says more.
    cost = kShiftCost;
    for (const Axis& axis : axes) {
      search_bits += DistanceBits(std::abs(axis.by), axis.size);
      if (!wraps) cost += 0.01 * std::abs(axis.by) / axis.size;
    }
  }

  Source Locate(int64_t position) const override {
    Source source = {position};
    bool is_gap = false;
    for (const Axis& axis : axes_) {
      const int64_t period = axis.size * axis.inner;
      const int64_t at = position % period;
      const int64_t step = axis.by * axis.inner;
      const int64_t seam = step > 0 ? step : period + step;
      const bool is_outside = (at < seam) == (step > 0);
      source.position -= step + (!is_outside ? 0 : step > 0 ? -period : period);
      source.length = (at < seam ? seam : period) - at;
      is_gap |= is_outside && !wraps_;
    }
    if (is_gap) source.position = Source::kNone;
    return source;
  }

  diff::Cause Describe(const Sample& sample, double noise) const override {
    std::vector<std::string> parts;
    for (const Axis& axis : axes_) parts.push_back(axis.ToString());
    std::string text = "actual is expected shifted by " + ListText(parts);
    const Axis& axis = axes_[0];
    const int64_t distance = std::abs(axis.by);
    if (axes_.size() == 1) {
      absl::StrAppend(&text, " (actual[i] = expected[i ",
                      axis.by > 0 ? "- " : "+ ", distance, "])");
    }
    if (wraps_) {
      text += ", wrapping around";
    } else if (axes_.size() == 1) {
      const ArrayView& actual = sample.actual();
      const int64_t outer = sample.count() / axis.size / axis.inner;
      const int64_t first = axis.by > 0 ? 0 : axis.size - distance;
      const ArrayView gap =
          RowMajorView(actual.type, {outer, axis.size, axis.inner}, actual.data)
              .Slice({0, first, 0}, {outer, first + distance, axis.inner});
      const std::optional<complex128> fill = ConstantFill(gap, noise);
      absl::StrAppend(&text, "; the ", axis.by > 0 ? "first " : "last ",
                      distance == 1 ? "index holds "
                                    : absl::StrCat(distance, " indices hold "),
                      fill ? NumberText(*fill) : DescribeValues(gap));
    }
    return {diff::CauseKind::kShifted, text};
  }

 private:
  absl::InlinedVector<Axis, 3> axes_;
  bool wraps_;
};

// Rows of `width` elements that lie `pitch` apart in memory, either when they
// are written or when they are read.
class Pitch final : public Movement {
 public:
  Pitch(int64_t count, int64_t width, int64_t pitch, bool is_written)
      : count_(count), width_(width), pitch_(pitch), is_written_(is_written) {
    search_bits = 2 + DistanceBits(std::abs(pitch - width), width);
    cost = kShiftCost + 0.02;
  }

  Source Locate(int64_t position) const override {
    const int64_t step = is_written_ ? pitch_ : width_;
    const int64_t column = position % step;
    const int64_t source =
        position / step * (is_written_ ? width_ : pitch_) + column;
    if (column >= width_ || source >= count_) {
      return {Source::kNone, step - column};
    }
    return {source, std::min(std::min(step, width_) - column, count_ - source)};
  }

  diff::Cause Describe(const Sample&, double) const override {
    return {diff::CauseKind::kPitch,
            absl::StrCat("actual is expected with its rows ",
                         is_written_ ? "written " : "read ", pitch_,
                         " elements apart but ",
                         is_written_ ? "read " : "written ", width_, " apart")};
  }

 private:
  int64_t count_;
  int64_t width_;
  int64_t pitch_;
  bool is_written_;
};

std::vector<Axis> AxesOf(const ArrayView& array) {
  std::vector<Axis> axes;
  for (const int64_t d : LongDimensions(array)) {
    axes.push_back({d, array.extents[d], array.strides[d]});
  }
  return axes;
}

// 1, -1, 2, -2 and so on. At least half of the elements must stay.
std::vector<int64_t> Distances(int64_t size, int64_t longest) {
  std::vector<int64_t> distances;
  const auto add = [&](int64_t by) {
    distances.insert(distances.end(), {by, -by});
  };
  for (int64_t by = 1; by <= std::min(longest, size / 2); ++by) add(by);
  if (size / 2 > longest) add(size / 2);
  return distances;
}

// As wrong padding of a convolution or a rolled window gives.
void OfferCombinedShifts(MovementSearch& search, absl::Span<const Axis> axes,
                         bool wraps) {
  const int64_t choices = axes.size() * axes.size();
  for (size_t i = 0; i < axes.size(); ++i) {
    for (size_t j = i + 1; j < axes.size(); ++j) {
      const Axis& a = axes[i];
      const Axis& b = axes[j];
      for (const int64_t x : Distances(a.size, kLongestShiftOfTwo)) {
        for (const int64_t y : Distances(b.size, kLongestShiftOfTwo)) {
          search.Offer(Shift({a.By(x), b.By(y)}, wraps, choices));
        }
      }
      for (const int64_t x :
           Distances(std::min(a.size, b.size), kLongestEqualShift)) {
        if (std::abs(x) <= kLongestShiftOfTwo) continue;
        search.Offer(Shift({a.By(x), b.By(x)}, wraps, choices));
      }
      if (j != i + 1 || j + 1 == axes.size()) continue;
      const Axis& c = axes[j + 1];
      for (const int64_t x : Distances(a.size, kLongestShiftOfThree)) {
        for (const int64_t y : Distances(b.size, kLongestShiftOfThree)) {
          for (const int64_t z : Distances(c.size, kLongestShiftOfThree)) {
            search.Offer(Shift({a.By(x), b.By(y), c.By(z)}, wraps, choices));
          }
        }
      }
    }
  }
}

}  // namespace

void OfferShifts(MovementSearch& search) {
  const std::vector<Axis> axes = AxesOf(search.sample().actual());
  std::vector<Axis> with_flat = axes;
  if (axes.size() > 1) {
    with_flat.push_back({Axis::kFlat, search.sample().count(), 1});
  }
  for (const bool wraps : {true, false}) {
    for (const Axis& axis : with_flat) {
      for (const int64_t by : Distances(axis.size, kLongestShift)) {
        search.Offer(Shift({axis.By(by)}, wraps, with_flat.size()));
      }
    }
    OfferCombinedShifts(search,
                        absl::MakeSpan(axes).last(
                            std::min(axes.size(), kMostDimensionsCombined)),
                        wraps);
  }
}

void OfferPitches(MovementSearch& search) {
  // Short rows are padded to a multiple of an alignment such as this.
  constexpr int64_t kLargestAlignment = 128;
  const int64_t count = search.sample().count();
  const std::vector<Axis> axes = AxesOf(search.sample().actual());
  // A row is the last dimension, or the last two.
  for (size_t i = axes.size(); i > 1 && i + 2 > axes.size(); --i) {
    const int64_t width = axes[i - 2].inner;
    const int64_t first = std::max((width + 1) / 2, width - kLongestShift);
    const int64_t last = std::min({std::max(3 * width, kLargestAlignment),
                                   width + kLongestShift, count - width / 2});
    for (int64_t pitch = first; pitch <= last; ++pitch) {
      if (pitch == width) continue;
      for (const bool is_written : {true, false}) {
        search.Offer(Pitch(count, width, pitch, is_written));
      }
    }
  }
}

}  // namespace xla::internal::diffing
