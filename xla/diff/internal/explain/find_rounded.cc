// Rounded: one side went through a narrow float on its way.
//
// Noise may come before the rounding, which moves some values across a tie, or
// after it, which moves all a little off the narrow type's values. Both must be
// small beside a step.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

// The most noise, in ULPs at a typical value: around one rounding, and of a
// whole computation in the narrow type.
constexpr double kNoiseUlps = 1.0 / 12;
constexpr double kComputedInUlps = 4;

// About log2 of the number of roundings that are tried.
constexpr double kSearchBits = 4;

constexpr FloatFormat kTF32Format = {8, 10, 127, SpecialValues::kIeee};

struct Target {
  Target(absl::string_view name, const FloatFormat& format)
      : name(name),
        mantissa_bits(format.mantissa_bits),
        grid(format),
        largest(LargestFinite(format)) {}
  explicit Target(PrimitiveType type)
      : Target(ElementTypeOf(type).name, ElementTypeOf(type).format) {}

  absl::string_view name;
  int mantissa_bits;
  Grid grid;
  double largest;
};

// Types of one precision, the commonest first. They differ in range alone.
using Family = std::vector<Target>;
constexpr size_t kLargestFamily = 5;

std::vector<Family> Families() {
  return {{Target(F4E2M1FN)},
          {Target(F8E5M2), Target(F8E5M2FNUZ), Target(F6E3M2FN)},
          {Target(F8E4M3FN), Target(F8E4M3FNUZ), Target(F8E4M3),
           Target(F8E4M3B11FNUZ), Target(F6E2M3FN)},
          {Target(F8E3M4)},
          {Target(BF16)},
          {Target(F16), Target("tf32", kTF32Format)},
          {Target(F32)}};
}

enum class Mode : uint8_t { kNearest, kTowardZero, kComputedIn };

// The largest of some errors, as a share of its size and as it is.
struct Fit {
  double level = 0;
  double largest = 0;

  void Raise(const Fit& other) {
    level = std::max(level, other.level);
    largest = std::max(largest, other.largest);
  }
};

// How far from "narrow is wide, rounded" some pairs are.
struct Deviation {
  Fit off_grid;  // From the narrow value to the nearest of the target.
  Fit excess;    // From the wide value to those that round to that.
  bool overflows = false;

  double level() const { return std::max(off_grid.level, excess.level); }

  void Raise(const Deviation& other) {
    off_grid.Raise(other.off_grid);
    excess.Raise(other.excess);
    overflows |= other.overflows;
  }
};

// Those of the members of a family, which agree within their common range.
struct Deviations {
  Deviation common;
  std::array<Deviation, kLargestFamily> own;

  void Merge(const Deviations& other) {
    common.Raise(other.common);
    for (size_t m = 0; m < own.size(); ++m) own[m].Raise(other.own[m]);
  }
};

// For one finite pair.
inline Deviation Deviate(const Grid& grid, double lean, double wide,
                         double narrow, double scale) {
  const double rounded = grid.Round(narrow);
  const double half_step = grid.StepAt(wide) / 2;
  const double off_grid = std::abs(narrow - rounded);
  const double excess =
      std::abs(wide - rounded - lean * std::copysign(half_step, wide)) -
      half_step;
  return {{off_grid / scale, off_grid}, {excess / scale, excess}};
}

class RoundingSearch {
 public:
  RoundingSearch(const Sample& sample, bool actual_is_narrow, Mode mode)
      : sample_(sample),
        actual_is_narrow_(actual_is_narrow),
        mode_(mode),
        narrow_type_(ElementTypeOf(
            (actual_is_narrow ? sample.actual() : sample.expected()).type)) {}

  std::optional<Rounding> Try(const Family& family) const {
    CHECK_LE(family.size(), kLargestFamily);
    if (IsWhole(narrow_type_) ||
        family[0].mantissa_bits > narrow_type_.format.mantissa_bits) {
      return std::nullopt;
    }
    Family members;
    absl::c_copy_if(family, std::back_inserter(members),
                    [this](const Target& target) {
                      return IsConvincing(target, MeasureProbes(target));
                    });
    if (members.empty()) return std::nullopt;
    const Deviations measured = MeasureAll(members);
    std::vector<Deviation> deviations(members.size(), measured.common);
    for (size_t m = 0; m < members.size(); ++m) {
      deviations[m].Raise(measured.own[m]);
    }
    const Deviation& best = *absl::c_min_element(
        deviations, [](const Deviation& a, const Deviation& b) {
          return a.level() < b.level();
        });
    std::vector<absl::string_view> names;
    for (size_t i = 0; i < members.size(); ++i) {
      if (deviations[i].level() == best.level() &&
          IsConvincing(members[i], deviations[i])) {
        names.push_back(members[i].name);
      }
    }
    if (names.empty()) return std::nullopt;
    const ElementType& noise_type = ElementTypeOf(sample_.noise_type());
    return Rounding{
        {diff::CauseKind::kRounded, Describe(names, best)},
        mode_ != Mode::kTowardZero && noise_type.is_float() &&
            family[0].mantissa_bits >= noise_type.format.mantissa_bits};
  }

 private:
  // Where the values that round to one lie, in half ULPs away from zero.
  double Lean() const { return mode_ == Mode::kTowardZero ? 1 : 0; }

  void Add(const Target& target, double wide, double narrow,
           Deviation& deviation) const {
    if (!IsFinite(wide) && IsSame(wide, narrow)) return;
    // What is too large turns into infinity, NaN or the largest value.
    const bool overflows =
        std::isinf(wide) || std::abs(target.grid.Round(wide)) > target.largest;
    deviation.overflows |= overflows;
    if (overflows &&
        (std::isnan(narrow) || narrow == std::copysign(HUGE_VAL, wide))) {
      return;
    }
    if (!IsFinite(narrow) || std::isnan(wide) ||
        std::abs(narrow) > 2 * target.largest) {
      deviation.excess.level = HUGE_VAL;
      return;
    }
    const double held = std::clamp(wide, -target.largest, target.largest);
    deviation.Raise(
        Deviate(target.grid, Lean(), held, narrow, sample_.Size(held)));
  }

  // Calls `visit(wide, narrow)` for each part of a pair.
  void ForEachPart(const Probe& probe,
                   absl::FunctionRef<void(double, double)> visit) const {
    const complex128 wide = actual_is_narrow_ ? probe.expected : probe.actual;
    const complex128 narrow = actual_is_narrow_ ? probe.actual : probe.expected;
    visit(wide.real(), narrow.real());
    visit(wide.imag(), narrow.imag());
  }

  bool IsSmall(const Target& target, const Deviation& deviation) const {
    const double step = target.grid.epsilon();
    if (mode_ != Mode::kComputedIn) {
      return deviation.level() <= kNoiseUlps * step;
    }
    return deviation.off_grid.level == 0 &&
           deviation.excess.level <=
               std::min(kComputedInUlps * step, sample_.largest_remainder());
  }

  Deviation MeasureProbes(const Target& target) const {
    Deviation deviation;
    for (const Probe& probe : sample_.probes()) {
      ForEachPart(probe, [&](double wide, double narrow) {
        Add(target, wide, narrow, deviation);
      });
      if (!IsSmall(target, deviation)) break;
    }
    return deviation;
  }

  // Adds the pairs that lie within the range of all members to `common`, in a
  // vector loop, and calls `add_other` with the position of each of the rest.
  void AddBatch(const Family& members, const double* wide, const double* narrow,
                int64_t count, Deviation& common,
                absl::FunctionRef<void(int64_t)> add_other) const {
    double low = 0;
    double high = HUGE_VAL;
    for (const Target& member : members) {
      low = std::max(low, 2 * member.grid.smallest_normal());
      high = std::min(high, member.largest / 2);
    }
    const auto is_common = [=](int64_t i) {
      const double size = std::abs(wide[i]) + std::abs(narrow[i]);
      return (size <= high ? size : -1) >= (size == 0 ? 0 : 3 * low);
    };
    double parts[4][2 * kBatchSize];
    const int64_t others = Vectorized([&] {
      const Grid grid = members[0].grid;
      const double lean = Lean();
      const double typical = sample_.Size(0.0);
      int64_t skipped = 0;
      for (int64_t i = 0, size = count; i < size; ++i) {
        const Deviation one = Deviate(grid, lean, wide[i], narrow[i],
                                      std::abs(wide[i]) + typical);
        const bool counts = is_common(i);
        parts[0][i] = counts ? one.off_grid.level : 0;
        parts[1][i] = counts ? one.off_grid.largest : 0;
        parts[2][i] = counts ? one.excess.level : 0;
        parts[3][i] = counts ? one.excess.largest : 0;
        skipped += !counts;
      }
      return skipped;
    });
    common.Raise({{Greatest(parts[0], count), Greatest(parts[1], count)},
                  {Greatest(parts[2], count), Greatest(parts[3], count)}});
    for (int64_t i = 0; others > 0 && i < count; ++i) {
      if (!is_common(i)) add_other(i);
    }
  }

  // One pass serves all members.
  Deviations MeasureAll(const Family& members) const {
    const ArrayPair& arrays = sample_.arrays();
    const auto add = [&](const double* wide, const double* narrow,
                         int64_t count, Deviations& deviations) {
      AddBatch(members, wide, narrow, count, deviations.common, [&](int64_t i) {
        for (size_t m = 0; m < members.size(); ++m) {
          Add(members[m], wide[i], narrow[i], deviations.own[m]);
        }
      });
      return IsSmall(members[0], deviations.common);
    };
    return Reduce<Deviations>(arrays.count(), [&](int64_t begin, int64_t end,
                                                  Deviations& part) {
      arrays.ForEachBatch(begin, end, [&](const Batch& batch) {
        return VisitParts(
            arrays, batch,
            [&](const double* expected, const double* actual, int64_t count) {
              return actual_is_narrow_ ? add(expected, actual, count, part)
                                       : add(actual, expected, count, part);
            });
      });
    });
  }

  // The evidence is that the narrow side has only the target's values although
  // its type has more. If it has no more, it is that the right ones were
  // chosen.
  bool IsConvincing(const Target& target, const Deviation& deviation) const {
    if (!IsSmall(target, deviation)) return false;
    const int spare_bits =
        narrow_type_.format.mantissa_bits - target.mantissa_bits;
    if (spare_bits == 0 && mode_ == Mode::kComputedIn) return false;
    const double level = mode_ == Mode::kComputedIn ? 0 : deviation.level();
    double bits = 0;
    std::set<double> seen;  // A repeated value is no new evidence.
    size_t odd = 0;
    size_t far = 0;
    for (const Probe& probe : sample_.probes()) {
      ForEachPart(probe, [&](double wide, double narrow) {
        const double noise = level * sample_.Size(wide);
        if (!IsFinite(wide) ||
            Distance(wide, narrow) <= kWitnessFactor * noise ||
            (mode_ == Mode::kComputedIn && target.grid.Round(wide) == wide) ||
            !seen.insert(target.grid.Round(IsFinite(narrow) ? narrow : 0))
                 .second) {
          return;
        }
        const double step = target.grid.StepAt(wide);
        const bool fits_anyway =
            spare_bits == 0 || narrow == std::floor(narrow);
        const double most = fits_anyway ? target.mantissa_bits + 1 : spare_bits;
        bits += std::clamp(std::log2(step / (2 * noise)), 0.0,
                           std::min(most, kMaxBits));
        odd += std::fmod(std::abs(target.grid.Round(narrow)), 2 * step) == step;
        far += Distance(wide, narrow) > step / 16;
      });
    }
    // Values can fit a narrow type from the start, and differ by noise alone.
    // Real rounding uses the last bit, and moves values by a good part of a
    // step.
    return odd >= seen.size() / 6 && 3 * far >= seen.size() &&
           bits >= kSearchBits + kMarginBits;
  }

  std::string Describe(std::vector<absl::string_view> names,
                       const Deviation& deviation) const {
    // If the side's own type is among them, that is the one.
    const absl::string_view own = ElementTypeOf(narrow_type_.part_type()).name;
    const bool is_own = absl::c_linear_search(names, own);
    std::string type(is_own ? own : names[0]);
    if (!is_own && names.size() > 1) {
      absl::StrAppend(&type, " (or ",
                      absl::StrJoin(names.begin() + 1, names.end(), ", "),
                      ", alike on these values)");
    }
    const char* narrow = actual_is_narrow_ ? "actual" : "expected";
    const char* wide = actual_is_narrow_ ? "expected" : "actual";
    if (mode_ == Mode::kComputedIn) {
      return absl::StrCat(narrow, " is close to ", wide,
                          " but has only values of ", type,
                          ", as if it was computed in that type");
    }
    Fit fit = deviation.off_grid;
    fit.Raise(deviation.excess);
    return absl::StrCat(
        narrow, " is ", wide, " rounded ",
        mode_ == Mode::kTowardZero ? "toward zero " : "", "to ", type,
        deviation.overflows ? ", in which some values overflow" : "",
        RemainderText(fit.largest));
  }

  const Sample& sample_;
  const bool actual_is_narrow_;
  const Mode mode_;
  const ElementType& narrow_type_;
};

std::optional<Rounding> Find(const Sample& sample,
                             std::initializer_list<Mode> modes) {
  for (const bool actual_is_narrow : {true, false}) {
    for (const Family& family : Families()) {
      for (const Mode mode : modes) {
        if (auto found =
                RoundingSearch(sample, actual_is_narrow, mode).Try(family)) {
          return found;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rounding> FindRounded(const Sample& sample) {
  return Find(sample, {Mode::kNearest, Mode::kTowardZero});
}

std::optional<Rounding> FindNarrowValues(const Sample& sample) {
  return Find(sample, {Mode::kComputedIn});
}

}  // namespace xla::internal::diffing
