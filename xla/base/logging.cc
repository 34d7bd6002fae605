#include "xla/base/logging.h"

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>

#include "absl/strings/numbers.h"

namespace xla::internal {
namespace {

int LevelFromEnvironment(const char* variable) {
  const char* text = std::getenv(variable);
  int level = 0;
  return text != nullptr && absl::SimpleAtoi(text, &level) ? level : 0;
}

}  // namespace

struct LogMessage::State {
  Severity severity;
  std::ostringstream text;
};

LogMessage::LogMessage(const char* file, int line, Severity severity)
    : state_(new State{severity, {}}) {
  state_->text << "IWEF"[static_cast<int>(severity)] << ' ' << file << ':'
               << line << "] ";
}

LogMessage::~LogMessage() { Flush(); }

std::ostream& LogMessage::stream() { return state_->text; }

void LogMessage::Flush() {
  static const int least = LevelFromEnvironment("TF_CPP_MIN_LOG_LEVEL");
  if (state_->severity != Severity::kFATAL &&
      static_cast<int>(state_->severity) < least) {
    return;
  }
  const std::string line = state_->text.str() + "\n";
  std::fwrite(line.data(), 1, line.size(), stderr);
}

FatalMessage::FatalMessage(const char* file, int line)
    : LogMessage(file, line, Severity::kFATAL) {}

FatalMessage::~FatalMessage() { Abort{this} & stream(); }

void Abort::operator&(std::ostream&) const {
  message->Flush();
  std::abort();
}

bool VerboseLogIsOn(int level) {
  static const int most = LevelFromEnvironment("TF_CPP_MAX_VLOG_LEVEL");
  return level <= most;
}

}  // namespace xla::internal
