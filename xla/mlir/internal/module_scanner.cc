// One pass over the tokens of a module. It checks that brackets match, follows
// which operation it is in, and collects constants, aliases and resources.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"
#include "xla/mlir/internal/lexer.h"
#include "xla/mlir/internal/module.h"

namespace xla::internal::mlir_text {
namespace {

// Many constants may share a name, so only this much of it is used.
constexpr size_t kLongestName = 200;

constexpr size_t kMostOpenBrackets = 10000;

// An operation, or the definition of an alias.
struct Statement {
  size_t parent = 0;
  absl::string_view result;
  absl::string_view operation;
  absl::string_view symbol;
};

struct Bracket {
  absl::string_view token;
  size_t statement;  // That it belongs to.
};

struct Owner {
  size_t statement;
  absl::string_view key;  // Of the attribute, if it has one.
};

bool IsName(absl::string_view token) {
  return IsString(token) ||
         (!token.empty() && (absl::ascii_isalpha(token[0]) || token[0] == '_'));
}

bool IsElementsKeyword(absl::string_view token) {
  return token == "dense" || token == "dense_resource" || token == "sparse" ||
         token == "opaque";
}

// The attribute that holds the values of a constant or a global.
bool IsMainKey(absl::string_view key) {
  return key.empty() || key == "value" || key == "values" ||
         key == "initial_value";
}

std::string Shortened(absl::string_view token) {
  return std::string(Bare(token).substr(0, kLongestName));
}

class Scanner {
 public:
  explicit Scanner(Module& module)
      : module_(module),
        text_(module.source.text()),
        lexer_(text_),
        counted_(text_.data()) {}

  absl::Status Run() {
    while (!lexer_.AtEnd()) TF_RETURN_IF_ERROR(Step());
    if (!brackets_.empty()) return NeverClosed(brackets_.back().token);
    const bool has_operations = statements_.size() > 1;
    if (!has_operations && module_.constants.empty()) {
      return Error(text_,
                   "expected MLIR: a module, or an attribute such as "
                   "dense<[1, 2]> : tensor<2xi32>");
    }
    module_.is_bare_attribute =
        module_.constants.size() == 1 && other_tokens_ == 0;
    NameConstants();
    return absl::OkStatus();
  }

 private:
  absl::Status Error(absl::string_view place, absl::string_view cause) const {
    return Invalid(module_.source.name(), ":",
                   LineNumberAt(text_, place.data() - text_.data()), ": ",
                   cause);
  }

  absl::Status NeverClosed(absl::string_view opening) const {
    return Error(opening, Quoted(opening) +
                              " is never closed; the file may be cut short");
  }

  absl::Status Step() {
    const bool may_begin = (lexer_.AtStartOfLine() || previous_ == "{") &&
                           (brackets_.empty() || brackets_.back().token == "{");
    const absl::string_view token = lexer_.Next();
    if (token == "{-#") return ScanResources(token);
    if (IsElementsKeyword(token) && absl::StartsWith(lexer_.rest(), "<")) {
      TF_RETURN_IF_ERROR(ScanElements(token));
    } else {
      // The fence of a block in Markdown is no part of the module.
      other_tokens_ += token != "`" && token != "mlir" ? 1 : 0;
      TF_RETURN_IF_ERROR(token.size() == 1 && !absl::ascii_isalnum(token[0])
                             ? ScanPunctuation(token)
                             : ScanWord(token, may_begin));
    }
    before_previous_ = std::exchange(previous_, token);
    return absl::OkStatus();
  }

  absl::Status ScanPunctuation(absl::string_view token) {
    constexpr absl::string_view kOpening = "([{";
    constexpr absl::string_view kClosing = ")]}";
    const char c = token[0];
    if (c == '"') return Error(token, "a string is not closed on its line");
    if (absl::ascii_iscntrl(c)) {
      return Error(token, Quoted(token) + " has no place in MLIR's text");
    }
    if (absl::StrContains(kOpening, c)) {
      if (brackets_.size() == kMostOpenBrackets) {
        return Error(token, absl::StrCat("more than ", kMostOpenBrackets,
                                         " brackets are open"));
      }
      brackets_.push_back({token, current_});
    } else if (const size_t kind = kClosing.find(c); kind < kClosing.size()) {
      if (brackets_.empty() || brackets_.back().token[0] != kOpening[kind]) {
        return Error(token, Quoted(token) + " matches no opening bracket");
      }
      current_ = brackets_.back().statement;
      brackets_.pop_back();
    } else if (c == ':' && IsType(lexer_.Peek())) {
      TF_ASSIGN_OR_RETURN(last_type_, TakeType());
    }
    return absl::OkStatus();
  }

  absl::Status ScanWord(absl::string_view token, bool may_begin) {
    if (token[0] == '%') {
      ScanResults(token);
    } else if (token[0] == '@') {
      Statement& statement = statements_[current_];
      if (statement.symbol.empty() && statement.result.empty()) {
        statement.symbol = token;
      }
    } else if ((token[0] == '#' || token[0] == '!') && brackets_.empty() &&
               may_begin && lexer_.Accept("=")) {
      Begin({.result = token});
      if (token[0] == '!') {
        TF_ASSIGN_OR_RETURN(module_.aliases[token], TakeType());
      }
    } else if (IsString(token) && KeyBefore() == "sym_name") {
      statements_[current_].symbol = token;
    } else if (token == "value" && IsInConstant() && lexer_.Accept("=")) {
      ScanNumber();
    } else if (may_begin && IsOperation(token)) {
      Begin({.operation = token});
    }
    return absl::OkStatus();
  }

  // ---- Operations ----

  bool IsOperation(absl::string_view token) const {
    const absl::string_view next = lexer_.rest().substr(0, 1);
    if (IsString(token)) return next == "(";
    return IsName(token) && next != "=" && next != "," &&
           (absl::StrContains(token, '.') || token == "module" ||
            token == "func" || token == "return");
  }

  void Begin(Statement statement) {
    statement.parent = brackets_.empty() ? 0 : brackets_.back().statement;
    current_ = statements_.size();
    statements_.push_back(statement);
    last_type_ = {};
  }

  // "%a:2, %b = OPERATION" starts one; "%i = %c0" in a loop does not.
  void ScanResults(absl::string_view first) {
    if (previous_ == "," ||
        (!brackets_.empty() && brackets_.back().token != "{")) {
      return;
    }
    Lexer ahead = lexer_;
    do {
      if (ahead.Accept(":") && absl::StartsWith(ahead.Next(), "%")) return;
    } while (ahead.Accept(",") && absl::StartsWith(ahead.Next(), "%"));
    if (!ahead.Accept("=") || !IsName(ahead.Peek()) ||
        IsElementsKeyword(ahead.Peek())) {
      return;
    }
    Begin({.result = first, .operation = ahead.Next()});
    lexer_ = ahead;
    if (!IsInConstant()) return;
    // As in "llvm.mlir.constant(1 : i32)".
    if (lexer_.Peek() == "(") brackets_.push_back({lexer_.Next(), current_});
    ScanNumber();
  }

  bool IsInConstant() const {
    const absl::string_view operation = Bare(statements_[current_].operation);
    return absl::EndsWithIgnoreCase(operation, "constant") ||
           absl::EndsWith(operation, ".const");
  }

  // The "key" of "key = ", if that is what has just been passed.
  absl::string_view KeyBefore() const {
    return previous_ == "=" && IsName(before_previous_) ? before_previous_ : "";
  }

  // ---- Types ----

  static bool IsType(absl::string_view token) {
    return IsShapedType(token) || absl::StartsWith(token, "!");
  }

  absl::StatusOr<absl::string_view> TakeType() {
    const absl::string_view name = lexer_.Peek();
    if (!IsName(name) && !IsType(name)) return absl::string_view();
    lexer_.Next();
    if (!absl::StartsWith(lexer_.rest(), "<")) return name;
    const absl::string_view opening = Spanning(name, lexer_.Peek());
    const absl::string_view angles = lexer_.TakeAngles();
    if (angles.empty()) return NeverClosed(opening);
    return Spanning(name, angles);
  }

  // ---- Constants ----

  void Add(Constant constant, absl::string_view key) {
    const size_t distance = constant.whole.data() - counted_;
    line_ += LineNumberAt({counted_, distance}, distance) - 1;
    counted_ += distance;
    constant.line = line_;
    module_.constants.push_back(std::move(constant));
    owners_.push_back({current_, key});
  }

  // "1.5 : f32" or "true".
  void ScanNumber() {
    const absl::string_view number = lexer_.PeekNumber();
    Lexer ahead = lexer_;
    ahead.Take(number.size());
    absl::string_view type = "i1";
    if (number != "true" && number != "false") {
      if (number.find_first_of("-0123456789") != 0 || !ahead.Accept(":")) {
        return;
      }
      type = ahead.Peek();
      if (IsShapedType(type) || !ParseType(type, module_.aliases).ok()) {
        return;
      }
    }
    lexer_.Take(number.size());
    Add({.whole = number, .body = number, .type = type}, "");
  }

  absl::Status ScanElements(absl::string_view keyword) {
    const absl::string_view opening = Spanning(keyword, lexer_.Peek());
    const absl::string_view angles = lexer_.TakeAngles();
    if (angles.empty()) return NeverClosed(opening);
    Constant constant = {keyword, Spanning(keyword, angles),
                         angles.substr(1, angles.size() - 2)};
    if (lexer_.Accept(":")) {
      TF_ASSIGN_OR_RETURN(constant.type, TakeType());
    } else if (previous_ == "=" && before_previous_ == ":") {
      // As in "memref.global @w : memref<2xf32> = dense<1.0>".
      constant.type = last_type_;
    }
    Add(std::move(constant), KeyBefore());
    return absl::OkStatus();
  }

  absl::Status ScanResources(absl::string_view opening) {
    absl::string_view group;
    while (!lexer_.AtEnd() && lexer_.Peek() != "\"") {
      const absl::string_view token = lexer_.Next();
      if (token == "#-}") {
        module_.resource_sections.push_back(Spanning(opening, token));
        return absl::OkStatus();
      }
      if (!IsName(token) || !lexer_.Accept(":")) continue;
      if (lexer_.Accept("{")) {
        group = token;
      } else if (lexer_.Peek() != "\"") {
        module_.resources.push_back({group, token, lexer_.Next()});
      }
    }
    return NeverClosed(opening);
  }

  // Only now, since a generic operation may give its symbol last.
  void NameConstants() {
    std::vector<absl::string_view> scopes(statements_.size());
    for (size_t i = 1; i < statements_.size(); ++i) {
      const size_t parent = statements_[i].parent;
      const absl::string_view symbol = statements_[parent].symbol;
      scopes[i] = symbol.empty() ? scopes[parent] : symbol;
    }
    for (size_t i = 0; i < owners_.size() && !module_.is_bare_attribute; ++i) {
      const auto& [index, key] = owners_[i];
      const Statement& owner = statements_[index];
      std::string name = Shortened(!owner.result.empty()   ? owner.result
                                   : !owner.symbol.empty() ? owner.symbol
                                                           : owner.operation);
      if (!IsMainKey(key)) {
        absl::StrAppend(&name, name.empty() ? "" : "/", Shortened(key));
      }
      module_.constants[i].name = name.empty() ? "constant" : name;
      module_.constants[i].scope = Shortened(scopes[index]);
    }
  }

  Module& module_;
  const absl::string_view text_;
  Lexer lexer_;
  absl::string_view previous_;
  absl::string_view before_previous_;
  absl::string_view last_type_;
  int64_t other_tokens_ = 0;

  // The line at `counted_`.
  int64_t line_ = 1;
  const char* counted_;

  // The first stands for the file.
  std::vector<Statement> statements_ = std::vector<Statement>(1);
  size_t current_ = 0;
  std::vector<Bracket> brackets_;
  std::vector<Owner> owners_;  // One for each constant.
};

}  // namespace

absl::Status ScanModule(Module& module) { return Scanner(module).Run(); }

}  // namespace xla::internal::mlir_text
