// Chooses among the hypotheses of one kind, such as all permutations.

#ifndef XLA_DIFF_INTERNAL_BEST_HYPOTHESIS_H_
#define XLA_DIFF_INTERNAL_BEST_HYPOTHESIS_H_

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/hypothesis.h"

namespace xla::internal::diffing {

// `Detail` tells the hypotheses apart. Offer the preferred ones first: a later
// one ranks higher only if it fits clearly better.
template <typename Detail>
class BestHypothesis {
 public:
  explicit BestHypothesis(const Case& subject) : case_(subject) {}

  void Offer(const Detail& detail, const Hypothesis& hypothesis,
             absl::FunctionRef<std::optional<Reading>(const Probe&)> read) {
    const double ceiling = shortlist_.empty()
                               ? HUGE_VAL
                               : 2 * shortlist_.front().second.fit().level;
    if (ceiling == 0 && shortlist_.size() == kShortlistSize) return;
    HypothesisTest test(case_, hypothesis);
    if (!test.Screen(read, ceiling)) return;
    const auto place = absl::c_find_if(shortlist_, [&](const auto& other) {
      return test.misfit() < kClearlyBetter * other.second.misfit();
    });
    shortlist_.emplace(place, detail, std::move(test));
    if (shortlist_.size() > kShortlistSize) shortlist_.pop_back();
  }

  // The best hypothesis that holds on the whole arrays. `pieces(detail)` gives
  // the argument of HypothesisTest::Verify, and `explain(detail, test)` the
  // result.
  template <typename Pieces, typename Explain>
  std::optional<Explanation> Decide(Pieces pieces, Explain explain) {
    for (auto& [detail, test] : shortlist_) {
      if (test.Verify(pieces(detail))) return explain(detail, test);
    }
    return std::nullopt;
  }

 private:
  // The probes cannot always tell hypotheses apart, so a few go on to be
  // verified.
  static constexpr size_t kShortlistSize = 4;
  static constexpr double kClearlyBetter = 0.8;

  const Case& case_;
  std::vector<std::pair<Detail, HypothesisTest>> shortlist_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_BEST_HYPOTHESIS_H_
