// The command's dealings with its terminal and its process.

#ifndef XLA_TOOLS_CONSOLE_H_
#define XLA_TOOLS_CONSOLE_H_

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace xla::internal {

// Writes to standard output, and reports a failure to.
absl::Status PrintOutput(absl::string_view text);

// One line on standard error, safe to show and of bounded length. A warning
// that was printed before is not repeated.
void PrintError(absl::string_view message);
void PrintWarning(const std::string& message);

// Turns memory that runs out into a message and kExitError. A write beyond the
// limit on file size, or to a closed pipe, becomes an ordinary failed write.
void InstallLastResorts();

// Adds a file to those that such a message names.
void NoteInput(absl::string_view location);

// While it lives, and only on a terminal, shows what the command is doing and
// for how long. Work that ends within half a second shows nothing, and so does
// an empty `activity`.
class Progress {
 public:
  explicit Progress(absl::string_view activity);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Any thread may call it.
  void Set(absl::string_view activity);

 private:
  void Tick();

  std::mutex mutex_;
  std::condition_variable finished_;
  bool done_ = false;
  std::string activity_;
  std::thread ticker_;
};

}  // namespace xla::internal

#endif  // XLA_TOOLS_CONSOLE_H_
