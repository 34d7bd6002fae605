#include "xla/literal/literal_errors.h"

#include <new>

#include "absl/strings/str_join.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/shape_util.h"

namespace xla::internal {
namespace {

constexpr size_t kLongestShape = 200;

}  // namespace

std::string Brief(const Shape& shape) {
  return Abbreviated(ShapeUtil::HumanString(shape), kLongestShape);
}

std::string Braced(absl::Span<const int64_t> numbers) {
  return absl::StrCat("{", absl::StrJoin(numbers, ","), "}");
}

absl::string_view WhyNoValues(ArrayValueState state) {
  if (state == ArrayValueState::kKnown) return "unallocated";
  return state == ArrayValueState::kUnknown ? "unknown" : "undetermined";
}

absl::Status NoSuchPart(absl::string_view call, const Shape& shape,
                        absl::Span<const int64_t> shape_index) {
  return Invalid(call, ": ", Brief(shape), " has no part at shape index ",
                 Braced(shape_index));
}

void AbortWith(const absl::Status& error) {
  // As with operator new, a program may have its own way to end without memory.
  const std::new_handler handler = std::get_new_handler();
  if (absl::IsResourceExhausted(error) && handler != nullptr) handler();
  LOG(FATAL) << error.message();
}

}  // namespace xla::internal
