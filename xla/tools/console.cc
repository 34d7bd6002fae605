#include "xla/tools/console.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/base/message.h"
#include "xla/base/output_file.h"
#include "xla/tools/command.h"

namespace xla::internal {
namespace {

constexpr size_t kLongestMessage = 980;
constexpr size_t kLongestActivity = 64;
constexpr char kEraseLine[] = "\r\x1b[K";

// These are read when memory has run out, so they are not on the heap.
std::array<char, 512> input_names = {};
std::atomic<bool> progress_shown{false};

void WriteError(absl::string_view text) {
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, text.data(), text.size());
}

void EraseProgress() {
  if (progress_shown.exchange(false)) WriteError(kEraseLine);
}

// An output file would take the number of a closed stream, and then its
// warnings. The stand-in faces the wrong way, so using it still fails.
void ReserveStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) {
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
}

[[noreturn]] void Quit(const char* cause) {
  // Several threads can get here at once; one speaks.
  static std::atomic<bool> quitting{false};
  while (quitting.exchange(true)) pause();
  EraseProgress();
  WriteError(input_names[0] != '\0' ? input_names.data() : "xlit");
  WriteError(cause);
  _exit(kExitError);
}

}  // namespace

absl::Status PrintOutput(absl::string_view text) {
  EraseProgress();
  return WriteWholeFile("-", text);
}

void PrintError(absl::string_view message) {
  EraseProgress();
  WriteError(Abbreviated(message, kLongestMessage) + "\n");
}

void PrintWarning(const std::string& message) {
  static auto& printed = *new std::set<std::string>;
  if (printed.insert(message).second) PrintError("warning: " + message);
}

void InstallLastResorts() {
  ReserveStandardStreams();
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  std::set_new_handler([] { Quit(": not enough memory\n"); });
}

void NoteInput(absl::string_view location) {
  const size_t used = std::strlen(input_names.data());
  absl::SNPrintF(&input_names[used], input_names.size() - used, "%s%s",
                 used == 0 ? "" : " or ", Printable(location));
}

Progress::Progress(absl::string_view activity) {
  Set(activity);
  if (activity.empty() || isatty(STDERR_FILENO) == 0) return;
  try {
    ticker_ = std::thread([this] { Tick(); });
  } catch (const std::system_error&) {
    return;  // There is no room for a thread, and the work needs none.
  }
}

Progress::~Progress() {
  if (!ticker_.joinable()) return;
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    done_ = true;
  }
  finished_.notify_one();
  ticker_.join();
  EraseProgress();
}

void Progress::Set(absl::string_view activity) {
  const std::lock_guard<std::mutex> lock(mutex_);
  activity_ = Abbreviated(activity, kLongestActivity);
}

void Progress::Tick() {
  constexpr std::chrono::milliseconds kInterval(500);
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock<std::mutex> lock(mutex_);
  while (!finished_.wait_for(lock, kInterval, [this] { return done_; })) {
    const std::chrono::duration<double> elapsed =
        std::chrono::steady_clock::now() - start;
    WriteError(absl::StrFormat("%s%s, %.1f s", kEraseLine, activity_,
                               elapsed.count()));
    progress_shown = true;
  }
}

}  // namespace xla::internal
