// The choices that every reader of files offers. TextReadOptions and
// io::ReadOptions extend them:
//
//   TextReadOptions options;
//   options.fill = "0";
//   options.on_warning = [](const std::string& text) { std::cerr << text; };

#ifndef XLA_INPUT_OPTIONS_H_
#define XLA_INPUT_OPTIONS_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace xla {

// Hears of what was read or written although it looks wrong, such as bytes
// after the end of an array. The message names the file. It is called on the
// caller's thread; if it is empty, the message goes to LOG(WARNING).
using WarningCallback = std::function<void(const std::string& message)>;

struct InputOptions {
  // The value of cells that a text file leaves out, spelled as in the file:
  // "0", "nan", "(0, 0)".
  std::optional<std::string> fill;

  WarningCallback on_warning;

  // How much memory one read of a small input may claim, by compression or by
  // leaving values out. It does not limit data that is really there.
  int64_t max_expansion_bytes = int64_t{4} << 30;

  // If false, a private copy of the file is made when it is opened. Then
  // io::Entry::View does not map the file itself, and later changes to the
  // file do no harm.
  bool map_file = true;
};

namespace internal {

void Warn(const WarningCallback& callback, const std::string& message);

}  // namespace internal
}  // namespace xla

#endif  // XLA_INPUT_OPTIONS_H_
