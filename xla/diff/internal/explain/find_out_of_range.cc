// What happens to a value that does not fit a type: it is clamped, flushed to
// zero, wrapped around or truncated. It may have happened on either side.
// Values too narrow for a byte may also be packed in the other order.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/explain/evidence.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"
#include "xla/primitive_util.h"

namespace xla::internal::diffing {
namespace {

using diff::CauseKind;

// Noise can move a value this far across a limit, as a share of the limit.
constexpr double kLimitSlack = 1.0 / 16;

// Noise before a ReLU turns about half of the tiny values into zeros.
constexpr int64_t kFlushedPerKept = 8;

// A finite probe, of which one side may be the other, made to fit.
struct Point {
  double whole;
  double limited;
  bool is_far;  // They differ by more than the noise.
};

class RangeSearch {
 public:
  RangeSearch(const Sample& sample, double level, bool actual_is_limited,
              std::vector<ValueMap>& maps)
      : sample_(sample), actual_is_limited_(actual_is_limited), maps_(maps) {
    for (const Probe& probe : sample.probes()) {
      Point point = {probe.expected.real(), probe.actual.real(),
                     probe.share > kWitnessFactor * level};
      if (!actual_is_limited) std::swap(point.whole, point.limited);
      if (std::isnan(point.whole) || !IsFinite(point.limited)) continue;
      points_.push_back(point);
      are_limited_whole_ &= point.limited == std::floor(point.limited);
      are_all_whole_ &=
          are_limited_whole_ && point.whole == std::floor(point.whole);
    }
  }

  void FindClamped() const {
    const std::optional<double> low = FindBound(-1);
    const std::optional<double> high = FindBound(1);
    const double least = low.value_or(-HUGE_VAL);
    const double most = high.value_or(HUGE_VAL);
    std::set<double> inside;
    for (const Point& point : points_) {
      const double room = std::min(point.whole - least, most - point.whole);
      if (!point.is_far && room > 0 && !sample_.IsClose(room, point.whole)) {
        inside.insert(point.whole);
      }
    }
    if ((!low && !high) || inside.size() < 3) return;
    Add(CauseKind::kClamped,
        !high  ? "clamped to at least " + NumberText(least)
        : !low ? "clamped to at most " + NumberText(most)
               : absl::StrCat("clamped to the range from ", NumberText(least),
                              " to ", NumberText(most)),
        kEqualValueBits,
        [=](double whole, double) { return std::clamp(whole, least, most); })
        .fitted_numbers = (low && *low != 0) + (high && *high != 0);
  }

  void FindFlushed() const {
    for (const PrimitiveType type : {LimitedType(), sample_.apparent_type()}) {
      const ElementType& row = ElementTypeOf(type);
      if (!row.is_float()) continue;
      const Grid grid(row.format);
      const double normal = grid.smallest_normal();
      const double below = normal * (1 - kLimitSlack);
      int64_t flushed = 0;
      int64_t kept = 0;
      bool has_subnormal = false;
      for (const Point& point : points_) {
        has_subnormal |= point.limited != 0 && std::abs(point.limited) < below;
        // Smaller ones round to zero anyway.
        const double magnitude = std::abs(point.whole);
        if (magnitude < below && magnitude >= normal * grid.epsilon()) {
          ++(point.limited == 0 ? flushed : kept);
        }
      }
      if (has_subnormal || flushed <= kFlushedPerKept * kept) continue;
      Add(CauseKind::kFlushed,
          absl::StrCat("with 0 for the subnormal values of ", row.name,
                       ", those below ", NumberText(normal, 2)),
          /*witness_bits=*/2,
          [=](double whole, double limited) {
            const double limit =
                limited == 0 ? normal * (1 + kLimitSlack) : below;
            return std::abs(whole) < limit ? 0 : whole;
          })
          .is_exact = actual_is_limited_;
      return;
    }
  }

  void FindWrapped() const {
    if (!are_all_whole_) return;
    for (const PrimitiveType type : {S4, U4, S8, U8, S16, U16, S32, U32}) {
      const ElementType& row = ElementTypeOf(type);
      const double period = std::ldexp(1, row.bits);
      const double low =
          primitive_util::IsSignedIntegralType(type) ? -period / 2 : 0;
      const double high = low + period - 1;
      const auto wrap = [=](double whole, double) {
        return whole - period * std::floor((whole - low) / period);
      };
      const auto is_at_end = [=](double x) { return x == low || x == high; };
      int64_t far = 0;
      int64_t wrapped = 0;
      int64_t saturated = 0;  // With the other side at an end of the range.
      int64_t across = 0;     // And in the other half of it.
      bool fits = true;
      for (const Point& point : points_) {
        fits &= point.limited >= low && point.limited <= high;
        if (point.whole == point.limited) continue;
        ++far;
        wrapped += wrap(point.whole, 0) == point.limited;
        saturated += is_at_end(point.whole) && !is_at_end(point.limited);
        across += std::abs(point.whole - point.limited) > period / 2;
      }
      if (!fits || far == 0) continue;
      if (wrapped == far) {
        Add(CauseKind::kWrapped,
            absl::StrCat("wrapped around to the range of ", row.name), row.bits,
            wrap);
        return;
      }
      // A value just past one end wraps to the other end.
      if (2 * saturated > far && 3 * across >= far && SpansRange(low, high)) {
        Add(CauseKind::kWrapped,
            absl::StrCat("wrapped around in ", row.name,
                         " where the other saturates at ", low, " or ", high),
            kEqualValueBits, [=](double whole, double limited) {
              return is_at_end(whole) ? limited : whole;
            });
        return;
      }
    }
  }

  // Two 4-bit numbers that are packed in the other order.
  void FindSwappedNibbles() const {
    const PrimitiveType type = sample_.expected().type;
    if (!actual_is_limited_ || type != LimitedType() ||
        (type != U8 && type != S8)) {
      return;
    }
    Add(CauseKind::kPermuted, "with the two nibbles of each byte exchanged",
        /*witness_bits=*/2, [type](double whole, double) -> double {
          const auto byte = static_cast<uint8_t>(static_cast<int>(whole));
          const auto swapped = static_cast<uint8_t>(byte << 4 | byte >> 4);
          return type == S8 && swapped > INT8_MAX ? swapped - 256 : swapped;
        });
  }

  // To whole numbers, or by one step between two sides of one narrow type.
  void FindTruncated() const {
    struct Direction {
      const char* name;
      // whole - limited lies in this range, in steps.
      double least;
      double most;
      bool follows_sign;
    };
    constexpr Direction kDirections[] = {{"toward zero", 0, 1, true},
                                         {"down", 0, 1, false},
                                         {"up", -1, 0, false},
                                         {"to nearest", -0.5, 0.5, false}};
    const ElementType& type = ElementTypeOf(sample_.apparent_type());
    const bool is_whole = are_limited_whole_ && !AreAllCoarse();
    if (!is_whole && (!actual_is_limited_ || !type.is_float())) return;
    if (are_all_whole_ && !actual_is_limited_) return;
    const Grid grid(is_whole ? kF64Format : type.format);
    for (const Direction& direction : kDirections) {
      const auto round = [=](double whole, double limited) {
        const double step = is_whole ? 1 : grid.StepAt(limited);
        const double sign = direction.follows_sign && whole < 0 ? -1 : 1;
        const double steps = sign * (whole - limited) / step;
        constexpr double kSlack = 1e-3;
        return steps >= direction.least - kSlack &&
                       steps <= direction.most + kSlack
                   ? limited
                   : whole;
      };
      // Whole numbers with noise on them would be rounded to nearest too.
      if (direction.least < 0 && direction.most > 0 &&
          !IsWhole(ElementTypeOf(LimitedType()))) {
        continue;
      }
      if (!IsTruncation(round, is_whole)) continue;
      Add(CauseKind::kRounded,
          is_whole && !are_all_whole_
              ? absl::StrCat("rounded ", direction.name, " to whole numbers")
              : absl::StrCat("or one step from it, always ", direction.name,
                             ", as if it was truncated and not rounded"),
          /*witness_bits=*/1, round);
      return;
    }
  }

 private:
  PrimitiveType LimitedType() const {
    return (actual_is_limited_ ? sample_.actual() : sample_.expected()).type;
  }

  // Whether the floats are whole only because they are large.
  bool AreAllCoarse() const {
    return sample_.limits().epsilon * sample_.floor().typical() >= 0.25;
  }

  // Whether the side that saturates keeps to the range, and has values inside.
  bool SpansRange(double low, double high) const {
    std::set<double> values;
    for (const Point& point : points_) values.insert(point.whole);
    return values.size() > 4 && *values.begin() >= low &&
           *values.rbegin() <= high;
  }

  // The value to which those beyond it fall, on the side of `sign`.
  std::optional<double> FindBound(double sign) const {
    std::vector<double> bounds;
    std::set<double> beyond;
    double extreme = -HUGE_VAL;
    for (const Point& point : points_) {
      extreme = std::max(extreme, sign * point.limited);
    }
    for (const Point& point : points_) {
      const double limited = sign * point.limited;
      if (point.is_far && sign * point.whole > limited &&
          extreme - limited <=
              2 * sample_.limits().rms * sample_.Size(extreme)) {
        bounds.push_back(point.limited);
        beyond.insert(point.whole);
      }
    }
    if (beyond.size() < 2) return std::nullopt;
    absl::c_sort(bounds);
    return bounds[bounds.size() / 2];
  }

  // Against rounding, truncation moves about half of the values by a step.
  // Noise would move some of them the other way.
  bool IsTruncation(absl::FunctionRef<double(double, double)> round,
                    bool is_whole) const {
    constexpr int64_t kLeastMoved = 20;
    constexpr int64_t kMovedPerMiss = 32;
    const Grid grid(CoarserFloat(sample_.apparent_type(), F64).format);
    std::set<double> values;
    int64_t moved = 0;
    int64_t missed = 0;
    int64_t kept = 0;
    int64_t full_steps = 0;
    for (const Point& point : points_) {
      if (!IsFinite(point.whole)) continue;
      full_steps += std::abs(point.whole - point.limited) > 1 - kLimitSlack;
      if (!is_whole && grid.epsilon() > DBL_EPSILON &&
          grid.Round(point.whole) != point.whole) {
        return false;  // That is for FindRounded.
      }
      values.insert(point.limited);
      if (std::abs(point.whole - point.limited) <=
          (is_whole ? kLimitSlack : 0)) {
        kept += point.whole != 0;
      } else {
        ++(round(point.whole, point.limited) == point.limited ? moved : missed);
      }
    }
    // Whole numbers that are all 1 apart have an offset.
    if (!are_all_whole_ && is_whole && 2 * full_steps > moved) return false;
    const bool is_half = 4 * moved >= kept && 4 * kept >= moved;
    return moved >= kLeastMoved + kMovedPerMiss * missed && values.size() > 4 &&
           (is_half || (is_whole && !are_all_whole_ && moved > kept));
  }

  // `limit(whole, limited)` predicts the limited side.
  template <typename Limit>
  ValueMap& Add(CauseKind kind, const std::string& how, double witness_bits,
                Limit limit) const {
    ValueMap& map = maps_.emplace_back();
    map.cause = {kind, (actual_is_limited_ ? "actual is expected "
                                           : "expected is actual ") +
                           how};
    map.cost = kPlainMapCost;
    map.witness_bits = witness_bits;
    map.apply = [limit,
                 actual_is_limited = actual_is_limited_](const Run& run) {
      for (int64_t i = 0; i < run.count; ++i) {
        const double expected = run.values[i];
        const double actual = run.actual[i];
        if (actual_is_limited) {
          run.values[i] = limit(expected, actual);
          continue;
        }
        const double limited = limit(actual, expected);
        if (IsSame(limited, actual)) continue;
        run.values[i] = IsFinite(actual) || limited == expected
                            ? actual + (expected - limited)
                            : expected;
      }
    };
    return map;
  }

  const Sample& sample_;
  const bool actual_is_limited_;
  std::vector<ValueMap>& maps_;
  std::vector<Point> points_;
  bool are_limited_whole_ = true;
  bool are_all_whole_ = true;
};

}  // namespace

std::vector<ValueMap> FitRangeMaps(const Sample& sample) {
  std::vector<ValueMap> maps;
  if (HasComplex(sample.arrays())) return maps;
  const Hypothesis identity;
  const double level = Evidence(sample, identity).level();
  for (const bool actual_is_limited : {true, false}) {
    const RangeSearch search(sample, level, actual_is_limited, maps);
    search.FindClamped();
    search.FindFlushed();
    search.FindWrapped();
    search.FindSwappedNibbles();
    search.FindTruncated();
  }
  return maps;
}

}  // namespace xla::internal::diffing
