#include "xla/literal/literal_suggestions.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace xla::internal {
namespace {

constexpr size_t kMostShown = 4;

// The least number of one decimal digit that is not below `value`.
double RoundUp(double value) {
  static const auto* const kSteps = [] {
    auto* steps = new std::vector<double>;
    for (int exponent = -324; exponent <= 308; ++exponent) {
      for (int digit = 1; digit <= 9; ++digit) {
        if (double step = 0;
            absl::SimpleAtod(absl::StrCat(digit, "e", exponent), &step)) {
          steps->push_back(step);
        }
      }
    }
    steps->push_back(INFINITY);
    return steps;
  }();
  return *std::lower_bound(kSteps->begin(), kSteps->end(), value);
}

}  // namespace

void SpecSuggestions::Add(const Verdict& mismatch) {
  double& rel = errors_[RoundUp(mismatch.abs_error)];
  rel = std::max(rel, mismatch.rel_error);
}

std::string SpecSuggestions::ToString(const ErrorSpec& failed) const {
  // Each lower abs leaves more mismatches for rel to cover.
  std::vector<std::pair<double, double>> specs;
  double rel = failed.rel;
  const auto offer = [&](double abs) {
    if (!std::isfinite(abs) || !std::isfinite(rel)) return;
    if (!specs.empty() && specs.back().second == rel) specs.pop_back();
    specs.emplace_back(abs, rel);
  };
  for (auto error = errors_.rbegin(); error != errors_.rend(); ++error) {
    offer(std::max(error->first, failed.abs));
    if (error->second > rel) rel = RoundUp(error->second);
  }
  offer(failed.abs);
  std::string text;
  const size_t shown = std::min(specs.size(), kMostShown);
  for (size_t i = 0; i < shown; ++i) {
    const auto& spec =
        specs.rbegin()[shown == 1 ? 0 : i * (specs.size() - 1) / (shown - 1)];
    absl::StrAppend(&text, i == 0 ? "\nIt would pass with " : " or ",
                    "ErrorSpec{", spec.first, ", ", spec.second, "}");
  }
  return text;
}

}  // namespace xla::internal
