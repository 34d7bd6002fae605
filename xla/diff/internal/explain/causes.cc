#include "xla/diff/internal/explain/causes.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/diff/internal/explain/evidence.h"
#include "xla/diff/internal/explain/fill.h"
#include "xla/diff/internal/explain/find_region.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/movement_search.h"
#include "xla/diff/internal/explain/remainder.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

using diff::Cause;
using diff::CauseKind;

// Each takes a pass over the arrays.
constexpr size_t kMostVerified = 6;

// With this many random probes far off, none need be searched for.
constexpr int64_t kEnoughFarProbes = 48;

// Fewer NaNs or infinities are not said to form a region.
constexpr int64_t kLeastNonFiniteInRegion = 16;

// In a smaller array, noise looks like an offset or a truncation too often.
constexpr int64_t kLeastForFaintCauses = 12;

// In a larger region, scaling is not looked for: that would take a copy.
constexpr int64_t kLargestRegionExplained = 1 << 20;

// A hypothesis that holds on the whole arrays.
struct Verified {
  std::vector<Cause> causes;
  bool has_region = false;
  bool is_noise = false;
};

// The convincing ones among `hypotheses`, the best first.
std::vector<Hypothesis> Rank(const Sample& sample,
                             std::vector<Hypothesis> hypotheses) {
  std::vector<std::pair<double, size_t>> costs;
  for (size_t i = 0; i < hypotheses.size(); ++i) {
    const Evidence evidence(sample, hypotheses[i]);
    if (evidence.IsConvincing()) costs.emplace_back(evidence.Cost(), i);
  }
  absl::c_sort(costs);
  std::vector<Hypothesis> ranked;
  for (size_t i = 0; i < std::min(costs.size(), kMostVerified); ++i) {
    ranked.push_back(std::move(hypotheses[costs[i].second]));
  }
  return ranked;
}

std::vector<Hypothesis> Propose(const Sample& sample) {
  std::vector<Hypothesis> hypotheses;
  const auto add = [&](const std::shared_ptr<const Movement>& movement,
                       std::vector<ValueMap> maps) {
    for (ValueMap& map : maps) hypotheses.push_back({movement, std::move(map)});
  };
  add(nullptr, FitAffineMaps(sample, nullptr));
  add(nullptr, FitRangeMaps(sample));
  if (auto swap = ByteSwap(sample)) hypotheses.push_back({std::move(swap)});
  MovementSearch search(sample);
  for (const auto offer : {OfferTranspositions, OfferReversals, OfferShifts,
                           OfferPitches, OfferTables}) {
    if (!search.witnesses().empty()) offer(search);
  }
  for (const std::shared_ptr<const Movement>& movement : search.Shortlist()) {
    hypotheses.push_back({movement});
    add(movement, FitAffineMaps(sample, movement.get()));
  }
  return Rank(sample, std::move(hypotheses));
}

// Applies a hypothesis to the whole arrays, and accounts for what it leaves:
// as noise, as NaNs and infinities, and as one faulty region.
class Verification {
 public:
  // `mismatches` may be null, to allow no region.
  Verification(const Sample& sample, const Hypothesis& hypothesis,
               const Mismatches* mismatches)
      : sample_(sample),
        hypothesis_(hypothesis),
        mismatches_(mismatches),
        evidence_(sample, hypothesis) {}

  std::optional<Verified> Run() const {
    const bool is_identity = hypothesis_.is_identity();
    if (is_identity && !evidence_.has_noise_level() && HasFarProbe()) {
      return RegionAlone(FindExactRegion());
    }
    const Remainder remainder =
        MeasureRemainder(sample_, hypothesis_, evidence_.threshold());
    if (remainder.is_inexact) return RegionAlone(FindExactRegion());
    if (is_identity && mismatches_->non_finite == 0) {
      if (auto noise = FindNoise(sample_, remainder, evidence_.level())) {
        return Verified{
            {*std::move(noise)}, /*has_region=*/false, /*is_noise=*/true};
      }
    }

    const std::optional<RegionCause> region = FindFaultyRegion(remainder);
    const bool has_outliers = remainder.outliers > 0;
    if (has_outliers && !region &&
        remainder.peak_of_outliers > sample_.largest_remainder()) {
      return std::nullopt;
    }
    if (!is_identity &&
        !evidence_.IsConvincing(region ? remainder.peak_of_inliers
                                       : remainder.peak)) {
      return std::nullopt;
    }
    Verified verified = {{}, region.has_value()};
    std::vector<Cause>& causes = verified.causes;
    const double noise = region ? remainder.largest_inlier : remainder.largest;
    if (hypothesis_.movement) {
      causes.push_back(hypothesis_.movement->Describe(sample_, noise));
    }
    if (hypothesis_.map) {
      causes.push_back(hypothesis_.map->cause);
      if (hypothesis_.movement) causes.back().text.insert(0, "besides, ");
    }
    if (!is_identity) causes.back().text += RemainderText(noise);
    if (region) causes.push_back(region->cause);
    if (remainder.non_finite > 0) {
      const bool is_halved = hypothesis_.map && hypothesis_.map->gain == 0.5;
      causes.push_back(DescribeNonFinite(sample_, remainder, is_halved));
      if (is_identity && !(region && has_outliers) &&
          remainder.non_finite < sample_.count()) {
        absl::StrAppend(&causes.back().text, "; all else matches",
                        RemainderText(remainder.largest));
      }
    }
    if (causes.empty()) return std::nullopt;
    return verified;
  }

 private:
  struct RegionCause {
    Cause cause;
    int64_t count;
  };

  // With one, and no noise to set aside, a pass over the arrays shows nothing.
  bool HasFarProbe() const {
    const auto is_far = [&](const Residual& residual) {
      return IsFinite(residual.distance) && !residual.is_tolerated &&
             residual.share() > sample_.largest_remainder();
    };
    return absl::c_any_of(evidence_.residuals(), is_far);
  }

  static std::optional<Verified> RegionAlone(
      std::optional<RegionCause> region) {
    if (!region) return std::nullopt;
    return Verified{{std::move(region->cause)}, /*has_region=*/true};
  }

  // One that holds every mismatch, however small.
  std::optional<RegionCause> FindExactRegion() const {
    if (!hypothesis_.is_identity()) return std::nullopt;
    return FindRegionOf(mismatches_->marks, mismatches_->footprint, 0);
  }

  std::optional<RegionCause> FindFaultyRegion(
      const Remainder& remainder) const {
    if (mismatches_ == nullptr || remainder.has_gaps) {
      return std::nullopt;
    }
    const bool is_identity = hypothesis_.is_identity();
    const bool has_outliers = remainder.outliers > 0;
    if (!has_outliers && remainder.non_finite > 0 &&
        (!is_identity || remainder.non_finite < kLeastNonFiniteInRegion)) {
      return std::nullopt;
    }
    std::optional<RegionCause> region;
    if (evidence_.has_noise_level() &&
        (has_outliers || remainder.non_finite > 0)) {
      const Marks& marks =
          has_outliers ? remainder.outlier_marks : remainder.non_finite_marks;
      region = FindRegionOf(marks, TraceFootprint(marks, sample_.extents()),
                            remainder.largest_inlier);
    }
    // Small errors within the region are part of the fault.
    std::optional<RegionCause> exact = FindExactRegion();
    return exact && (!region || exact->count <= 2 * region->count) ? exact
                                                                   : region;
  }

  std::optional<RegionCause> FindRegionOf(const Marks& marks,
                                          const Footprint& footprint,
                                          double noise) const {
    const std::optional<FoundRegion> found =
        FindRegion(sample_, evidence_.residuals(), marks, footprint, noise);
    if (!found) return std::nullopt;
    std::string text =
        !hypothesis_.is_identity()
            ? absl::StrCat("that holds but for ", found->marks, " elements in ")
        : noise == 0 ? absl::StrCat("all ", found->marks, " mismatches lie in ")
                     : absl::StrCat("apart from differences of up to ",
                                    NumberText(noise, 2), ", all ",
                                    found->marks, " mismatches lie in ");
    text += found->region.text;
    if (found->fill) {
      text += ", where actual is all " + NumberText(*found->fill);
    } else if (found->region.part_of) {
      text += ", where " + DescribeContents(found->region);
    }
    return RegionCause{{CauseKind::kRegion, text}, found->region.count};
  }

  std::string DescribeContents(const Region& region) const {
    const ArrayView actual = region.part_of(sample_.actual());
    if (!hypothesis_.movement && region.count <= kLargestRegionExplained) {
      Buffer storage[2];
      const auto left =
          InRowMajorOrder(region.part_of(sample_.expected()), storage[0]);
      const auto right = InRowMajorOrder(actual, storage[1]);
      if (left.ok() && right.ok()) {
        const Sample inner({*left, *right}, sample_.rule());
        std::vector<Hypothesis> lines;
        for (ValueMap& map :
             FitAffineMaps(inner, nullptr, /*per_channel=*/false)) {
          lines.push_back({nullptr, std::move(map)});
        }
        for (const Hypothesis& line : Rank(inner, std::move(lines))) {
          if (const auto verified = Verification(inner, line, nullptr).Run()) {
            return verified->causes[0].text;
          }
        }
      }
    }
    return "actual holds " + DescribeValues(actual);
  }

  const Sample& sample_;
  const Hypothesis& hypothesis_;
  const Mismatches* const mismatches_;
  const Evidence evidence_;
};

// The best hypothesis that holds, or else what the arrays show as they are.
std::optional<Verified> VerifyBest(const Sample& sample,
                                   const std::vector<Hypothesis>& hypotheses,
                                   const Mismatches& mismatches) {
  const Hypothesis identity;
  // One that leaves a region is second best: a shift that leaves a gap also
  // reads as one that wraps around but for the gap.
  std::optional<Verified> partial;
  for (const Hypothesis& hypothesis : hypotheses) {
    std::optional<Verified> verified =
        Verification(sample, hypothesis, &mismatches).Run();
    if (!verified) continue;
    if (!verified->has_region &&
        !(hypothesis.map && hypothesis.map->is_local)) {
      return verified;
    }
    if (!partial) partial = std::move(verified);
    if (!hypothesis.movement) break;
  }
  // If a region is all that is wrong, that is the simpler thing to say.
  std::optional<Verified> plain =
      Verification(sample, identity, &mismatches).Run();
  return !partial || (plain && plain->has_region) ? plain : partial;
}

Verified FindCauses(const Sample& sample, const Mismatches& mismatches) {
  const std::optional<Rounding> rounding = FindRounded(sample);
  if (sample.count() < kLeastForFaintCauses &&
      !(rounding && rounding->is_noise)) {
    std::optional<Verified> plain = VerifyBest(sample, {}, mismatches);
    if (plain && plain->is_noise) return *std::move(plain);
  }
  if (rounding && !rounding->is_noise) {
    Verified verified = {{rounding->cause}};
    if (mismatches.non_finite > 0) {
      verified.causes.push_back(DescribeNonFinite(
          sample, MeasureRemainder(sample, {}, HUGE_VAL), /*is_halved=*/false));
    }
    return verified;
  }
  const std::vector<Hypothesis> hypotheses = Propose(sample);
  std::optional<Verified> verified = VerifyBest(sample, hypotheses, mismatches);
  if (verified && verified->is_noise && rounding) {
    verified->causes.push_back(rounding->cause);
  }
  if (verified) return *std::move(verified);
  if (auto constant = FindConstantArray(sample, mismatches.footprint.count)) {
    return {{*std::move(constant)}};
  }
  if (const auto narrow = rounding ? rounding : FindNarrowValues(sample)) {
    return {{narrow->cause}};
  }
  if (auto shuffled = FindShuffled(sample, mismatches.norms);
      !shuffled.empty()) {
    return {std::move(shuffled)};
  }
  // A hypothesis that a few elements refute still shows a relation.
  if (auto unrelated =
          hypotheses.empty() ? FindUnrelated(sample) : std::nullopt) {
    return {{*std::move(unrelated)}};
  }
  // Only a bitwise comparison has mismatches that are no differences.
  if (mismatches.non_finite == mismatches.footprint.count &&
      sample.rule().tolerance().bitwise &&
      Rule(sample.expected().type, sample.actual().type, {})
          .AllMatch(sample.arrays())) {
    return {{{CauseKind::kNonFinite,
              "the NaNs differ in sign or payload; all else matches"}}};
  }
  return {};
}

}  // namespace

Explanation Explain(const ArrayPair& arrays, const Rule& rule,
                    const Mismatches& mismatches) {
  Sample sample(arrays, rule);
  const auto is_far = [&](const Probe& probe) {
    return probe.share > sample.largest_remainder() && probe.is_finite();
  };
  if (static_cast<int64_t>(sample.probes().size()) < sample.count() &&
      absl::c_count_if(sample.probes(), is_far) < kEnoughFarProbes) {
    sample.AddProbes(FindLargestShares(sample), /*is_random=*/false);
  }
  Verified found = FindCauses(sample, mismatches);
  return {std::move(found.causes),
          found.is_noise ? sample.noise_type() : sample.apparent_type()};
}

}  // namespace xla::internal::diffing
