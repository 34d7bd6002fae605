// The logging and checking macros that code written for XLA expects:
//
//   CHECK_LT(index, size) << "in Get";  // Aborts, and prints both values.
//   DCHECK(shape.IsArray());            // The same, unless NDEBUG is set.
//   LOG(WARNING) << "cell " << i << " is missing";
//   VLOG(2) << "shown if TF_CPP_MAX_VLOG_LEVEL is 2 or more";
//
// Where Abseil has absl/log, these are its macros, under its settings.
// Otherwise messages go to standard error, and TF_CPP_MIN_LOG_LEVEL hides the
// lower severities. If glog's macros are already defined, they stay.

#ifndef XLA_BASE_LOGGING_H_
#define XLA_BASE_LOGGING_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ostream>
#include <type_traits>

#include "absl/base/optimization.h"

#if __has_include("absl/log/check.h") && !defined(GLOG_LOGGING_H)
#include "absl/log/check.h"  // IWYU pragma: export
#include "absl/log/log.h"    // IWYU pragma: export
#endif

namespace xla::internal {

enum class Severity { kINFO, kWARNING, kERROR, kFATAL };

// Collects one message, and prints it when destroyed.
class LogMessage {
 public:
  LogMessage(const char* file, int line, Severity severity);
  ~LogMessage();

  std::ostream& stream();
  void Flush();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

class FatalMessage : public LogMessage {
 public:
  [[gnu::cold]] FatalMessage(const char* file, int line);
  [[noreturn, gnu::cold]] ~FatalMessage();
};

bool VerboseLogIsOn(int level);

// Gives a streamed message the type void, for use in a conditional expression.
struct Voidify {
  void operator&(std::ostream&) const {}
};

template <typename T>
void PrintOperand(std::ostream& out, const T& value) {
  if constexpr (std::is_integral_v<T> && sizeof(T) == 1) {
    out << static_cast<int>(value);
  } else if constexpr (std::is_null_pointer_v<T>) {
    out << "nullptr";
  } else {
    out << value;
  }
}

// Small operands are passed by value, so that a check that holds leaves them
// in registers.
template <typename T>
using Operand = std::conditional_t<std::is_scalar_v<T>, T, const T&>;

// The start of the message of a failed comparison. The process is about to
// abort, so nothing frees it.
template <typename A, typename B>
[[gnu::cold, gnu::noinline, gnu::returns_nonnull]] FatalMessage* Mismatch(
    const char* file, int line, const char* text, Operand<A> left,
    Operand<B> right) {
  auto* message = new FatalMessage(file, line);
  message->stream() << "Check failed: " << text << " (";
  PrintOperand(message->stream(), left);
  message->stream() << " vs. ";
  PrintOperand(message->stream(), right);
  message->stream() << ") ";
  return message;
}

// Ends the statement of a failed comparison.
struct Abort {
  FatalMessage* message;
  [[noreturn, gnu::cold]] void operator&(std::ostream&) const;
};

// Integers of mixed signedness compare by value.
__extension__ using WideInt = __int128;
template <typename A, typename B>
inline constexpr bool kMixedSigns =
    std::is_integral_v<A>&& std::is_integral_v<B> &&
    (std::is_signed_v<A> != std::is_signed_v<B>);

// Each returns null if the comparison holds.
#define XLIT_DEFINE_COMPARISON(name, op)                             \
  template <typename A, typename B>                                  \
  FatalMessage* name(const char* file, int line, const char* text,   \
                     const A& left, const B& right) {                \
    if constexpr (kMixedSigns<A, B>) {                               \
      if (static_cast<WideInt>(left) op static_cast<WideInt>(right)) \
        return nullptr;                                              \
    } else {                                                         \
      if (left op right) return nullptr;                             \
    }                                                                \
    return Mismatch<A, B>(file, line, text, left, right);            \
  }
XLIT_DEFINE_COMPARISON(CheckEq, ==)
XLIT_DEFINE_COMPARISON(CheckNe, !=)
XLIT_DEFINE_COMPARISON(CheckLt, <)
XLIT_DEFINE_COMPARISON(CheckLe, <=)
XLIT_DEFINE_COMPARISON(CheckGt, >)
XLIT_DEFINE_COMPARISON(CheckGe, >=)
#undef XLIT_DEFINE_COMPARISON

template <typename T>
T&& CheckNotNull(const char* file, int line, const char* text, T&& pointer) {
  if (pointer == nullptr) FatalMessage(file, line).stream() << text;
  return static_cast<T&&>(pointer);
}

// The Status in a Status or a StatusOr.
template <typename T>
auto StatusIn(const T& value, int) -> decltype(value.status()) {
  return value.status();
}
template <typename T>
const T& StatusIn(const T& value, long) {  // NOLINT(google-runtime-int)
  return value;
}

}  // namespace xla::internal

#define XLIT_LOG_AT(severity)                                         \
  ::xla::internal::LogMessage(__FILE__, __LINE__,                     \
                              ::xla::internal::Severity::k##severity) \
      .stream()
#define XLIT_LOG_INFO XLIT_LOG_AT(INFO)
#define XLIT_LOG_WARNING XLIT_LOG_AT(WARNING)
#define XLIT_LOG_ERROR XLIT_LOG_AT(ERROR)
#define XLIT_LOG_FATAL \
  ::xla::internal::FatalMessage(__FILE__, __LINE__).stream()
#define XLIT_LOG_QFATAL XLIT_LOG_FATAL
#ifdef NDEBUG
#define XLIT_LOG_DFATAL XLIT_LOG_ERROR
#define XLIT_IF_DEBUG while (false)
#else
#define XLIT_LOG_DFATAL XLIT_LOG_FATAL
#define XLIT_IF_DEBUG
#endif

#define XLIT_ONLY_IF(condition) \
  !(condition) ? (void)0 : ::xla::internal::Voidify()&

#ifndef LOG
#define LOG(severity) XLIT_LOG_##severity
#define LOG_IF(severity, condition) XLIT_ONLY_IF(condition) XLIT_LOG_##severity
#define DLOG(severity) XLIT_IF_DEBUG LOG(severity)
// How often the statement has been reached before.
#define XLIT_TIMES_BEFORE()               \
  [] {                                    \
    static std::atomic<int64_t> times{0}; \
    return times++;                       \
  }()
#define LOG_FIRST_N(severity, n) LOG_IF(severity, XLIT_TIMES_BEFORE() < (n))
#define LOG_EVERY_N(severity, n) \
  LOG_IF(severity, XLIT_TIMES_BEFORE() % (n) == 0)
#endif

#ifndef VLOG
#define VLOG(level) XLIT_ONLY_IF(VLOG_IS_ON(level)) XLIT_LOG_INFO
#define DVLOG(level) XLIT_IF_DEBUG VLOG(level)
#endif
#ifndef VLOG_IS_ON
#define VLOG_IS_ON(level) ::xla::internal::VerboseLogIsOn(level)
#endif

// The loops below run at most once, since the message aborts.
#define XLIT_CHECK_OP(check, op, a, b)                         \
  while (auto* xlit_failure = ::xla::internal::check(          \
             __FILE__, __LINE__, #a " " #op " " #b, (a), (b))) \
  ::xla::internal::Abort{xlit_failure} & xlit_failure->stream()

#define XLIT_CHECK_OK(expression)                                           \
  for (const auto xlit_status = ::xla::internal::StatusIn((expression), 0); \
       ABSL_PREDICT_FALSE(!xlit_status.ok());)                              \
  LOG(FATAL) << "Check failed: " #expression " is OK (" << xlit_status << ") "

#ifndef CHECK
#define CHECK(condition)                         \
  XLIT_ONLY_IF(ABSL_PREDICT_FALSE(!(condition))) \
  XLIT_LOG_FATAL << "Check failed: " #condition " "
#define CHECK_EQ(a, b) XLIT_CHECK_OP(CheckEq, ==, a, b)
#define CHECK_NE(a, b) XLIT_CHECK_OP(CheckNe, !=, a, b)
#define CHECK_LT(a, b) XLIT_CHECK_OP(CheckLt, <, a, b)
#define CHECK_LE(a, b) XLIT_CHECK_OP(CheckLe, <=, a, b)
#define CHECK_GT(a, b) XLIT_CHECK_OP(CheckGt, >, a, b)
#define CHECK_GE(a, b) XLIT_CHECK_OP(CheckGe, >=, a, b)
#define QCHECK(condition) CHECK(condition)
#define QCHECK_EQ(a, b) CHECK_EQ(a, b)
#define QCHECK_NE(a, b) CHECK_NE(a, b)
#define QCHECK_LT(a, b) CHECK_LT(a, b)
#define QCHECK_LE(a, b) CHECK_LE(a, b)
#define QCHECK_GT(a, b) CHECK_GT(a, b)
#define QCHECK_GE(a, b) CHECK_GE(a, b)
#define DCHECK(condition) XLIT_IF_DEBUG CHECK(condition)
#define DCHECK_EQ(a, b) XLIT_IF_DEBUG CHECK_EQ(a, b)
#define DCHECK_NE(a, b) XLIT_IF_DEBUG CHECK_NE(a, b)
#define DCHECK_LT(a, b) XLIT_IF_DEBUG CHECK_LT(a, b)
#define DCHECK_LE(a, b) XLIT_IF_DEBUG CHECK_LE(a, b)
#define DCHECK_GT(a, b) XLIT_IF_DEBUG CHECK_GT(a, b)
#define DCHECK_GE(a, b) XLIT_IF_DEBUG CHECK_GE(a, b)
#endif

#ifndef CHECK_OK
#define CHECK_OK(expression) XLIT_CHECK_OK(expression)
#define QCHECK_OK(expression) XLIT_CHECK_OK(expression)
#define DCHECK_OK(expression) XLIT_IF_DEBUG XLIT_CHECK_OK(expression)
#endif

#ifndef CHECK_NOTNULL
#define CHECK_NOTNULL(pointer)   \
  ::xla::internal::CheckNotNull( \
      __FILE__, __LINE__, "Check failed: " #pointer " is null", (pointer))
#endif

#endif  // XLA_BASE_LOGGING_H_
