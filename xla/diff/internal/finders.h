// One search for each kind of cause. Each returns only what it has verified on
// the whole arrays.

#ifndef XLA_DIFF_INTERNAL_FINDERS_H_
#define XLA_DIFF_INTERNAL_FINDERS_H_

#include <optional>
#include <string>

#include "xla/diff/internal/case.h"
#include "xla/diff/internal/footprint.h"
#include "xla/diff/report.h"

namespace xla::internal::diffing {

struct Explanation {
  diff::Cause cause;
  double misfit = 0;        // As in HypothesisTest.
  int64_t unexplained = 0;  // Elements of which it says nothing.

  // Whether this fits clearly better, or about as well and says more.
  bool Beats(const Explanation& other) const {
    return 2 * misfit < other.misfit ||
           (unexplained < other.unexplained && misfit <= 2 * other.misfit);
  }
};

// The mismatches that the tolerance finds.
struct Mismatches {
  const diff::EntryReport& entry;
  const Footprint& footprint;
  char* marks;  // As Survey wrote them. FindRegion may clear some.
};

// Also for arrays of different extents.
std::optional<Explanation> FindTransposed(const Case& subject);

std::optional<Explanation> FindReversed(const Case& subject);
std::optional<Explanation> FindShifted(const Case& subject);
std::optional<Explanation> FindByteSwapped(const Case& subject);
std::optional<Explanation> FindScaled(const Case& subject);
std::optional<Explanation> FindOffset(const Case& subject);
std::optional<Explanation> FindScaledAndOffset(const Case& subject,
                                               double misfit_to_beat);

// One side is the other, rounded once.
std::optional<Explanation> FindRounded(const Case& subject);

// One side is close to the other, and has only the values of a narrow type.
std::optional<Explanation> FindNarrowValues(const Case& subject);

std::optional<Explanation> FindRegion(const Case& subject,
                                      const Mismatches& mismatches);
std::optional<Explanation> FindNonFinite(const Case& subject,
                                         const Mismatches& mismatches);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_FINDERS_H_
