#include "xla/hlo/parser/internal/module_reader.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"
#include "xla/shape/shape_scanner.h"

namespace xla::internal {
namespace {

bool IsNameCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-' || c == '%';
}

bool IsName(absl::string_view token) {
  return !token.empty() && IsNameCharacter(token[0]);
}

absl::string_view Between(const char* begin, const char* end) {
  return {begin, static_cast<size_t>(end - begin)};
}

// A name, a string with its quotes, or one character; nothing at the end.
absl::string_view TakeToken(ShapeScanner& scanner, absl::string_view text) {
  if (scanner.AtEnd()) return text.substr(text.size());
  const absl::string_view rest = text.substr(scanner.position());
  size_t length = 1;
  if (rest[0] == '"') {
    while (length < rest.size() && rest[length] != '"') {
      length += rest[length] == '\\' ? 2 : 1;
    }
    ++length;
  } else if (absl::StartsWith(rest, "/*")) {
    length = rest.size();  // The scanner passes over those that are closed.
  } else if (IsNameCharacter(rest[0])) {
    while (length < rest.size() && IsNameCharacter(rest[length])) ++length;
  }
  const absl::string_view token = rest.substr(0, length);
  scanner.Take(token);
  return token;
}

class ModuleSplitter {
 public:
  explicit ModuleSplitter(const LiteralText& input)
      : input_(input), scanner_(input.text, "module") {
    scanner_.Rewind(input.begin);
  }

  absl::StatusOr<HloModuleText> Run() && {
    while (!scanner_.AtEnd()) {
      absl::string_view token = TakeToken(scanner_, input_.text);
      absl::StrAppend(&module_.tokens, token, " ");
      if (braces_.empty()) {
        NoteNewModule(token);
        NoteHeading(token);
      }
      if (token == "{") {
        braces_.push_back({token.data()});
      } else if (token == "}") {
        if (braces_.empty()) return Here(Invalid("this '}' closes nothing"));
        CloseBrace(token);
      } else if (token == "=" && before_[0] != "<") {
        NoteAssignment();
      } else if (!braces_.empty() && absl::ascii_islower(token[0]) &&
                 token != "b" && scanner_.Peek() == '(') {
        TF_ASSIGN_OR_RETURN(token, NoteOpcode(token));
      }
      before_ = {token, before_[0]};
    }
    if (!braces_.empty() || module_.computations.empty()) {
      return Here(absl::DataLossError("the module is cut short"));
    }
    return std::move(module_);
  }

 private:
  struct Brace {
    const char* position;
    std::optional<size_t> computation = {};
  };

  // "NAME =", while it is not known whether an opcode follows.
  struct Assignment {
    absl::string_view name;
    const char* begin;
    const char* end;
    size_t depth;
  };

  void NoteNewModule(absl::string_view token) {
    static const LazyRE2 kSeparator = {R"([\r\n]\s*// -----[ \t]*[\r\n])",
                                       RE2::Latin1};
    if (module_.computations.empty()) return;
    const absl::string_view gap =
        Between(before_[0].data() + before_[0].size(), token.data());
    if (token == "HloModule" ||
        (gap.size() > 1 &&
         RE2::PartialMatch({gap.data(), gap.size()}, *kSeparator))) {
      module_number_ = module_.computations.back().module + 1;
    }
  }

  // Outside all braces, the name of a computation is what stands before its
  // parameters or, if they are left out, before its body.
  void NoteHeading(absl::string_view token) {
    const absl::string_view name = before_[0];
    if ((token != "(" && token != "{") || name.empty() ||
        !(absl::ascii_isalpha(name[0]) || name[0] == '%' || name[0] == '_')) {
      return;
    }
    computation_ = absl::StripPrefix(name, "%");
    is_entry_ = name == "ENTRY" || before_[1] == "ENTRY";
  }

  void NoteAssignment() {
    assignment_.reset();
    // What follows a comma is an attribute.
    if (braces_.empty() || !IsName(before_[0]) || before_[1] == ",") return;
    assignment_ = {before_[0], before_[before_[1] == "ROOT" ? 1 : 0].data(),
                   input_.text.data() + scanner_.position(), braces_.size()};
  }

  // Returns the last token taken, which for a constant closes its values.
  absl::StatusOr<absl::string_view> NoteOpcode(absl::string_view opcode) {
    if (!assignment_ || assignment_->depth != braces_.size()) {
      if (opcode == "constant" && before_[0] != "=" &&
          module_.nameless_constant.empty()) {
        module_.nameless_constant = opcode;
      }
      return opcode;
    }
    const Assignment assigned = *std::exchange(assignment_, std::nullopt);
    EndInstruction(assigned.begin);
    Brace& brace = braces_.back();
    if (!brace.computation) {
      brace.computation = module_.computations.size();
      const bool is_nested = braces_.size() > 1;
      module_.computations.push_back({computation_, is_entry_ && !is_nested,
                                      is_nested,
                                      Between(brace.position, assigned.begin)});
      module_.computations.back().module = module_number_;
    }
    const absl::string_view passed = Between(counted_, assigned.begin);
    line_ += LineNumberAt(passed, passed.size()) - 1;
    counted_ = assigned.begin;
    HloInstructionText instruction = {
        absl::StripPrefix(assigned.name, "%"),
        assigned.begin != assigned.name.data(), line_,
        Between(assigned.end, opcode.data()), opcode};
    instruction.rest = input_.text.substr(scanner_.position() + 1, 0);
    if (opcode == "constant") {
      TF_ASSIGN_OR_RETURN(instruction.values, TakeValues(assigned.name));
      instruction.rest = instruction.values.substr(instruction.values.size());
    }
    module_.computations[*brace.computation].instructions.push_back(
        instruction);
    if (opcode != "constant") return opcode;
    return input_.text.substr(scanner_.position() - 1, 1);
  }

  // The values can be most of the file, so only parentheses and comments get a
  // closer look.
  absl::StatusOr<absl::string_view> TakeValues(absl::string_view name) {
    scanner_.Accept('(');
    const size_t begin = scanner_.position();
    const absl::string_view text = input_.text;
    for (int64_t open = 1; open > 0;) {
      const auto stop =
          std::find_if(text.begin() + scanner_.position(), text.end(),
                       [](char c) { return c == '(' || c == ')' || c == '/'; });
      scanner_.Rewind(stop - text.begin());
      if (scanner_.AtEnd()) {
        return input_.ErrorAt(
            begin, absl::DataLossError(absl::StrCat(
                       "the module is cut short within ", Quoted(name))));
      }
      const absl::string_view token = TakeToken(scanner_, text);
      if (token == "(") ++open;
      if (token == ")") --open;
    }
    return text.substr(begin, scanner_.position() - 1 - begin);
  }

  void EndInstruction(const char* end) {
    if (!braces_.back().computation) return;
    absl::string_view& rest = module_.computations[*braces_.back().computation]
                                  .instructions.back()
                                  .rest;
    rest = Between(rest.data(), end);
  }

  void CloseBrace(absl::string_view token) {
    EndInstruction(token.data());
    braces_.pop_back();
    if (assignment_ && assignment_->depth > braces_.size()) assignment_.reset();
  }

  absl::Status Here(const absl::Status& error) const {
    return input_.ErrorAt(scanner_.position(), error);
  }

  const LiteralText& input_;
  ShapeScanner scanner_;
  HloModuleText module_;
  std::array<absl::string_view, 2> before_;  // The last token first.
  std::vector<Brace> braces_;
  std::optional<Assignment> assignment_;
  absl::string_view computation_;
  bool is_entry_ = false;
  int64_t module_number_ = 0;
  int64_t line_ = 1;
  const char* counted_ = input_.text.data();  // Where that line was reached.
};

int NestingChange(absl::string_view token) {
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

absl::Status Unexpected(absl::string_view expected, absl::string_view token) {
  return Invalid("expected ", expected, ", but found ",
                 token.empty() ? "the end of the instruction" : Quoted(token));
}

// The name of an operand may follow its shape.
absl::StatusOr<absl::string_view> TakeOperand(ShapeScanner& scanner,
                                              absl::string_view text) {
  absl::string_view last;
  for (int64_t depth = 0;;) {
    const char next = scanner.Peek();
    if (depth == 0 && IsName(last) && next != '[') break;
    last = TakeToken(scanner, text);
    depth += NestingChange(last);
    if (last.empty() || depth < 0 || (depth == 0 && last == ",")) {
      return Unexpected("the name of an operand", last);
    }
  }
  return absl::StripPrefix(last, "%");
}

// A value ends at a comma or whitespace that is in no brackets.
absl::string_view TakeValue(ShapeScanner& scanner, absl::string_view text) {
  scanner.Peek();
  const size_t begin = scanner.position();
  for (int64_t depth = 0; scanner.position() < text.size();) {
    const char next = scanner.Adjacent();
    if (depth <= 0 &&
        (next == ',' || next == '/' || absl::ascii_isspace(next))) {
      break;
    }
    depth += NestingChange(TakeToken(scanner, text));
  }
  return text.substr(begin, scanner.position() - begin);
}

}  // namespace

absl::StatusOr<HloModuleText> SplitHloModule(const LiteralText& module) {
  return ModuleSplitter(module).Run();
}

absl::StatusOr<HloArguments> SplitHloArguments(absl::string_view rest) {
  HloArguments arguments;
  ShapeScanner scanner(rest, "instruction");
  while (!scanner.Accept(')')) {
    if (!arguments.operands.empty() && !scanner.Accept(',')) {
      return Unexpected("',' or ')' after an operand",
                        TakeToken(scanner, rest));
    }
    TF_ASSIGN_OR_RETURN(arguments.operands.emplace_back(),
                        TakeOperand(scanner, rest));
  }
  while (scanner.Accept(',')) {
    const absl::string_view name = TakeToken(scanner, rest);
    if (!IsName(name) || !scanner.Accept('=')) {
      return Unexpected("an attribute such as dimensions={0}", name);
    }
    arguments.attributes.push_back({name, TakeValue(scanner, rest)});
  }
  if (scanner.AtEnd()) return arguments;
  return Unexpected("',' or the next instruction", TakeToken(scanner, rest));
}

absl::StatusOr<FileBytes> ReadHloText(const InputFile& file) {
  constexpr absl::string_view kNoBreakSpace = "\xc2\xa0";
  TF_ASSIGN_OR_RETURN(const InputFile decoded, DecodeText(file));
  TF_ASSIGN_OR_RETURN(FileBytes text, decoded.Read());
  if (!absl::StrContains(text.bytes, kNoBreakSpace)) return text;
  return InputFile::Own(file.name(),
                        absl::StrReplaceAll(text.bytes, {{kNoBreakSpace, " "}}))
      .Read();
}

absl::Status CheckIsNotMlir(const LiteralText& text) {
  static const LazyRE2 kOpening = {
      R"((?m)^ *(module (?:@|\{|attributes)|func\.func ))", RE2::Latin1};
  const absl::string_view front = text.text.substr(0, text.begin + 4096);
  re2::StringPiece found;
  if (!RE2::PartialMatch({front.data(), front.size()}, *kOpening, &found)) {
    return absl::OkStatus();
  }
  return text.ErrorAt(found.data() - front.data(),
                      Invalid("this is MLIR, such as StableHLO, not HLO text; "
                              "JAX gives that with as_text(\"hlo\")"));
}

}  // namespace xla::internal
