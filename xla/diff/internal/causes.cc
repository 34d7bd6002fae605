#include "xla/diff/internal/causes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"

namespace xla::internal::diffing {
namespace {

// A hypothesis with more freedom must fit this many times better to be
// preferred.
constexpr double kMuchBetter = 8;

// Those that can account for every element, the most specific first.
constexpr std::optional<Explanation> (*kFinders[])(const Case&) = {
    FindByteSwapped, FindTransposed, FindReversed,
    FindRounded,     FindScaled,     FindOffset,
};

// Regular data can bear two explanations: a ramp from -1 to 1 is negated by
// reversing it. Those that hold equally well are all kept.
std::vector<Explanation> Best(const std::vector<Explanation>& found) {
  std::vector<Explanation> best;
  for (const Explanation& candidate : found) {
    const auto beats_it = [&](const Explanation& other) {
      return other.Beats(candidate);
    };
    if (absl::c_none_of(found, beats_it)) best.push_back(candidate);
  }
  return best;
}

void Add(std::optional<Explanation> explanation,
         std::vector<Explanation>& found) {
  if (explanation) found.push_back(*std::move(explanation));
}

std::vector<diff::Cause> CausesOf(std::vector<Explanation> explanations) {
  std::vector<diff::Cause> causes;
  causes.reserve(explanations.size());
  for (Explanation& explanation : explanations) {
    causes.push_back(std::move(explanation.cause));
  }
  return causes;
}

}  // namespace

std::vector<diff::Cause> ExplainValues(const Case& subject,
                                       const Mismatches& mismatches) {
  std::vector<Explanation> found;
  for (const auto finder : kFinders) Add(finder(subject), found);
  found = Best(found);

  // A shift often restates another cause: along a dimension of size 2 it is a
  // reversal, and on a ramp it is an offset.
  if (found.empty() || found.front().misfit > 0) {
    std::optional<Explanation> shifted = FindShifted(subject);
    if (shifted && (found.empty() ||
                    shifted->misfit * kMuchBetter < found.front().misfit)) {
      found = {*std::move(shifted)};
    }
  }

  // Two fitted numbers match more by chance, so they must do clearly better.
  const double misfit = found.empty() ? HUGE_VAL : found.front().misfit;
  if (auto both = FindScaledAndOffset(subject, misfit / kMuchBetter)) {
    found = {*std::move(both)};
  }
  if (found.empty()) Add(FindRegion(subject, mismatches), found);
  if (found.empty()) Add(FindNarrowValues(subject), found);
  if (found.empty() || found.front().cause.kind == diff::CauseKind::kRegion ||
      found.front().cause.kind == diff::CauseKind::kRounded) {
    Add(FindNonFinite(subject, mismatches), found);
  }
  return CausesOf(std::move(found));
}

std::vector<diff::Cause> ExplainShapes(const Case& subject) {
  std::vector<Explanation> found;
  Add(FindTransposed(subject), found);
  return CausesOf(std::move(found));
}

}  // namespace xla::internal::diffing
