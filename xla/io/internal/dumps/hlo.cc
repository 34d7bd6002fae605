#include "xla/io/internal/dumps/hlo.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/hlo/parser/internal/literal_reader.h"
#include "xla/hlo/parser/internal/module_reader.h"
#include "xla/io/internal/entry_source.h"
#include "xla/literal/literal_errors.h"
#include "xla/printer.h"
#include "xla/shape/shape_parser.h"
#include "xla/shape/shape_scanner.h"

namespace xla::internal {
namespace {

constexpr absl::string_view kModuleMagic = "HloModule";

// Room for a licence above the magic, even in UTF-16.
constexpr int64_t kSniffedBytes = 4096;

// "NAME = SHAPE OPCODE(", and what may stand above the first such instruction.
constexpr char kInstruction[] =
    R"((ROOT\s+)?%?[\w.-]+\s*=[\s(]*(pred|token|bf16|[cfsu]\d\w*)\[)"
    R"([^\r\n]*?[\])}]\s*[a-z][a-z\d-]*\()";
constexpr char kHeading[] =
    R"((ENTRY\s+)?%?[\w.-]+\s*(\([^;]*->[^;]*)?\{(\s|//[^\r\n]*[\r\n])*)";

const RE2& Latin1(const std::string& pattern) {
  return *new RE2(pattern, RE2::Latin1);
}

bool Matches(const RE2& pattern, absl::string_view text) {
  return RE2::PartialMatch({text.data(), text.size()}, pattern);
}

bool HasInstruction(absl::string_view line) {
  static const RE2& pattern = Latin1(kInstruction);
  return Matches(pattern, line);
}

bool StartsWithInstruction(absl::string_view text) {
  static const RE2& pattern = Latin1(absl::StrCat("^", kInstruction));
  return Matches(pattern, text);
}

bool StartsWithComputation(absl::string_view text) {
  static const RE2& pattern = Latin1(absl::StrCat("^", kHeading, kInstruction));
  return Matches(pattern, text);
}

bool IsModule(const InputFile& file) {
  // Whatever the encoding, this leaves the ASCII characters.
  std::string front;
  for (const char c : file.Peek(kSniffedBytes).value_or("")) {
    if (c != '\0' && absl::ascii_isascii(c)) front += c;
  }
  ShapeScanner scanner(front, "module");
  if (scanner.PeekWord() == kModuleMagic) return true;
  // A single instruction could be the title of indexed text.
  const absl::string_view rest = absl::ClippedSubstr(front, scanner.position());
  return absl::StrContains(rest, '=') && StartsWithComputation(rest);
}

struct Start {
  enum { kNothing, kLiteral, kModule, kInstructions } kind = kNothing;
  // For kNothing, that of the first line that cannot be a title.
  size_t position = 0;
};

bool StartsLiteral(ShapeScanner scanner) {
  int depth = 0;
  while (depth <= kMaxNesting && scanner.Accept('(')) ++depth;
  const bool in_tuple = depth > 0;
  const absl::string_view word = scanner.PeekWord();
  scanner.Take(word);
  if (word.empty()) return in_tuple;
  if (word == "token") {
    return in_tuple || scanner.AtEnd() || scanner.Peek() == '[';
  }
  return scanner.Peek() == '[' &&
         primitive_util::IsPrimitiveTypeName(absl::AsciiStrToLower(word));
}

// Whether `line` has a brace, or the shape of a scalar with a value behind it.
bool HoldsValues(absl::string_view line) {
  static const LazyRE2 kValues = {
      R"((?i)\{|\[\s*\]\s*(([-+.]|\xe2\x88\x92)*(\d|(inf|infinity|nan)\b))"
      R"(|\([-+.\s]*(\d|inf|nan)|(true|false)\b))",
      RE2::Latin1};
  return RE2::PartialMatch({line.data(), line.size()}, *kValues);
}

bool StartsWithValues(absl::string_view text) {
  static const LazyRE2 kValue = {R"((?i)^([-+.({\d]|inf|nan|true|false))",
                                 RE2::Latin1};
  ShapeScanner scanner(text, "text");
  return !scanner.AtEnd() && Matches(*kValue, text.substr(scanner.position()));
}

// Passes over the lines of a title. A line with values is none: it could be the
// damaged start of a literal, whose rest must not pass for the whole.
Start FindStart(absl::string_view text) {
  std::optional<size_t> title_end;
  std::optional<size_t> first_instruction;
  bool is_in_braces = false;
  for (ShapeScanner scanner(text, "text"); !scanner.AtEnd();) {
    const absl::string_view word = scanner.PeekWord();
    if (word == kModuleMagic) return {Start::kModule, scanner.position()};
    // Without a heading, the lines above were other computations.
    if (word == "ENTRY") return {Start::kModule, 0};
    if (!title_end && StartsLiteral(scanner)) {
      return {Start::kLiteral, scanner.position()};
    }
    const absl::string_view rest = text.substr(scanner.position());
    if (absl::StartsWith(rest, "/*")) break;  // It is never closed.
    const absl::string_view line =
        rest.substr(0, rest.find_first_of("\r\n", 1));
    if (rest[0] != '#' && absl::StrContains(line, '=') &&
        HasInstruction(line)) {
      // Within braces it belongs to a computation. Outside them it may yet turn
      // out to be a title, such as a message above a module or a value.
      if (is_in_braces || StartsWithComputation(line))
        return {Start::kModule, 0};
      if (!first_instruction && StartsWithInstruction(line)) {
        first_instruction = scanner.position();
      }
    } else if (rest[0] != '#' && !first_instruction) {
      is_in_braces |= absl::c_count(line, '{') > absl::c_count(line, '}');
    }
    if (!title_end && rest[0] != '#' && HoldsValues(line)) {
      title_end = scanner.position();
    }
    scanner.Take(line);
  }
  if (first_instruction) return {Start::kInstructions, *first_instruction};
  return {Start::kNothing, title_end.value_or(0)};
}

// The shape as a literal of it has it.
absl::StatusOr<Shape> ParseConstantShape(absl::string_view text) {
  TF_ASSIGN_OR_RETURN(const Shape shape,
                      ParseWholeShape(absl::StripAsciiWhitespace(text),
                                      {.any_case_types = true}));
  return ShapeOfLiteral(shape);
}

// The text of a file, which its constants share.
struct Text {
  std::string name;
  FileBytes whole;
};

struct Constant {
  std::string name;
  const HloComputationText* computation;
  absl::string_view shape;
  absl::string_view values;
};

// In the order of the text. XLA's own names are unique in a module; those
// written by hand need only be so in a computation, whose name then goes first.
// Before that goes the number of the module, if the name is used in several.
absl::StatusOr<std::vector<Constant>> ConstantsOf(const HloModuleText& module,
                                                  const LiteralText& text) {
  std::vector<Constant> constants;
  std::map<std::string, int64_t> uses;
  std::map<std::string, std::set<int64_t>> modules;
  for (const HloComputationText& computation : module.computations) {
    for (const HloInstructionText& one : computation.instructions) {
      if (one.opcode != "constant") continue;
      constants.push_back(
          {std::string(one.name), &computation, one.shape, one.values});
      ++uses[constants.back().name];
      modules[constants.back().name].insert(computation.module);
    }
  }
  absl::c_sort(constants, [](const Constant& a, const Constant& b) {
    return a.shape.data() < b.shape.data();
  });
  std::set<absl::string_view> taken;
  for (auto& [name, computation, shape, values] : constants) {
    if (uses[name] == 1) continue;
    name = absl::StrCat(modules[name].size() > 1
                            ? absl::StrCat("module", computation->module, "/")
                            : "",
                        Abbreviated(computation->name, 200), "/", name);
    if (taken.insert(name).second) continue;
    return text.ErrorAt(shape.data() - text.text.data(),
                        Invalid("two constants are named ", Quoted(name)));
  }
  return constants;
}

io::Entry ConstantEntry(const std::shared_ptr<const Text>& text,
                        const Constant& constant, int64_t max_expansion_bytes) {
  const absl::StatusOr<Shape> shape = ParseConstantShape(constant.shape);
  const size_t begin = constant.values.data() - text->whole.bytes.data();
  const size_t end = begin + constant.values.size();
  const auto read = [=]() -> absl::StatusOr<Literal> {
    const LiteralText values = {text->name, text->whole.bytes.substr(0, end),
                                begin, max_expansion_bytes};
    return ReadLiteralValues(values, *shape);
  };
  if (shape.ok()) return LazyEntry(constant.name, *shape, read);
  return io::Entry::Unreadable(
      constant.name,
      WithContext(EntryContext(text->name, constant.name), shape.status()));
}

absl::StatusOr<io::Archive> OpenModule(const LiteralText& module,
                                       const FileBytes& whole,
                                       const io::ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(HloModuleText parts, SplitHloModule(module));
  TF_ASSIGN_OR_RETURN(const auto constants, ConstantsOf(parts, module));
  if (!parts.nameless_constant.empty()) {
    const absl::Status loss =
        module.ErrorAt(parts.nameless_constant.data() - module.text.data(),
                       Invalid("constants without \"NAME =\" are left out"));
    Warn(options.on_warning, std::string(loss.message()));
  }
  const auto text =
      std::make_shared<const Text>(Text{std::string(module.name), whole});
  io::Archive archive;
  for (const Constant& constant : constants) {
    archive.entries.push_back(
        ConstantEntry(text, constant, options.max_expansion_bytes));
  }
  archive.extras.push_back(ExtraEntry(
      text->name, "instructions",
      {"hlo", DataIn(InputFile::Own(text->name, std::move(parts.tokens)))}));
  return archive;
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  TF_ASSIGN_OR_RETURN(const FileBytes whole, ReadHloText(source.file));
  const Start start = FindStart(whole.bytes);
  LiteralText text = {source.file.name(), whole.bytes, start.position,
                      options.max_expansion_bytes};
  if (start.kind == Start::kModule) return OpenModule(text, whole, options);
  if (start.kind == Start::kInstructions) {
    // They become the body of a computation, on the lines that they have.
    TF_ASSIGN_OR_RETURN(
        const FileBytes body,
        InputFile::Own(
            source.file.name(),
            absl::StrCat(whole.bytes.substr(0, start.position), "main {",
                         whole.bytes.substr(start.position), "\n}"))
            .Read());
    text.text = body.bytes;
    text.begin = 0;
    return OpenModule(text, body, options);
  }
  if (start.kind == Start::kNothing) TF_RETURN_IF_ERROR(CheckIsNotMlir(text));
  const bool has_shapes = absl::StrContains(whole.bytes, '[');
  if (options.shape && !has_shapes) {
    reading.used = {Remedy::kShape};
    text.begin = 0;
    TF_ASSIGN_OR_RETURN(Literal literal,
                        ReadLiteralValues(text, *options.shape));
    return ArchiveOf({"", std::move(literal)});
  }
  if (start.kind == Start::kNothing && !has_shapes) {
    const absl::Status error = text.ErrorAt(
        0, Invalid("expected an HloModule or a literal such as f32[2] {1, 2}"));
    return StartsWithValues(whole.bytes)
               ? WithRemedy(Remedy::kShape,
                            Invalid(error.message(),
                                    "; for bare values, give a shape"))
               : error;
  }
  TF_ASSIGN_OR_RETURN(Literal literal, ReadLiteralText(text));
  return ArchiveOf({"", std::move(literal)});
}

absl::StatusOr<std::string> TitleOf(const InputFile& file) {
  // Printing writes comments such as /*i0=1*/ and /*index=5*/ itself.
  static const LazyRE2 kNoComment = {R"((?:[^/#]|/\*i\w*=\d+\*/)*)",
                                     RE2::Latin1};
  TF_ASSIGN_OR_RETURN(const FileBytes text, ReadHloText(file));
  const Start start = FindStart(text.bytes);
  if (start.kind == Start::kModule || start.kind == Start::kInstructions) {
    return WouldLose("its instructions");
  }
  const size_t begin = start.kind == Start::kLiteral ? start.position : 0;
  const absl::string_view body = text.bytes.substr(begin);
  if (!RE2::FullMatch({body.data(), body.size()}, *kNoComment)) {
    return WouldLose("the comments among its values");
  }
  return std::string(text.bytes.substr(0, begin));
}

class FilePrinter final : public Printer {
 public:
  explicit FilePrinter(OutputFile& file) : file_(file) {}

  void Append(const absl::AlphaNum& text) override {
    if (status_.ok()) status_ = file_.Write(text.Piece());
  }
  const absl::Status& status() const { return status_; }

 private:
  OutputFile& file_;
  absl::Status status_;
};

// An array without elements takes no room in any other format, but here it has
// a pair of braces for each index up to its first dimension of size 0.
absl::Status CheckEmptyLists(const Shape& shape) {
  constexpr int64_t kMostEmptyLists = int64_t{1} << 26;
  for (const Shape& member : shape.tuple_shapes()) {
    TF_RETURN_IF_ERROR(CheckEmptyLists(member));
  }
  const absl::Span<const int64_t> sizes = shape.dimensions();
  const size_t depth = absl::c_find(sizes, 0) - sizes.begin();
  if (depth == sizes.size() ||
      CheckedProduct(sizes.first(depth)).value_or(INT64_MAX) <=
          kMostEmptyLists) {
    return absl::OkStatus();
  }
  return Invalid(Brief(shape), " would be more than ", kMostEmptyLists,
                 " empty lists; use a format such as proto");
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(archive.entries.front()));
  TF_RETURN_IF_ERROR(
      WithContext(file.name(), CheckEmptyLists(values->shape())));
  FilePrinter printer(file);
  if (values->shape() == LayoutUtil::GetWithDefaultLayout(values->shape())) {
    values->Print(&printer);
  } else {
    values->PrintWithLayout(&printer);
  }
  printer.Append("\n");
  return printer.status();
}

}  // namespace

const Format kHloFormat = {
    .name = "hlo",
    .patterns = "*.hlo",
    .holds = kTuples | kDynamicSizes | kAnyLayout,
    .sniff = IsModule,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOf,
};

}  // namespace xla::internal
