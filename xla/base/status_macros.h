// Passes errors up without an `if` for each call:
//
//   absl::StatusOr<int64_t> RankOf(absl::string_view text) {
//     TF_RET_CHECK(!text.empty()) << "no shape given";
//     TF_ASSIGN_OR_RETURN(Shape shape, ParseShape(text));
//     TF_RETURN_IF_ERROR(ShapeUtil::ValidateShape(shape));
//     return shape.rank();
//   }

#ifndef XLA_BASE_STATUS_MACROS_H_
#define XLA_BASE_STATUS_MACROS_H_

#include <memory>
#include <ostream>
#include <utility>

#include "absl/base/optimization.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/logging.h"

namespace xla::internal {

// `status` with "CONTEXT: " before its message. OK stays OK.
absl::Status WithContext(absl::string_view context, const absl::Status& status);

// The message of a failed TF_RET_CHECK.
class FailedCheck {
 public:
  [[gnu::cold]] FailedCheck(const char* file, int line, const char* condition);
  ~FailedCheck();

  std::ostream& stream() { return *text_; }

 private:
  std::unique_ptr<std::ostream> text_;
};

// Turns FailedCheck::stream() into an Internal error.
struct ToInternalError {
  absl::Status operator&(std::ostream& text) const;
};

}  // namespace xla::internal

#define TF_RETURN_IF_ERROR(...)                                    \
  do {                                                             \
    ::absl::Status xlit_result = (__VA_ARGS__);                    \
    if (ABSL_PREDICT_FALSE(!xlit_result.ok())) return xlit_result; \
  } while (false)

#define XLIT_CONCAT_NOW(a, b) a##b
#define XLIT_CONCAT(a, b) XLIT_CONCAT_NOW(a, b)

#define XLIT_ASSIGN_OR_RETURN(result, target, ...)              \
  auto result = (__VA_ARGS__);                                  \
  if (ABSL_PREDICT_FALSE(!result.ok())) return result.status(); \
  target = *std::move(result)

#define TF_ASSIGN_OR_RETURN(target, ...)                                \
  XLIT_ASSIGN_OR_RETURN(XLIT_CONCAT(xlit_result_, __COUNTER__), target, \
                        __VA_ARGS__)

#define TF_RET_CHECK(condition)               \
  while (ABSL_PREDICT_FALSE(!(condition)))    \
  return ::xla::internal::ToInternalError() & \
         ::xla::internal::FailedCheck(__FILE__, __LINE__, #condition).stream()

#define TF_CHECK_OK(expression) XLIT_CHECK_OK(expression)
#define TF_QCHECK_OK(expression) XLIT_CHECK_OK(expression)
#define TF_DCHECK_OK(expression) XLIT_IF_DEBUG XLIT_CHECK_OK(expression)

#endif  // XLA_BASE_STATUS_MACROS_H_
