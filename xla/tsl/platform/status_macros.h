// RETURN_IF_ERROR and ASSIGN_OR_RETURN, which can add to a message:
//
//   RETURN_IF_ERROR(ShapeUtil::ValidateShape(shape)) << "in operand " << 2;
//   ASSIGN_OR_RETURN(Shape parsed, ParseShape("f32[2]"), _ << "in a header");
//
// A target with a comma goes in parentheses, as in `(auto [a, b])`. Where the
// program already has macros of these names, they stay.

#ifndef XLA_TSL_PLATFORM_STATUS_MACROS_H_
#define XLA_TSL_PLATFORM_STATUS_MACROS_H_

#include <utility>

#include "xla/base/status_macros.h"  // IWYU pragma: export

#ifndef RETURN_IF_ERROR
// The loop runs at most once, and leaves no `if` for an `else` to attach to.
#define RETURN_IF_ERROR(...)                      \
  for (::absl::Status xlit_error = (__VA_ARGS__); \
       ABSL_PREDICT_FALSE(!xlit_error.ok());)     \
  return ::xla::internal::ToStatus() &            \
         ::xla::internal::ErrorStream(std::move(xlit_error))
#endif

#ifndef ASSIGN_OR_RETURN
#define ASSIGN_OR_RETURN(...) \
  XLIT_ASSIGN_OR_BUILD(XLIT_CONCAT(xlit_result_, __COUNTER__), __VA_ARGS__, _, )
#endif

#define XLIT_ASSIGN_OR_BUILD(result, target, value, error, ...) \
  auto result = (value);                                        \
  if (ABSL_PREDICT_FALSE(!result.ok())) {                       \
    ::xla::internal::ErrorStream _(result.status());            \
    return (error).Finish();                                    \
  }                                                             \
  XLIT_WITHOUT_PARENTHESES(target) = *std::move(result)

#endif  // XLA_TSL_PLATFORM_STATUS_MACROS_H_
