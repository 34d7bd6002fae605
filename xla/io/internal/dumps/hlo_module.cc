#include "xla/io/internal/dumps/hlo_module.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/literal/literal_errors.h"
#include "xla/shape/shape_scanner.h"

namespace xla::internal {
namespace {

bool IsNameCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-' || c == '%';
}

class ConstantFinder {
 public:
  ConstantFinder(const LiteralText& module, const WarningCallback& on_warning)
      : module_(module),
        on_warning_(on_warning),
        scanner_(module.text, "module") {
    scanner_.Rewind(module.begin);
  }

  absl::StatusOr<HloModuleParts> Run() && {
    for (absl::string_view previous; !scanner_.AtEnd();) {
      const absl::string_view token = NextToken();
      absl::StrAppend(&instructions_, token, " ");
      if (depth_ == 0) NoteComputation(previous, token);
      if (token == "{") {
        ++depth_;
      } else if (token == "}") {
        if (depth_-- == 0) return Here(Invalid("this '}' closes nothing"));
      } else if (token == "=" && previous != "<") {
        has_instruction_ |= depth_ > 0 && !computation_.empty();
        assigned_ = previous;
        shape_begin_ = scanner_.position();
      } else if (token == "constant" && depth_ > 0 && previous != "=" &&
                 scanner_.Peek() == '(') {
        TF_RETURN_IF_ERROR(TakeConstant(token.data() - module_.text.data()));
      }
      previous = token;
    }
    if (depth_ > 0 || !has_instruction_) {
      return Here(absl::DataLossError("the module is cut short"));
    }
    TF_RETURN_IF_ERROR(QualifyNames());
    return HloModuleParts{std::move(constants_), std::move(instructions_)};
  }

 private:
  // A name, a string with its quotes, or one character.
  absl::string_view NextToken() {
    const absl::string_view rest = module_.text.substr(scanner_.position());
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
    scanner_.Take(token);
    return token;
  }

  // Outside all braces, the name of a computation is what stands before its
  // parameters or, if they are left out, before its body.
  void NoteComputation(absl::string_view previous, absl::string_view token) {
    if ((token == "(" || token == "{") && !previous.empty() &&
        (absl::ascii_isalpha(previous[0]) || previous[0] == '%' ||
         previous[0] == '_')) {
      computation_ = absl::StripPrefix(previous, "%");
    }
  }

  // Only once, since finding the line takes a pass over the text.
  void WarnOfNamelessConstant() {
    if (std::exchange(has_warned_, true)) return;
    Warn(on_warning_,
         std::string(Here(Invalid("constants without \"NAME =\" are left out"))
                         .message()));
  }

  absl::Status TakeConstant(size_t shape_end) {
    if (assigned_.empty()) {
      WarnOfNamelessConstant();
      return absl::OkStatus();
    }
    scanner_.Accept('(');
    const size_t begin = scanner_.position();
    const absl::string_view text = module_.text;
    // The values can be most of the file, so only parentheses and comments get
    // a closer look.
    for (int open = 1; open > 0;) {
      const auto stop =
          std::find_if(text.begin() + scanner_.position(), text.end(),
                       [](char c) { return c == '(' || c == ')' || c == '/'; });
      scanner_.Rewind(stop - text.begin());
      if (scanner_.AtEnd()) {
        return module_.ErrorAt(
            begin, absl::DataLossError(absl::StrCat(
                       "the module is cut short within ", Quoted(assigned_))));
      }
      const absl::string_view token = NextToken();
      if (token == "(") ++open;
      if (token == ")") --open;
    }
    constants_.push_back({std::string(absl::StripPrefix(assigned_, "%")),
                          shape_begin_, shape_end, begin,
                          scanner_.position() - 1});
    computations_.push_back(computation_);
    assigned_ = {};
    return absl::OkStatus();
  }

  // XLA's own names are unique in a module; those written by hand need only be
  // so in a computation.
  absl::Status QualifyNames() {
    std::map<std::string, int64_t> uses;
    for (const HloConstant& constant : constants_) ++uses[constant.name];
    std::set<absl::string_view> taken;
    for (size_t i = 0; i < constants_.size(); ++i) {
      std::string& name = constants_[i].name;
      if (uses[name] == 1) continue;
      name = absl::StrCat(Abbreviated(computations_[i], 200), "/", name);
      if (taken.insert(name).second) continue;
      return module_.ErrorAt(constants_[i].shape_begin,
                             Invalid("two constants are named ", Quoted(name)));
    }
    return absl::OkStatus();
  }

  absl::Status Here(const absl::Status& error) const {
    return module_.ErrorAt(scanner_.position(), error);
  }

  const LiteralText& module_;
  const WarningCallback& on_warning_;
  ShapeScanner scanner_;
  int64_t depth_ = 0;  // Of braces.
  bool has_instruction_ = false;
  bool has_warned_ = false;
  absl::string_view computation_;
  // The name before the last '=', and the place behind it.
  absl::string_view assigned_;
  size_t shape_begin_ = 0;
  std::string instructions_;
  std::vector<HloConstant> constants_;
  std::vector<absl::string_view> computations_;  // One for each constant.
};

}  // namespace

absl::StatusOr<HloModuleParts> SplitHloModule(
    const LiteralText& module, const WarningCallback& on_warning) {
  return ConstantFinder(module, on_warning).Run();
}

}  // namespace xla::internal
