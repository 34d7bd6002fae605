// Shifted: actual[i] is expected[i - k], along one dimension or along all the
// elements in row-major order.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/best_hypothesis.h"
#include "xla/diff/internal/fill.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// Longer shifts are not tried, but for half of the dimension.
constexpr int64_t kLongestShift = 1 << 14;

constexpr int64_t kFlat = -1;

// The arrays seen as [outer, size, inner], to be shifted along the middle.
struct Axis {
  int64_t dimension;  // Or kFlat.
  int64_t size;
  int64_t inner;

  // The indices [begin, begin + count) of the row-major `array`.
  ArrayView Part(const ArrayView& array, int64_t begin, int64_t count) const {
    const int64_t outer = array.count() / size / inner;
    return RowMajorView(array.type, {outer, size, inner}, array.data)
        .Slice({0, begin, 0}, {outer, begin + count, inner});
  }
};

struct Shift {
  Axis axis;
  int64_t by;
  bool wraps;

  int64_t distance() const { return std::abs(by); }

  // The indices of actual that nothing moves into, unless the shift wraps.
  ArrayView Gap(const ArrayView& actual) const {
    return axis.Part(actual, by > 0 ? 0 : axis.size + by, distance());
  }
};

// `index` is that of `probe` along the axis.
std::optional<Reading> ReadShifted(const Case& subject, const Shift& shift,
                                   const Probe& probe, int64_t index) {
  const Axis& axis = shift.axis;
  int64_t source = index - shift.by;
  if (source < 0 || source >= axis.size) {
    if (!shift.wraps) return std::nullopt;
    source += source < 0 ? axis.size : -axis.size;
  }
  return Reading{
      subject.ExpectedAt(probe.position + (source - index) * axis.inner),
      probe.actual};
}

std::vector<ArrayPair> Pieces(const Case& subject, const Shift& shift) {
  const Axis& axis = shift.axis;
  const int64_t kept = axis.size - shift.distance();
  std::vector<ArrayPair> pieces = {
      {axis.Part(subject.expected(), std::max<int64_t>(-shift.by, 0), kept),
       axis.Part(subject.actual(), std::max<int64_t>(shift.by, 0), kept)}};
  if (shift.wraps) {
    pieces.insert(pieces.begin(),
                  {axis.Part(subject.expected(), shift.by > 0 ? kept : 0,
                             shift.distance()),
                   shift.Gap(subject.actual())});
  }
  return pieces;
}

Explanation Explain(const Case& subject, const Shift& shift,
                    const HypothesisTest& test) {
  std::string text = absl::StrCat(
      "actual is expected shifted by ", shift.by > 0 ? "+" : "", shift.by,
      shift.axis.dimension == kFlat
          ? " in row-major order"
          : absl::StrCat(" along dimension ", shift.axis.dimension),
      " (actual[i] = expected[i ", shift.by > 0 ? "- " : "+ ", shift.distance(),
      "])", shift.wraps ? ", wrapping around" : "", test.fit().Qualifier());
  if (shift.wraps) return {{diff::CauseKind::kShifted, text}, test.misfit()};
  const ArrayView gap = shift.Gap(subject.actual());
  const std::optional<complex128> fill = ConstantFill(gap, test.fit().largest);
  absl::StrAppend(&text, "; the ", shift.by > 0 ? "first " : "last ",
                  shift.distance() == 1
                      ? "index holds "
                      : absl::StrCat(shift.distance(), " indices hold "),
                  fill ? NumberText(*fill) : DescribeValues(gap));
  return {{diff::CauseKind::kShifted, text}, test.misfit(), gap.count()};
}

std::vector<Axis> Axes(const ArrayView& array) {
  std::vector<Axis> axes;
  for (size_t d = 0; d < array.extents.size(); ++d) {
    if (array.extents[d] > 1) {
      axes.push_back(
          {static_cast<int64_t>(d), array.extents[d], array.strides[d]});
    }
  }
  if (axes.size() > 1) axes.push_back({kFlat, array.count(), 1});
  return axes;
}

std::optional<Explanation> FindAlong(const Case& subject, const Axis& axis,
                                     bool wraps, double axis_bits) {
  // Divided once here, and not for each of thousands of shifts.
  const std::vector<Probe>& probes = subject.probes();
  std::vector<int64_t> indices(probes.size());
  absl::c_transform(probes, indices.begin(), [&](const Probe& probe) {
    return probe.position / axis.inner % axis.size;
  });
  BestHypothesis<Shift> search(subject);
  const auto offer = [&](int64_t distance) {
    // Short shifts are the likely ones, and pay less for the search.
    const Hypothesis hypothesis = {
        axis_bits + 1 +
        std::min(2 * std::log2(distance), std::log2(axis.size))};
    for (const int64_t by : {distance, -distance}) {
      const Shift shift = {axis, by, wraps};
      search.Offer(shift, hypothesis, [&](const Probe& probe) {
        return ReadShifted(subject, shift, probe,
                           indices[&probe - probes.data()]);
      });
    }
  };
  // At least a quarter of the elements must stay.
  const int64_t longest = wraps ? axis.size / 2 : axis.size * 3 / 4;
  for (int64_t distance = 1; distance <= std::min(longest, kLongestShift);
       ++distance) {
    offer(distance);
  }
  if (axis.size / 2 > kLongestShift) offer(axis.size / 2);
  return search.Decide(
      [&](const Shift& shift) { return Pieces(subject, shift); },
      [&](const Shift& shift, const HypothesisTest& test) {
        return Explain(subject, shift, test);
      });
}

}  // namespace

std::optional<Explanation> FindShifted(const Case& subject) {
  const std::vector<Axis> axes = Axes(subject.expected());
  const double axis_bits = std::log2(axes.size());
  std::optional<Explanation> best;
  for (const bool wraps : {true, false}) {
    for (const Axis& axis : axes) {
      std::optional<Explanation> found =
          FindAlong(subject, axis, wraps, axis_bits + (wraps ? 0 : 1));
      // A shift of all elements by one is also one of each row, but explains
      // the first column too.
      if (found && (!best || found->Beats(*best))) {
        best = std::move(found);
      }
    }
    if (best && best->misfit == 0) break;
  }
  return best;
}

}  // namespace xla::internal::diffing
