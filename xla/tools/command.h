// What a subcommand of `xlit` is. Each has a file that defines one CommandSpec,
// which main.cc lists. A subcommand only turns arguments into library calls.

#ifndef XLA_TOOLS_COMMAND_H_
#define XLA_TOOLS_COMMAND_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"

namespace xla::internal {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitDifferent = 1;
inline constexpr int kExitError = 2;

// One argument, as plain data, so that only main.cc compiles the parser.
struct Argument {
  // "--fill V" is an option with a value, "--json" a switch, and "FILE" a
  // positional argument.
  std::string syntax;
  // Where the value goes. One for a std::string or a vector is required.
  std::variant<bool*, std::string*, std::vector<std::string>*,
               std::optional<std::vector<std::string>>*,
               std::optional<std::string>*, std::optional<int64_t>*,
               std::optional<double>*>
      target;
  std::string help;
};

using Arguments = std::vector<Argument>;

class Command {
 public:
  virtual ~Command() = default;

  virtual void Declare(Arguments& arguments) = 0;

  // The exit code. An error is printed, and gives kExitError.
  virtual absl::StatusOr<int> Run() = 0;
};

struct CommandSpec {
  // "info", or "tensorboard mesh" for one of a group.
  const char* name;
  const char* summary;
  // Whole command lines for --help, each on a line that starts with two spaces.
  const char* examples;
  std::unique_ptr<Command> (*make)();
};

template <typename T>
std::unique_ptr<Command> MakeCommand() {
  return std::make_unique<T>();
}

extern const CommandSpec kInfoCommand;
extern const CommandSpec kPrintCommand;
extern const CommandSpec kConvertCommand;
extern const CommandSpec kDiffCommand;
extern const CommandSpec kRunCommand;
extern const CommandSpec kShapeCommand;
extern const CommandSpec kPlotCommand;
extern const CommandSpec kAssembleCommand;
extern const CommandSpec kTensorBoardMeshCommand;
extern const CommandSpec kTensorBoardLogCommand;

}  // namespace xla::internal

#endif  // XLA_TOOLS_COMMAND_H_
