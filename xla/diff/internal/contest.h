// Chooses among the claims of one kind, such as all permutations.

#ifndef XLA_DIFF_INTERNAL_CONTEST_H_
#define XLA_DIFF_INTERNAL_CONTEST_H_

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/trial.h"

namespace xla::internal::diffing {

// `Detail` tells the claims apart. Offer the preferred ones first: a later one
// ranks higher only if it fits clearly better.
template <typename Detail>
class Contest {
 public:
  explicit Contest(const Case& subject) : case_(subject) {}

  void Offer(const Detail& detail, const Claim& claim,
             absl::FunctionRef<std::optional<Reading>(const Probe&)> read) {
    const double ceiling = finalists_.empty()
                               ? HUGE_VAL
                               : 2 * finalists_.front().second.fit().level;
    if (ceiling == 0 && finalists_.size() == kFinalists) return;
    Trial trial(case_, claim);
    if (!trial.Screen(read, ceiling)) return;
    const auto place = absl::c_find_if(finalists_, [&](const auto& rival) {
      return trial.misfit() < kClearlyBetter * rival.second.misfit();
    });
    finalists_.emplace(place, detail, std::move(trial));
    if (finalists_.size() > kFinalists) finalists_.pop_back();
  }

  // The best claim that holds on the whole arrays. `pieces(detail)` gives the
  // argument of Trial::Verify, and `explain(detail, trial)` the result.
  template <typename Pieces, typename Explain>
  std::optional<Explanation> Decide(Pieces pieces, Explain explain) {
    for (auto& [detail, trial] : finalists_) {
      if (trial.Verify(pieces(detail))) return explain(detail, trial);
    }
    return std::nullopt;
  }

 private:
  // The probes cannot always tell claims apart, so a few go on to be verified.
  static constexpr size_t kFinalists = 4;
  static constexpr double kClearlyBetter = 0.8;

  const Case& case_;
  std::vector<std::pair<Detail, Trial>> finalists_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_CONTEST_H_
