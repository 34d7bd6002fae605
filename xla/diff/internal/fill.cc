#include "xla/diff/internal/fill.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/diff/internal/case.h"
#include "xla/diff/internal/wording.h"
#include "xla/view/value_range.h"

namespace xla::internal::diffing {

std::optional<complex128> ConstantFill(const ArrayView& view, double noise) {
  const ArrayPair twice = {view, view};
  for (const complex128 fill : {complex128(), ValueAt(view, 0)}) {
    const bool is_all = twice.AllBatches([&](const Batch& batch) {
      return VisitValues(
          twice, batch, [&](const auto* values, const auto* /*again*/) {
            return std::all_of(
                values, values + batch.count, [&](complex128 value) {
                  return value == fill || Distance(value, fill) <= noise;
                });
          });
    });
    if (is_all) return fill;
  }
  return std::nullopt;
}

std::string DescribeValues(const ArrayView& view) {
  const ValueRange total = RangeOf(view);
  std::vector<std::string> parts;
  if (total.finite_count > 0) {
    parts.push_back(absl::StrCat(
        ElementTypeOf(view.type).is_complex() ? "moduli" : "values", " from ",
        NumberText(total.min), " to ", NumberText(total.max)));
  }
  if (total.nan_count > 0) parts.push_back(Counted(total.nan_count, "NaN"));
  if (total.infinity_count > 0) {
    parts.push_back(Counted(total.infinity_count, "infinity", "infinities"));
  }
  return ListText(parts);
}

}  // namespace xla::internal::diffing
