#include "xla/diff/internal/wording.h"

#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/significant.h"

namespace xla::internal::diffing {

std::string NumberText(complex128 value, int digits) {
  const auto part = [digits](double number) -> std::string {
    return std::isnan(number) ? "nan" : Significant(number + 0.0, digits);
  };
  if (value.imag() == 0) return part(value.real());
  return absl::StrCat("(", part(value.real()), ", ", part(value.imag()), ")");
}

std::string ListText(absl::Span<const std::string> items) {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return absl::StrCat(absl::StrJoin(items.first(items.size() - 1), ", "),
                      " and ", items.back());
}

std::string DimensionsText(absl::Span<const int64_t> dimensions) {
  std::vector<std::string> numbers;
  for (const int64_t d : dimensions) numbers.push_back(absl::StrCat(d));
  return (numbers.size() == 1 ? "dimension " : "dimensions ") +
         ListText(numbers);
}

}  // namespace xla::internal::diffing
