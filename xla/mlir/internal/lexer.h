// The tokens of MLIR's text, which are the same in every dialect.

#ifndef XLA_MLIR_INTERNAL_LEXER_H_
#define XLA_MLIR_INTERNAL_LEXER_H_

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"

namespace xla::internal::mlir_text {

// A token is a string with its quotes, a name with its sigil, a run of letters
// and digits, "->", "{-#", "#-}", or else one character. A string that is not
// closed on its line is a lone quote. Copy the lexer to look further ahead.
class Lexer {
 public:
  explicit Lexer(absl::string_view text) : rest_(text) { SkipSpace(); }

  // From the next token on.
  absl::string_view rest() const { return rest_; }
  bool AtEnd() const { return rest_.empty(); }
  bool AtStartOfLine() const { return starts_line_; }

  // Empty at the end.
  absl::string_view Peek() const;
  absl::string_view Next() { return Take(Peek().size()); }
  bool Accept(absl::string_view token);

  // All that could belong to one number, such as "-1.5e+03" or "true".
  absl::string_view PeekNumber() const {
    const auto end = absl::c_find_if_not(rest_, [](char c) {
      return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '+';
    });
    return rest_.substr(0, end - rest_.begin());
  }

  // The next `count` characters, whatever their tokens.
  absl::string_view Take(size_t count) {
    const absl::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    starts_line_ = false;
    SkipSpace();
    return taken;
  }

  // From the "<" that comes next through its ">". Empty if that is missing.
  absl::string_view TakeAngles();

 private:
  void SkipSpace() {
    if (!rest_.empty() && !absl::ascii_isalnum(rest_[0])) SkipSomeSpace();
  }
  void SkipSomeSpace();

  absl::string_view rest_;
  bool starts_line_ = true;
};

inline bool IsString(absl::string_view token) {
  return token.size() > 1 && token[0] == '"';
}

// A name without its sigil and its quotes.
absl::string_view Bare(absl::string_view token);

// The text from the start of `first` to the end of `last`.
inline absl::string_view Spanning(absl::string_view first,
                                  absl::string_view last) {
  return {first.data(),
          static_cast<size_t>(last.data() + last.size() - first.data())};
}

}  // namespace xla::internal::mlir_text

#endif  // XLA_MLIR_INTERNAL_LEXER_H_
