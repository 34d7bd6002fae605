// The words and the exits that the errors of literals have in common.

#ifndef XLA_LITERAL_LITERAL_ERRORS_H_
#define XLA_LITERAL_LITERAL_ERRORS_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/base/message.h"
#include "xla/literal/literal_piece.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"  // IWYU pragma: export

namespace xla::internal {

// Describe, without the layout.
std::string Brief(const Shape& shape);

// "{1,2}".
std::string Braced(absl::Span<const int64_t> numbers);

// "unknown", "undetermined" or "unallocated", of an array without elements.
absl::string_view WhyNoValues(ArrayValueState state);

absl::Status NoSuchPart(absl::string_view call, const Shape& shape,
                        absl::Span<const int64_t> shape_index);

// For the functions that cannot return an error.
[[noreturn, gnu::cold]] void AbortWith(const absl::Status& error);

inline void OrAbort(const absl::Status& status) {
  if (!status.ok()) AbortWith(status);
}

template <typename T>
T OrAbort(absl::StatusOr<T>&& result) {
  if (!result.ok()) AbortWith(result.status());
  return *std::move(result);
}

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_ERRORS_H_
