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
#include <optional>
#include <ostream>
#include <type_traits>
#include <utility>

#include "absl/base/log_severity.h"
#include "absl/base/optimization.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "xla/base/logging.h"

namespace xla::internal {

// `status` with "CONTEXT: " before its message. OK stays OK.
absl::Status WithContext(absl::string_view context, const absl::Status& status);

template <typename T, typename = void>
inline constexpr bool kIsStreamable = false;
template <typename T>
inline constexpr bool
    kIsStreamable<T, std::void_t<decltype(std::declval<std::ostream&>()
                                          << std::declval<const T&>())>> = true;

// An error, to whose message more can be streamed.
class ErrorStream {
 public:
  // That of a failed TF_RET_CHECK.
  [[gnu::cold]] ErrorStream(const char* file, int line, const char* condition);
  // Here "; " goes before what is streamed.
  [[gnu::cold]] explicit ErrorStream(absl::Status error);
  ~ErrorStream();

  // Takes what an ostream or absl::StrCat takes.
  template <typename T>
  ErrorStream& operator<<(const T& value) {
    if constexpr (kIsStreamable<T>) {
      *text_ << value;
    } else {
      *text_ << absl::StrCat(value);
    }
    return *this;
  }
  ErrorStream& operator<<(std::ostream& (*manipulator)(std::ostream&)) {
    *text_ << manipulator;
    return *this;
  }

  // The error is logged only after the first of these.
  ErrorStream& with_log_severity(absl::LogSeverity severity) {
    severity_ = severity;
    return *this;
  }
  ErrorStream& without_logging() {
    severity_.reset();
    return *this;
  }

  absl::Status Finish() const;

 private:
  absl::Status error_;
  const char* separator_;
  std::unique_ptr<std::ostream> text_;
  std::optional<absl::LogSeverity> severity_;
};

// Ends a streamed statement, since & binds less tightly than <<.
struct ToStatus {
  absl::Status operator&(const ErrorStream& error) const {
    return error.Finish();
  }
};

}  // namespace xla::internal

#define TF_RETURN_IF_ERROR(...)                                    \
  do {                                                             \
    ::absl::Status xlit_result = (__VA_ARGS__);                    \
    if (ABSL_PREDICT_FALSE(!xlit_result.ok())) return xlit_result; \
  } while (false)

#define XLIT_CONCAT_NOW(a, b) a##b
#define XLIT_CONCAT(a, b) XLIT_CONCAT_NOW(a, b)
// XLIT_OPEN takes the parentheses if there are any. Either way its name is left
// in front, and is pasted into one that stands for nothing.
#define XLIT_WITHOUT_PARENTHESES(x) XLIT_DROP_OPEN(XLIT_OPEN x)
#define XLIT_OPEN(...) XLIT_OPEN __VA_ARGS__
#define XLIT_DROP_OPEN(...) XLIT_DROP_OPEN_NOW(__VA_ARGS__)
#define XLIT_DROP_OPEN_NOW(...) XLIT_NO_##__VA_ARGS__
#define XLIT_NO_XLIT_OPEN

#define TF_STATUS_MACROS_CONCAT_NAME(a, b) XLIT_CONCAT(a, b)

#define XLIT_ASSIGN_OR_RETURN(result, target, ...)              \
  auto result = (__VA_ARGS__);                                  \
  if (ABSL_PREDICT_FALSE(!result.ok())) return result.status(); \
  target = *std::move(result)

#define TF_ASSIGN_OR_RETURN(target, ...)                                \
  XLIT_ASSIGN_OR_RETURN(XLIT_CONCAT(xlit_result_, __COUNTER__), target, \
                        __VA_ARGS__)

#define XLIT_FAIL(text)                \
  return ::xla::internal::ToStatus() & \
         ::xla::internal::ErrorStream(__FILE__, __LINE__, text)
#define TF_RET_CHECK(condition) \
  while (ABSL_PREDICT_FALSE(!(condition))) XLIT_FAIL(#condition)
#define XLA_RET_CHECK_FAIL() XLIT_FAIL("")

#define TF_CHECK_OK(expression) XLIT_CHECK_OK(expression)
#define TF_QCHECK_OK(expression) XLIT_CHECK_OK(expression)
#define TF_DCHECK_OK(expression) XLIT_IF_DEBUG XLIT_CHECK_OK(expression)

#endif  // XLA_BASE_STATUS_MACROS_H_
