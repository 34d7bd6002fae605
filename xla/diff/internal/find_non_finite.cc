// Non-finite: NaNs or infinities are all that is wrong.

#include <atomic>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/diff/internal/finders.h"
#include "xla/diff/internal/trial.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

// The values of one side that the other does not share.
struct Oddities {
  int64_t nans = 0;
  int64_t infinities = 0;

  void Add(complex128 value) {
    const bool is_nan = std::isnan(value.real()) || std::isnan(value.imag());
    ++(is_nan ? nans : infinities);
  }
};

struct Census {
  std::atomic<int64_t> nans = 0;
  std::atomic<int64_t> infinities = 0;

  void Merge(const Oddities& part) {
    if (part.nans > 0) nans += part.nans;
    if (part.infinities > 0) infinities += part.infinities;
  }

  void Describe(absl::string_view side, absl::string_view other,
                std::vector<std::string>& clauses) const {
    std::vector<std::string> parts;
    if (nans > 0) parts.push_back(Counted(nans, "NaN"));
    if (infinities > 0)
      parts.push_back(Counted(infinities, "infinity", "infinities"));
    if (!parts.empty())
      clauses.push_back(absl::StrCat(side, " has ", ListText(parts), " that ",
                                     other, " lacks"));
  }
};

std::vector<std::string> TakeCensus(const ArrayPair& arrays) {
  Census in_actual;
  Census in_expected;
  arrays.AllBatches([&](const Batch& batch) {
    VisitValues(arrays, batch, [&](const auto* expected, const auto* actual) {
      Oddities of_actual;
      Oddities of_expected;
      for (int64_t i = 0, count = batch.count; i < count; ++i) {
        if (IsFinite(expected[i] - actual[i]) || IsSame(expected[i], actual[i]))
          continue;
        if (!IsFinite(actual[i])) of_actual.Add(actual[i]);
        if (!IsFinite(expected[i])) of_expected.Add(expected[i]);
      }
      in_actual.Merge(of_actual);
      in_expected.Merge(of_expected);
    });
    return true;
  });
  std::vector<std::string> clauses;
  in_actual.Describe("actual", "expected", clauses);
  in_expected.Describe("expected", "actual", clauses);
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
  if (clauses.empty())
    clauses.emplace_back("the NaNs differ in sign or payload");
  std::string text = ListText(clauses);
  if (!entry.worst[0].index.empty()) {
    absl::StrAppend(&text,
                    entry.non_finite_mismatches == 1 ? ", at " : ", first at ",
                    IndexText(entry.worst[0].index));
  }
  if (entry.non_finite_mismatches < entry.elements)
    absl::StrAppend(&text, "; all else matches", fit->Qualifier());
  return Explanation{{diff::CauseKind::kNonFinite, text}};
}

}  // namespace xla::internal::diffing
