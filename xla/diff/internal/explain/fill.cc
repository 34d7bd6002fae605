#include "xla/diff/internal/explain/fill.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/diff/internal/measure/values.h"
#include "xla/diff/internal/wording.h"
#include "xla/view/value_range.h"

namespace xla::internal::diffing {

std::optional<complex128> ConstantFill(const ArrayView& view, double noise) {
  const ArrayPair twice = {view, view};
  for (const complex128 fill : {complex128(), ValueAt(view, 0)}) {
    const bool is_all = twice.AllBatches([&](const Batch& batch) {
      return VisitParts(
          twice, batch, [&](const double* parts, const double*, int64_t count) {
            const double wanted[] = {
                fill.real(), count == batch.count ? fill.real() : fill.imag()};
            for (int64_t i = 0; i < count; ++i) {
              if (Distance(parts[i], wanted[i % 2]) > noise) return false;
            }
            return true;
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
