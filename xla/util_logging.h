// Logs long texts, and how long a scope took. Part of xla/util.h.

#ifndef XLA_UTIL_LOGGING_H_
#define XLA_UTIL_LOGGING_H_

#include <chrono>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"

namespace xla::internal {

std::vector<std::string> SplitLines(absl::string_view text);

class LoggingTimer {
 public:
  // Logs nothing if `label` is empty.
  explicit LoggingTimer(std::string label);
  LoggingTimer(const LoggingTimer&) = delete;
  LoggingTimer& operator=(const LoggingTimer&) = delete;
  ~LoggingTimer();

 private:
  std::string label_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace xla::internal

// Logs each line of `text` as a message of its own.
#define XLA_LOG_LINES(severity, text)                                       \
  do {                                                                      \
    for (const std::string& xla_line : ::xla::internal::SplitLines(text)) { \
      LOG(severity) << xla_line;                                            \
    }                                                                       \
  } while (false)

#define XLA_VLOG_LINES(level, text)                   \
  do {                                                \
    if (VLOG_IS_ON(level)) XLA_LOG_LINES(INFO, text); \
  } while (false)

// Each logs the time to the end of the scope, at verbosity 1 or `level`.
// Otherwise `label` is not evaluated.
#define XLA_SCOPED_LOGGING_TIMER(label) XLA_SCOPED_LOGGING_TIMER_LEVEL(label, 1)
#define XLA_SCOPED_LOGGING_TIMER_LEVEL(label, level) \
  XLIT_TIMER(label, VLOG_IS_ON(level))
#define XLA_SCOPED_LOGGING_TIMER_IF(label, condition) \
  XLIT_TIMER(label, VLOG_IS_ON(1) && (condition))
#define XLIT_TIMER(label, is_on)                   \
  const ::xla::internal::LoggingTimer XLIT_CONCAT( \
      xlit_timer_, __COUNTER__)((is_on) ? std::string(label) : std::string())

#endif  // XLA_UTIL_LOGGING_H_
