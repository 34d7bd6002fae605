// The tokens of shape text, and the message for the first that is wrong.

#ifndef XLA_SHAPE_SHAPE_SCANNER_H_
#define XLA_SHAPE_SHAPE_SCANNER_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"

namespace xla::internal {

// Each method that reads first skips whitespace and comments, so that the
// position is always just behind the last token taken or in front of the next.
// A method that fails records why and returns false, which keeps Status off the
// hot path.
class ShapeScanner {
 public:
  // `subject` is what messages call the text: "shape" or "layout".
  ShapeScanner(absl::string_view text, const char* subject)
      : text_(text), subject_(subject) {}

  size_t position() const { return position_; }
  void Rewind(size_t position) { position_ = position; }
  const absl::Status& error() const { return error_; }

  // The next character as it stands, or 0 at the end.
  char Adjacent() const {
    return position_ < text_.size() ? text_[position_] : '\0';
  }

  // The first character of the next token, or 0 at the end.
  char Peek() {
    const char next = Adjacent();
    return next > ' ' && next != '/' ? next : SkipWhitespace();
  }

  bool AtEnd() { return Peek() == '\0' && position_ == text_.size(); }

  // Takes `token` if it comes next.
  bool Accept(char token) {
    if (Peek() != token) return false;
    ++position_;
    return true;
  }
  bool Accept(absl::string_view token);

  // As Accept, but failing with `expected`, such as "',' or ']'".
  bool Expect(char token, const char* expected) {
    return Accept(token) || Expected(expected);
  }

  // The letters, digits and underscores that come next, which are not taken.
  absl::string_view PeekWord() {
    Peek();
    size_t end = position_;
    while (end < text_.size() &&
           (absl::ascii_isalnum(text_[end]) || text_[end] == '_')) {
      ++end;
    }
    return {text_.data() + position_, end - position_};
  }
  void Take(absl::string_view word) { position_ += word.size(); }

  // Takes a decimal integer whose magnitude is below 2^63.
  bool Integer(int64_t* value, const char* expected) {
    const bool negative = Peek() == '-';
    size_t end = position_ + (negative ? 1 : 0);
    const size_t first_digit = end;
    int64_t magnitude = 0;
    for (; end < text_.size() && absl::ascii_isdigit(text_[end]); ++end) {
      if (__builtin_mul_overflow(magnitude, 10, &magnitude) ||
          __builtin_add_overflow(magnitude, text_[end] - '0', &magnitude)) {
        return Expected("a number below 2^63");
      }
    }
    if (end == first_digit) return Expected(expected);
    position_ = end;
    *value = negative ? -magnitude : magnitude;
    return true;
  }

  // Both record an error and return false. The first says what should have come
  // next and what did.
  [[gnu::cold]] bool Expected(absl::string_view expected);
  [[gnu::cold]] bool Fail(absl::string_view problem);

 private:
  char SkipWhitespace();

  absl::string_view text_;
  const char* subject_;
  size_t position_ = 0;
  absl::Status error_;
};

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_SCANNER_H_
