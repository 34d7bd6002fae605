#include "xla/tensorboard/internal/real_elements.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {

absl::Status CheckIsReal(absl::string_view purpose, const Shape& shape) {
  if (shape.IsArray() && !ShapeUtil::ElementIsComplex(shape)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(purpose, " needs an array of real numbers, not ",
                   Abbreviated(shape.ToString())));
}

int64_t ForEachReal(const LiteralBase& array,
                    absl::FunctionRef<bool(double)> visit) {
  int64_t passed = 0;
  ForEachRunAs(F64, ViewOf(array), [&](const char* run, int64_t count) {
    for (int64_t i = 0; i < count; ++i, ++passed) {
      if (!visit(LoadUnaligned<double>(run, i))) return false;
    }
    return true;
  });
  return passed;
}

absl::Status CheckEach(absl::string_view name, const LiteralBase& array,
                       absl::FunctionRef<bool(double)> is_valid,
                       absl::string_view fault) {
  const ArrayView view = ViewOf(array);
  const int64_t position = ForEachReal(array, is_valid);
  if (position == view.count()) return absl::OkStatus();
  const DimensionVector index = view.IndexAt(position);
  return absl::InvalidArgumentError(
      absl::StrCat(name, "[", absl::StrJoin(index, ","), "] is ",
                   array.GetAsString(index), ", which is ", fault));
}

}  // namespace xla::internal
