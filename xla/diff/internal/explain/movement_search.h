// Screens thousands of movements on a few probes each, and keeps the best:
//
//   MovementSearch search(sample);
//   for (...) search.Offer(Shift(...));
//   for (const auto& movement : search.Shortlist()) ...

#ifndef XLA_DIFF_INTERNAL_EXPLAIN_MOVEMENT_SEARCH_H_
#define XLA_DIFF_INTERNAL_EXPLAIN_MOVEMENT_SEARCH_H_

#include <memory>
#include <utility>
#include <vector>

#include "xla/diff/internal/explain/hypothesis.h"
#include "xla/diff/internal/explain/sample.h"

namespace xla::internal::diffing {

class MovementSearch {
 public:
  explicit MovementSearch(const Sample& sample);

  const Sample& sample() const { return sample_; }

  // Finite probes that differ; those far above the noise, if there are any.
  const std::vector<Probe>& witnesses() const { return witnesses_; }

  // Among equals, the one offered first is kept.
  template <typename SomeMovement>
  void Offer(const SomeMovement& movement) {
    Consider(movement,
             [&] { return std::make_shared<SomeMovement>(movement); });
  }

  // Those that predict the witnesses, then those that only predict which of
  // two values is the greater, as they would if actual were scaled as well.
  std::vector<std::shared_ptr<const Movement>> Shortlist() const;

 private:
  using Ranking = std::vector<std::pair<double, std::shared_ptr<Movement>>>;

  void Consider(const Movement& movement,
                absl::FunctionRef<std::shared_ptr<Movement>()> copy);

  // The mean error, less that of missing every probe. Each is infinite for a
  // movement that fails.
  double ErrorBits(const Movement& movement) const;
  double Disorder(const Movement* movement) const;

  const Sample& sample_;
  std::vector<Probe> witnesses_;
  std::vector<Probe> controls_;  // Random ones, which it must not spoil.
  // Positions of a low and a high actual value.
  std::vector<std::pair<int64_t, int64_t>> ordered_pairs_;
  Ranking by_value_;
  Ranking by_order_;
};

// Each offers the movements of its kinds.
void OfferTranspositions(MovementSearch& search);
void OfferReversals(MovementSearch& search);
void OfferShifts(MovementSearch& search);
void OfferPitches(MovementSearch& search);
void OfferTables(MovementSearch& search);

// Null if the actual type has no byte order.
std::shared_ptr<const Movement> ByteSwap(const Sample& sample);

// The dimensions whose size is not 1; no other has an order to change.
DimensionVector LongDimensions(const ArrayView& view);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_EXPLAIN_MOVEMENT_SEARCH_H_
