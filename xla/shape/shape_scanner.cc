#include "xla/shape/shape_scanner.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "xla/base/message.h"

namespace xla::internal {
namespace {

constexpr size_t kNotFound = absl::string_view::npos;

// The length of the comment that starts `text`; 0 if there is none, or if it is
// never closed.
size_t CommentLength(absl::string_view text) {
  if (absl::StartsWith(text, "//")) {
    return std::min(text.find_first_of("\r\n"), text.size());
  }
  const size_t close =
      absl::StartsWith(text, "/*") ? text.find("*/", 2) : kNotFound;
  return close == kNotFound ? 0 : close + 2;
}

}  // namespace

char ShapeScanner::SkipWhitespace() {
  while (true) {
    const char next = Adjacent();
    if (next == ' ' || next == '\t' || next == '\n' || next == '\r') {
      ++position_;
      continue;
    }
    const size_t comment =
        next == '/' ? CommentLength(text_.substr(position_)) : 0;
    if (comment == 0) return next;
    position_ += comment;
  }
}

bool ShapeScanner::Accept(absl::string_view token) {
  Peek();
  if (!absl::StartsWith(text_.substr(position_), token)) return false;
  Take(token);
  return true;
}

bool ShapeScanner::Expected(absl::string_view expected) {
  constexpr size_t kFoundLimit = 24;
  const absl::string_view word = PeekWord();
  const absl::string_view rest = text_.substr(position_);
  std::string found = Quoted(word.empty() ? rest : word, kFoundLimit);
  if (rest.empty()) found = "the end of the text";
  if (absl::StartsWith(rest, "/*")) found = "a comment that is never closed";
  return Fail(absl::StrCat("expected ", expected, " at character ",
                           position_ + 1, ", found ", found));
}

bool ShapeScanner::Fail(absl::string_view problem) {
  constexpr size_t kTextLimit = 100;
  error_ = absl::InvalidArgumentError(
      absl::StrCat(subject_, " ", Quoted(text_, kTextLimit), ": ", problem));
  return false;
}

}  // namespace xla::internal
