// The `xlit` command: parses the arguments and runs one subcommand.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/io/io.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"
#include "xla/version.h"

namespace xla::internal {
namespace {

// clang-format off
constexpr const CommandSpec* kCommands[] = {
    &kInfoCommand,
    &kPrintCommand,
    &kConvertCommand,
    &kDiffCommand,
    &kRunCommand,
    &kShapeCommand,
    &kPlotCommand,
    &kAssembleCommand,
    &kTensorBoardMeshCommand,
    &kTensorBoardLogCommand,
};
// clang-format on

constexpr char kOverview[] = R"(Examples:
  xlit info model.safetensors
  xlit print weights.txt --slice=-:0,4
  xlit convert weights.txt weights.npy --type f16
  xlit diff expected.npy actual.txt --rel 1e-3
  xlit run module.hlo input.npy -o result.npy
  xlit convert --help

FILE:NAME picks an entry, FILE:{0} a member of a tuple, and - is standard input
or output. XLIT_THREADS caps the threads. The exit code is 0 on success, 1 if
diff found a difference, and 2 on an error.

Formats:)";

using Words = std::vector<std::string>;

// Standard input or output with a name or a slice, as in `-:bias` or `-@0,4`.
bool IsStreamWithSuffix(absl::string_view word) {
  return absl::StartsWith(word, "-:") || absl::StartsWith(word, "-@");
}

bool IsFlagAfterSpaces(absl::string_view word) {
  while (absl::StartsWith(word, " ")) word.remove_prefix(1);
  return absl::StartsWith(word, "--");
}

// The arguments as CLI11 takes them, last first. It would take `-:bias` for a
// flag, so a space hides the dash; and it would give `--slice=` the next word.
// A space also tells the value of `--html=--json` from a flag after `--html`.
Words ForParser(int argc, char** argv) {
  Words words;
  bool flags_ended = false;
  for (int i = 1; i < argc; ++i) {
    const absl::string_view word = argv[i];
    flags_ended |= word == "--";
    const size_t equals = word.find('=');
    const absl::string_view value = word.substr(equals + 1);
    if (!flags_ended && absl::StartsWith(word, "--") && equals != word.npos &&
        (value.empty() || IsFlagAfterSpaces(value))) {
      words.emplace_back(word.substr(0, equals));
      words.push_back(absl::StrCat(value.empty() ? "" : " ", value));
    } else {
      const bool hide = IsStreamWithSuffix(word) ||
                        (IsFlagAfterSpaces(word) && word[0] == ' ');
      words.push_back(absl::StrCat(hide ? " " : "", word));
    }
  }
  absl::c_reverse(words);
  return words;
}

Words FromParser(Words words) {
  for (std::string& word : words) {
    if (absl::StartsWith(word, " ") &&
        (IsStreamWithSuffix(word.substr(1)) || IsFlagAfterSpaces(word))) {
      word.erase(0, 1);
    }
  }
  return words;
}

// Each stores the words that were given, and says whether they were valid.
bool Store(const Words&, bool* target) { return *target = true; }
bool Store(const Words& words, Words* target) {
  *target = words;
  return true;
}
bool Store(const Words& words, std::optional<Words>* target) {
  return Store(words, &target->emplace());
}
template <typename Text>
bool Store(const Words& words, Text* target) {
  *target = words.back();
  return true;
}
bool Store(const Words& words, std::optional<int64_t>* target) {
  return absl::SimpleAtoi(words.back(), &target->emplace());
}
bool Store(const Words& words, std::optional<double>* target) {
  return absl::SimpleAtod(words.back(), &target->emplace());
}

void AddArgument(const Argument& argument, CLI::App& app) {
  const std::pair<std::string, std::string> name_and_value =
      absl::StrSplit(argument.syntax, ' ');
  const auto& [name, value] = name_and_value;
  const auto& target = argument.target;
  if (bool* const* is_set = std::get_if<bool*>(&target)) {
    app.add_flag_callback(
        name, [flag = *is_set] { *flag = true; }, argument.help);
    return;
  }
  const CLI::callback_t store = [target, flag = name,
                                 &app](const Words& words) {
    for (const std::string& word : words) {
      if (flag[0] != '-' || !absl::StartsWith(word, "--")) continue;
      const std::string cause =
          absl::StrCat("needs a value, but ", Quoted(word), " follows; write ",
                       flag, "=", Printable(word), " if that is the value");
      // Words that the swallowed flag left over are not the mistake.
      app.clear();
      throw CLI::ValidationError(flag, cause);
    }
    const auto store_in = [&](auto* to) {
      return Store(FromParser(words), to);
    };
    if (std::visit(store_in, target)) return true;
    const bool is_whole =
        std::holds_alternative<std::optional<int64_t>*>(target);
    throw CLI::ValidationError(
        flag, absl::StrCat(Quoted(words.back()), " is not a ",
                           is_whole ? "whole number of up to 64 bits"
                                    : "number such as 0.5 or 1e-3"));
  };
  CLI::Option* option = app.add_option(name, store, argument.help);
  const bool is_list = std::holds_alternative<Words*>(target);
  if (is_list || std::holds_alternative<std::optional<Words>*>(target)) {
    // A flag takes one value each time that it is given.
    if (name[0] == '-') {
      option->take_all();
    } else {
      option->expected(1, -1)->allow_extra_args();
    }
  }
  option->type_name(value)->required(
      is_list || std::holds_alternative<std::string*>(target));
}

// The subcommand of this name, under its group if the name has two words.
CLI::App* AddSubcommand(const CommandSpec& spec, CLI::App& app) {
  const Words words = absl::StrSplit(spec.name, ' ');
  CLI::App* parent = &app;
  if (words.size() > 1) {
    const std::vector<CLI::App*> groups = app.get_subcommands(
        [&](CLI::App* other) { return other->get_name() == words[0]; });
    parent = groups.empty() ? app.add_subcommand(words[0]) : groups[0];
    const std::string others = parent->get_description();
    parent->description(absl::StrCat(
        others.empty() ? "Subcommands:" : others + ",", " ", words[1]));
    parent->require_subcommand(1);
  }
  return parent->add_subcommand(words.back(), spec.summary);
}

std::string Overview() {
  std::string text = kOverview;
  for (const std::string& format : io::FormatNames()) {
    const bool fits = text.size() - text.rfind('\n') + format.size() < 80;
    absl::StrAppend(&text, fits ? " " : "\n  ", format);
  }
  return text;
}

// As much of a subcommand's name as was given: "diff", "tensorboard" or "".
std::string ChosenName(const CLI::App& app) {
  Words words;
  for (const CLI::App* level = &app; !level->get_subcommands().empty();) {
    level = level->get_subcommands().front();
    words.push_back(level->get_name());
  }
  return absl::StrJoin(words, " ");
}

// The examples are added here, since newer CLI11 would reflow a footer.
std::string Help(const CLI::App& app) {
  const std::string chosen = ChosenName(app);
  if (chosen.empty()) return app.help() + Overview() + "\n";
  std::string text = app.help() + "Examples:\n";
  for (const CommandSpec* spec : kCommands) {
    if (absl::StartsWith(spec->name, chosen)) {
      absl::StrAppend(&text, spec->examples, "\n");
    }
  }
  return text;
}

// Names the first word that found no place, which is usually the mistake. CLI11
// would list them all, last first. `cause` serves if there is none.
absl::Status UsageError(const CLI::App& app, absl::string_view cause) {
  Words extra = FromParser(app.remaining(/*recurse=*/true));
  extra.erase(std::remove(extra.begin(), extra.end(), "--"), extra.end());
  const std::string chosen = ChosenName(app);
  Words names;
  for (const CommandSpec* spec : kCommands) names.emplace_back(spec->name);
  if (!absl::c_linear_search(names, chosen)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "xlit: ",
        extra.empty() ? "name a subcommand: "
                      : Quoted(extra[0]) + " is not one of the subcommands ",
        absl::StrJoin(names, ", "), " (see xlit --help)"));
  }
  return absl::InvalidArgumentError(
      absl::StrCat("xlit: ",
                   extra.empty() ? std::string(cause)
                                 : "unexpected argument " + Quoted(extra[0]),
                   " (see xlit ", chosen, " --help)"));
}

absl::StatusOr<int> Run(int argc, char** argv) {
  CLI::App app("Shows, converts, compares and computes arrays in data files.",
               "xlit");
  app.set_version_flag("--version", absl::StrCat("xlit ", XLIT_VERSION));
  app.require_subcommand(0, 1);
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
  for (const CommandSpec* spec : kCommands) {
    const auto& [parser, command] =
        commands.emplace_back(AddSubcommand(*spec, app), spec->make());
    Arguments arguments;
    command->Declare(arguments);
    for (const Argument& argument : arguments) AddArgument(argument, *parser);
  }

  try {
    app.parse(ForParser(argc, argv));
  } catch (const CLI::Success& request) {
    const bool is_version = request.get_name() == "CallForVersion";
    TF_RETURN_IF_ERROR(
        PrintOutput(is_version ? app.version() + "\n" : Help(app)));
    return kExitSuccess;
  } catch (const CLI::ParseError& error) {
    return UsageError(app, error.what());
  }
  for (const auto& [parser, command] : commands) {
    if (parser->parsed()) return command->Run();
  }
  return UsageError(app, /*cause=*/"");
}

}  // namespace
}  // namespace xla::internal

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  xla::internal::InstallLastResorts();
  const absl::StatusOr<int> code = xla::internal::Run(argc, argv);
  if (code.ok()) return *code;
  // Whoever closed the pipe, as `head` does, has seen enough.
  if (!absl::EndsWith(code.status().message(), "Broken pipe")) {
    xla::internal::PrintError(xla::internal::MessageWithFlag(code.status()));
  }
  return xla::internal::kExitError;
}
