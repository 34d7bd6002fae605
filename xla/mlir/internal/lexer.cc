#include "xla/mlir/internal/lexer.h"

#include <algorithm>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace xla::internal::mlir_text {
namespace {

bool IsLineEnd(char c) { return c == '\n' || c == '\r'; }

bool IsSigil(char c) {
  return c == '%' || c == '@' || c == '#' || c == '!' || c == '^';
}

size_t LineLength(absl::string_view text) {
  return absl::c_find_if(text, IsLineEnd) - text.begin();
}

// Of the string at the start of `text`; 1 if it is not closed.
size_t StringLength(absl::string_view text) {
  for (size_t i = 1; i < text.size() && !IsLineEnd(text[i]); ++i) {
    if (text[i] == '"') return i + 1;
    if (text[i] == '\\') ++i;
  }
  return 1;
}

}  // namespace

absl::string_view Lexer::Peek() const {
  if (rest_.empty()) return rest_;
  const char first = rest_[0];
  if (first == '"') return rest_.substr(0, StringLength(rest_));
  for (const absl::string_view mark : {"->", "{-#", "#-}"}) {
    if (first == mark[0] && absl::StartsWith(rest_, mark)) {
      return rest_.substr(0, mark.size());
    }
  }
  if (absl::StartsWith(rest_, "@\"")) {
    const size_t length = StringLength(rest_.substr(1));
    return rest_.substr(0, length > 1 ? length + 1 : 1);
  }
  size_t length = IsSigil(first) ? 1 : 0;
  const auto is_in_word = [&](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '$' || c == '.' ||
           (c == '-' && first == '%');
  };
  while (length < rest_.size() && is_in_word(rest_[length])) ++length;
  return rest_.substr(0, std::max<size_t>(length, 1));
}

bool Lexer::Accept(absl::string_view token) {
  if (rest_.empty() || rest_[0] != token[0] || Peek() != token) return false;
  Take(token.size());
  return true;
}

absl::string_view Lexer::TakeAngles() {
  int64_t depth = 0;
  for (size_t i = 0; i < rest_.size(); ++i) {
    const char c = rest_[i];
    if (c == '<') {
      ++depth;
    } else if (c == '>') {
      if (rest_[i - 1] != '-' && --depth == 0) return Take(i + 1);
    } else if (c == '"') {
      const size_t length = StringLength(rest_.substr(i));
      if (length == 1) break;
      i += length - 1;
    } else if (c == '/' && absl::StartsWith(rest_.substr(i), "//")) {
      i += LineLength(rest_.substr(i));
    }
  }
  return {};
}

void Lexer::SkipSomeSpace() {
  while (!rest_.empty()) {
    if (absl::ascii_isspace(rest_[0])) {
      starts_line_ |= IsLineEnd(rest_[0]);
      rest_.remove_prefix(1);
    } else if (absl::StartsWith(rest_, "//")) {
      rest_.remove_prefix(LineLength(rest_));
    } else if (!absl::ConsumePrefix(&rest_, "\u00a0")) {
      return;
    }
  }
}

absl::string_view Bare(absl::string_view token) {
  if (!token.empty() && IsSigil(token[0])) token.remove_prefix(1);
  return IsString(token) ? token.substr(1, token.size() - 2) : token;
}

}  // namespace xla::internal::mlir_text
