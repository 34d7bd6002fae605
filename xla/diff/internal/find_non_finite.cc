// Non-finite: NaNs or infinities are all that is wrong.

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/hypothesis.h"
#include "xla/diff/internal/wording.h"
#include "xla/kernels/vectorized.h"

namespace xla::internal::diffing {
namespace {

// The values of one side that are not finite, and that the other does not
// share.
struct Oddities {
  int64_t nans = 0;
  int64_t infinities = 0;

  void Add(complex128 value) {
    if (IsFinite(value)) return;
    ++(std::isnan(value.real()) || std::isnan(value.imag()) ? nans
                                                            : infinities);
  }

  Oddities operator+(const Oddities& other) const {
    return {nans + other.nans, infinities + other.infinities};
  }

  void Describe(absl::string_view side, absl::string_view other,
                std::vector<std::string>& clauses) const {
    std::vector<std::string> parts;
    if (nans > 0) parts.push_back(Counted(nans, "NaN"));
    if (infinities > 0) {
      parts.push_back(Counted(infinities, "infinity", "infinities"));
    }
    if (!parts.empty()) {
      clauses.push_back(absl::StrCat(side, " has ", ListText(parts), " that ",
                                     other, " lacks"));
    }
  }
};

struct Census {
  Oddities expected;
  Oddities actual;

  void Raise(const Census& other) {
    *this = {expected + other.expected, actual + other.actual};
  }
};

std::vector<std::string> TakeCensus(const ArrayPair& arrays) {
  const Census census = *arrays.Gather<Census>([&](const Batch& batch,
                                                   Census& part) {
    VisitValues(arrays, batch, [&](const auto* expected, const auto* actual) {
      const bool all_finite = Vectorized([=, count = batch.count] {
        int64_t finite = 0;
        for (int64_t i = 0; i < count; ++i) {
          finite += IsFinite(expected[i] - actual[i]);
        }
        return finite == count;
      });
      for (int64_t i = 0; !all_finite && i < batch.count; ++i) {
        if (IsFinite(expected[i] - actual[i]) ||
            IsSame(expected[i], actual[i])) {
          continue;
        }
        part.expected.Add(expected[i]);
        part.actual.Add(actual[i]);
      }
    });
    return true;
  });
  std::vector<std::string> clauses;
  census.actual.Describe("actual", "expected", clauses);
  census.expected.Describe("expected", "actual", clauses);
  return clauses;
}

}  // namespace

std::optional<Explanation> FindNonFinite(const Case& subject,
                                         const Mismatches& mismatches) {
  const diff::EntryReport& entry = mismatches.entry;
  if (entry.non_finite_mismatches == 0) return std::nullopt;
  std::optional<Fit> fit = Fit();
  if (entry.mismatches > entry.non_finite_mismatches) {
    fit = MeasureFit(subject, {}, subject.arrays(), /*finite_only=*/true);
  }
  if (!fit) return std::nullopt;
  std::vector<std::string> clauses = TakeCensus(subject.arrays());
  // Only a bitwise comparison gets here with none.
  if (clauses.empty()) {
    clauses.emplace_back("the NaNs differ in sign or payload");
  }
  std::string text = ListText(clauses);
  if (!entry.worst[0].index.empty()) {
    absl::StrAppend(&text,
                    entry.non_finite_mismatches == 1 ? ", at " : ", first at ",
                    IndexText(entry.worst[0].index));
  }
  if (entry.non_finite_mismatches < entry.elements) {
    absl::StrAppend(&text, "; all else matches", fit->Qualifier());
  }
  return Explanation{{diff::CauseKind::kNonFinite, text}};
}

}  // namespace xla::internal::diffing
