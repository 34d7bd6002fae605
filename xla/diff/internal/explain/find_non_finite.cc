// Non-finite: NaNs or infinities that only one side has.

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/diff/internal/explain/finders.h"
#include "xla/diff/internal/explain/thresholds.h"
#include "xla/diff/internal/wording.h"

namespace xla::internal::diffing {
namespace {

void Describe(const NonFiniteCount& count, absl::string_view side,
              absl::string_view other, std::vector<std::string>& clauses) {
  std::vector<std::string> parts;
  if (count.nans > 0) parts.push_back(Counted(count.nans, "NaN"));
  if (count.infinities > 0) {
    parts.push_back(Counted(count.infinities, "infinity", "infinities"));
  }
  if (!parts.empty()) {
    clauses.push_back(absl::StrCat(side, " has ", ListText(parts), " that ",
                                   other, " lacks"));
  }
}

// What the values that were lost have in common, or "".
std::string Reason(const Sample& sample, const Remainder& remainder,
                   bool is_halved) {
  if (remainder.least_lost > remainder.greatest_lost) return "";
  if (is_halved && remainder.greatest_lost == 0) {
    return ", all where 0 is expected, as when an f8 of the fn kind is read as "
           "fnuz";
  }
  const ElementType& type = ElementTypeOf(sample.apparent_type());
  if (type.is_float() && remainder.least_lost * (1 + kLargestRemainder) >=
                             LargestFinite(type.format)) {
    return absl::StrCat(", all where the value is too large for ", type.name);
  }
  return "";
}

}  // namespace

diff::Cause DescribeNonFinite(const Sample& sample, const Remainder& remainder,
                              bool is_halved) {
  std::vector<std::string> clauses;
  Describe(remainder.in_actual, "actual", "expected", clauses);
  Describe(remainder.in_expected, "expected", "actual", clauses);
  std::string text = ListText(clauses) + Reason(sample, remainder, is_halved);
  if (!sample.extents().empty()) {
    const int64_t first = remainder.non_finite_marks.Find(0, sample.count());
    absl::StrAppend(&text, remainder.non_finite == 1 ? ", at " : ", first at ",
                    IndexText(sample.actual().IndexAt(first)));
  }
  return {diff::CauseKind::kNonFinite, text};
}

}  // namespace xla::internal::diffing
