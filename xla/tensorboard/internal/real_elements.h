// Looks at the elements of an array of any real type as doubles.

#ifndef XLA_TENSORBOARD_INTERNAL_REAL_ELEMENTS_H_
#define XLA_TENSORBOARD_INTERNAL_REAL_ELEMENTS_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"

namespace xla::internal {

// Fails unless `shape` is an array that is not complex, as the others require.
absl::Status CheckIsReal(absl::string_view purpose, const Shape& shape);

// Visits in index order while `visit` returns true. Returns how often it did.
int64_t ForEachReal(const LiteralBase& array,
                    absl::FunctionRef<bool(double)> visit);

// Names the first element that is not valid: "NAME[2,0] is 7, which is FAULT".
absl::Status CheckEach(absl::string_view name, const LiteralBase& array,
                       absl::FunctionRef<bool(double)> is_valid,
                       absl::string_view fault);

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_REAL_ELEMENTS_H_
