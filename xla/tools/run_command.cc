#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/eval/program.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/origin.h"
#include "xla/io/io.h"
#include "xla/literal/literal_errors.h"
#include "xla/testing/random.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

constexpr size_t kMostTracedValues = 1'000'000;

// The entries of `archive` that are the arguments from `first` on: its only
// one, or as many as have the names of parameters, or of the arguments in
// a snapshot, from numpy.savez or among ONNX's test data.
absl::StatusOr<std::vector<io::Entry>> ArgumentsIn(
    const io::Archive& archive, absl::Span<const std::string> names,
    size_t first) {
  std::vector<io::Entry> entries;
  for (size_t i = first; i < names.size() && !archive.is_picked; ++i) {
    absl::StatusOr<io::Entry> entry = archive.Find(names[i]);
    for (const char* prefix : {"argument", "arr_", "input_"}) {
      if (!entry.ok()) entry = archive.Find(absl::StrCat(prefix, i - first));
    }
    if (!entry.ok()) break;
    entries.push_back(*std::move(entry));
  }
  if (!entries.empty()) return entries;
  if (archive.entries.size() == 1) return archive.entries;
  return Invalid(Printable(archive.name), ": none of its ",
                 Counted(archive.entries.size(), "entry", "entries"),
                 " is named ", Quoted(names[first]),
                 ", like the next parameter; pick one with FILE:NAME");
}

class RunCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"MODULE", &module_, "A file of HLO text"},
        {"ARGUMENT", &locations_,
         "A file for each parameter, or a snapshot or an archive for several"},
        {"-o,--output OUT", &out_,
         "Where the result goes; by default it is printed as HLO text"},
        {"--random", &random_, "Draw the arguments that are not given"},
        {"--seed N", &seed_, "For --random; 0 by default"},
        {"--trace FILE", &trace_,
         "Save every instruction's value, in an archive such as trace.npz"},
        {"--max-iterations N", &max_iterations_,
         "The limit for all loops together; 10000000 by default"},
    };
    input_.Declare(arguments, /*with_shape=*/false);
    output_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    if (seed_ && !random_) return Invalid("--seed needs --random");
    if (max_iterations_.value_or(0) < 0) {
      return Invalid("--max-iterations cannot be negative");
    }
    NoteInput(module_);
    TF_ASSIGN_OR_RETURN(const auto program, eval::Program::Load(module_));
    TF_RETURN_IF_ERROR(CheckOutputs());
    TF_ASSIGN_OR_RETURN(std::vector<Literal> arguments, Read(program));
    TF_RETURN_IF_ERROR(Draw(program, arguments));
    std::vector<const Literal*> pointers;
    pointers.reserve(arguments.size());
    for (const Literal& argument : arguments) pointers.push_back(&argument);

    io::Archive trace;
    TF_ASSIGN_OR_RETURN(const Literal result,
                        Evaluate(program, pointers, trace));
    TF_RETURN_IF_ERROR(Save(result));
    if (trace_) {
      const Progress progress("writing " + *trace_);
      TF_RETURN_IF_ERROR(io::Save(trace, *trace_, OutputFlags().Options()));
    }
    return kExitSuccess;
  }

 private:
  // Null if neither --to nor the name tells one.
  const Format* OutputFormat() const {
    const std::string named = output_.Options().format;
    return named.empty() ? FormatOfPath(out_.value_or("-"))
                         : FormatNamed(named).value_or(nullptr);
  }

  // Before the work, which may be long.
  absl::Status CheckOutputs() const {
    const std::string out = out_.value_or("-");
    if (out != "-" && !absl::StrContains(out, ':') &&
        OutputFormat() == nullptr) {
      return WithRemedy(Remedy::kOutputFormat,
                        Invalid(Printable(out), ": name one of the formats ",
                                absl::StrJoin(io::FormatNames(), ", ")));
    }
    if (trace_) {
      const Format* format = FormatOfPath(*trace_);
      if (format == nullptr || !format->Has(kManyEntries) || trace_ == out_) {
        return Invalid("--trace ", Printable(*trace_),
                       ": name an archive of its own, such as trace.npz");
      }
    }
    io::Archive module;
    module.origin = std::make_shared<Origin>();
    module.origin->AddOtherFile(module_);
    return CheckIsSpared(module);
  }

  absl::Status CheckIsSpared(const io::Archive& input) const {
    TF_RETURN_IF_ERROR(CheckIsNoInput(out_.value_or("-"), input));
    return CheckIsNoInput(trace_.value_or("-"), input);
  }

  absl::StatusOr<std::vector<Literal>> Read(
      const eval::Program& program) const {
    const absl::Span<const Shape> shapes = program.parameter_shapes();
    std::vector<Literal> arguments;
    SharedFlagUse use;
    for (const std::string& location :
         locations_.value_or(std::vector<std::string>())) {
      if (arguments.size() == shapes.size()) {
        return Invalid(Printable(location), " is one too many, since ",
                       Printable(module_), " has ",
                       Counted(shapes.size(), "parameter"));
      }
      TF_ASSIGN_OR_RETURN(
          const io::Archive archive,
          input_.WithRawShape(location, shapes[arguments.size()])
              .Open(location, &use));
      TF_RETURN_IF_ERROR(CheckIsSpared(archive));
      TF_ASSIGN_OR_RETURN(
          const std::vector<io::Entry> entries,
          ArgumentsIn(archive, program.parameter_names(), arguments.size()));
      for (const io::Entry& entry : entries) {
        const size_t number = arguments.size();
        TF_RETURN_IF_ERROR(entry.shape().status());
        if (!ShapeUtil::Compatible(*entry.shape(), shapes[number])) {
          return Invalid(archive.Describe(entry), " is ", Brief(*entry.shape()),
                         ", but ", Parameter(program, number));
        }
        TF_ASSIGN_OR_RETURN(arguments.emplace_back(), entry.Read());
      }
    }
    TF_RETURN_IF_ERROR(use.Check());
    return arguments;
  }

  absl::Status Draw(const eval::Program& program,
                    std::vector<Literal>& arguments) const {
    for (size_t i = arguments.size(); i < program.parameter_shapes().size();
         ++i) {
      const Shape& shape = program.parameter_shapes()[i];
      if (!random_) {
        return Invalid(Parameter(program, i),
                       ", and has no argument; name a file, or pass --random");
      }
      // Drawing would abort where this gives an error.
      TF_RETURN_IF_ERROR(
          WithContext(Parameter(program, i), Literal::Make(shape).status()));
      const auto seed = static_cast<uint64_t>(seed_.value_or(0));
      arguments.push_back(fixture::Random(shape, (seed << 20) + i));
    }
    return absl::OkStatus();
  }

  std::string Parameter(const eval::Program& program, size_t number) const {
    return absl::StrCat("parameter ", number, " of ", Printable(module_), ", ",
                        Quoted(program.parameter_names()[number]), ", is ",
                        Brief(program.parameter_shapes()[number]));
  }

  absl::StatusOr<Literal> Evaluate(const eval::Program& program,
                                   absl::Span<const Literal* const> arguments,
                                   io::Archive& trace) const {
    Progress progress("running " + module_);
    eval::RunOptions options;
    options.max_iterations = max_iterations_.value_or(options.max_iterations);
    options.on_progress = [&](const std::string& place) {
      progress.Set("running " + place);
    };
    if (trace_) {
      options.on_value = [&](const std::string& name,
                             const ops::Operand& value) {
        if (trace.entries.size() == kMostTracedValues) {
          return Invalid("a trace holds at most ", kMostTracedValues,
                         " values");
        }
        trace.entries.push_back(LazyEntry(
            name, value.shape(), [value] { return value.ToLiteral(); }));
        return absl::OkStatus();
      };
    }
    return program.Run(arguments, options);
  }

  absl::Status Save(const Literal& result) const {
    const std::string out = out_.value_or("-");
    io::WriteOptions options = output_.Options();
    if (out == "-" && options.format.empty()) options.format = "hlo";
    const Progress progress(out == "-" ? "" : "writing " + out);
    return io::Save(result, out, options);
  }

  std::string module_;
  std::optional<std::vector<std::string>> locations_;
  std::optional<std::string> out_;
  std::optional<std::string> trace_;
  bool random_ = false;
  std::optional<int64_t> seed_;
  std::optional<int64_t> max_iterations_;
  InputFlags input_;
  OutputFlags output_;
};

}  // namespace

const CommandSpec kRunCommand = {"run", "Compute the result of an HLO module",
                                 R"(  xlit run add.hlo a.npy b.npy -o sum.npy
  xlit run module.txt module.snapshot.pb -o result.pb
  xlit run model.hlo --random --seed 7 --trace trace.npz -o out.pb)",
                                 MakeCommand<RunCommand>};

}  // namespace xla::internal
