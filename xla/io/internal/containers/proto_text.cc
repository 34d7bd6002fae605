#include "xla/io/internal/containers/proto_text.h"

#include <algorithm>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"

namespace xla::internal {
namespace {

bool IsWordCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-' || c == '+';
}

bool IsString(absl::string_view token) {
  return !token.empty() && (token[0] == '"' || token[0] == '\'');
}

// XLA's tests part the modules of a file with a comment of the second kind.
bool IsComment(absl::string_view rest) {
  return absl::StartsWith(rest, "#") || absl::StartsWith(rest, "//");
}

// A word, a string with its quotes, or one character; nothing at the end.
// Protobuf's own tokenizer tells no offsets.
absl::string_view TakeToken(absl::string_view& rest) {
  while (!rest.empty() && (absl::ascii_isspace(rest[0]) || IsComment(rest))) {
    rest.remove_prefix(IsComment(rest)
                           ? std::min(rest.find_first_of("\r\n"), rest.size())
                           : 1);
  }
  size_t length = 1;
  if (IsString(rest)) {
    while (length < rest.size() && rest[length] != rest[0]) {
      length += rest[length] == '\\' ? 2 : 1;
    }
    ++length;
  } else if (!rest.empty() && IsWordCharacter(rest[0])) {
    while (length < rest.size() && IsWordCharacter(rest[length])) ++length;
  }
  const absl::string_view token = rest.substr(0, length);
  rest.remove_prefix(token.size());
  return token;
}

absl::string_view PeekToken(absl::string_view rest) { return TakeToken(rest); }

int NestingChange(absl::string_view token) {
  if (token == "{" || token == "<" || token == "[") return 1;
  return token == "}" || token == ">" || token == "]" ? -1 : 0;
}

// Takes one value, or all up to the bracket that closes it. Empty on failure.
absl::string_view TakeValue(absl::string_view& rest) {
  const absl::string_view first = TakeToken(rest);
  int64_t depth = NestingChange(first);
  if (first.empty() || depth < 0) return {};
  while (depth > 0) {
    const absl::string_view token = TakeToken(rest);
    if (token.empty()) return {};
    depth += NestingChange(token);
  }
  while (IsString(first) && IsString(PeekToken(rest))) TakeToken(rest);
  return {first.data(), static_cast<size_t>(rest.data() - first.data())};
}

}  // namespace

absl::StatusOr<ProtoText> ProtoText::Read(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const InputFile decoded, DecodeText(file));
  if (decoded.size() > std::numeric_limits<int>::max()) {
    return absl::ResourceExhaustedError(
        absl::StrCat(file.name(), ": a proto holds at most 2 GiB, not ",
                     HumanBytes(decoded.size())));
  }
  ProtoText text;
  text.name_ = file.name();
  TF_ASSIGN_OR_RETURN(text.text_, decoded.Read());
  return text;
}

absl::Status ProtoText::ForEach(
    absl::string_view message,
    absl::FunctionRef<absl::Status(const TextField&)> visit) const {
  while (!PeekToken(message).empty()) {
    TextField field = {TakeToken(message)};
    const bool has_colon = PeekToken(message) == ":";
    if (has_colon) TakeToken(message);
    const absl::string_view opening = PeekToken(message);
    field.is_message = opening == "{" || opening == "<";
    if (!absl::ascii_isalpha(field.name[0]) ||
        (!has_colon && NestingChange(opening) <= 0)) {
      return Invalid(name_, ":", LineOf(field.name),
                     ": expected a field of a message, but found ",
                     Quoted(field.name));
    }
    field.value = TakeValue(message);
    if (field.value.empty()) {
      return absl::DataLossError(
          absl::StrCat(name_, ":", LineOf(field.name), ": the field ",
                       Quoted(field.name), " is cut short"));
    }
    if (field.is_message || IsString(opening)) {
      field.value = field.value.substr(1, field.value.size() - 2);
    }
    if (PeekToken(message) == "," || PeekToken(message) == ";") {
      TakeToken(message);
    }
    field.whole = {field.name.data(),
                   static_cast<size_t>(message.data() - field.name.data())};
    TF_RETURN_IF_ERROR(visit(field));
  }
  return absl::OkStatus();
}

int64_t ProtoText::LineOf(absl::string_view part) const {
  return LineNumberAt(whole(), part.data() - whole().data());
}

void AppendTokens(absl::string_view text, std::string& out) {
  for (auto token = TakeToken(text); !token.empty(); token = TakeToken(text)) {
    absl::StrAppend(&out, token, " ");
  }
}

}  // namespace xla::internal
