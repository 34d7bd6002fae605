#include "xla/text/text_line.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {
namespace {

std::string ToAscii(absl::string_view line) {
  return absl::StrReplaceAll(line, {{"\u00a0", " "},    // No-break space.
                                    {"\u2009", " "},    // Thin space.
                                    {"\u200b", " "},    // Zero-width space.
                                    {"\u202f", " "},    // Narrow no-break.
                                    {"\u3000", " "},    // Ideographic space.
                                    {"\ufeff", " "},    // Byte-order mark.
                                    {"\u2212", "-"}});  // Minus sign.
}

// A mark within a number starts no comment: `1//2` is not 1, and neither is
// `1.#INF`, which Microsoft's printf writes.
size_t FindComment(absl::string_view line) {
  const auto is_digit = [line](size_t at) {
    return at < line.size() && absl::ascii_isdigit(line[at]);
  };
  for (size_t at = line.find_first_of("#/"); at != absl::string_view::npos;
       at = line.find_first_of("#/", at + 1)) {
    const bool is_hash = line[at] == '#';
    if (!is_hash && line.substr(at, 2) != "//") continue;
    const absl::string_view before = line.substr(0, at);
    const size_t next = at + (is_hash ? 1 : 2);
    const size_t digits = line.find_first_not_of("+-.", next);
    const bool splits_number =
        (is_digit(at - 1) || absl::EndsWith(before, ".")) && is_digit(digits);
    const bool is_special = is_hash && absl::EndsWith(before, "1.") &&
                            next < line.size() &&
                            absl::ascii_isalpha(line[next]);
    if (!splits_number && !is_special) return at;
  }
  return absl::string_view::npos;
}

absl::Status ExplainTextAfterValue(absl::string_view text,
                                   absl::string_view rest) {
  if (rest.size() > 1 && rest[0] == ',' && absl::ascii_isdigit(rest[1])) {
    return Invalid(Quoted(text),
                   " has a comma in the number; write a decimal point, and no "
                   "separators of thousands");
  }
  if (rest[0] == '#' && absl::EndsWith(text.substr(0, text.find('#')), "1.")) {
    return Invalid(Quoted(text), " is not a number; write inf or nan");
  }
  if (rest[0] == '#' || absl::StartsWith(rest, "//")) {
    return Invalid(Quoted(text),
                   " is not a number; put a space before a comment");
  }
  return Invalid(Quoted(text), " is not one value: ",
                 Quoted(absl::StripLeadingAsciiWhitespace(rest), 20),
                 " is left over");
}

absl::Status ParseIndex(absl::string_view text, const Shape& shape,
                        DimensionVector& index) {
  const auto refuse = [&](const auto&... cause) {
    return Invalid("index (", Abbreviated(text, 200), ") ", cause...);
  };

  // Python writes an index of one coordinate as `(3,)`.
  absl::string_view list = absl::StripAsciiWhitespace(text);
  const int64_t count =
      list.empty() ? 0 : absl::c_count(absl::StripSuffix(list, ","), ',') + 1;
  if (count != shape.rank()) {
    return refuse("has ", Counted(count, "coordinate"), ", but ", Brief(shape),
                  " has ", Counted(shape.rank(), "dimension"));
  }
  index.resize(count);
  for (int i = 0; i < count; ++i) {
    const absl::string_view field = list.substr(0, list.find(','));
    list = absl::ClippedSubstr(list, field.size() + 1);
    const absl::string_view digits = absl::StripAsciiWhitespace(field);
    const bool fits = absl::SimpleAtoi(digits, &index[i]);
    if (!fits &&
        (digits.empty() || !absl::c_all_of(digits, absl::ascii_isdigit))) {
      return refuse("has ", Quoted(digits), " where a whole number belongs");
    }
    if (!fits || index[i] < 0 || index[i] >= shape.dimensions(i)) {
      return refuse("is outside ", Brief(shape), ": dimension ", i,
                    " has size ", shape.dimensions(i),
                    fits && index[i] <= shape.dimensions(i)
                        ? ", and indices count from 0"
                        : "");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<absl::string_view> ConsumeLine(absl::string_view& text,
                                              std::string& scratch) {
  const absl::string_view front = text.substr(0, kMaxLineBytes + 1);
  absl::string_view line = front.substr(0, absl::c_find_if(front, [](char c) {
                                             return c == '\n' || c == '\r';
                                           }) - front.begin());
  if (line.size() > kMaxLineBytes) {
    return Invalid("the line is longer than the limit of ",
                   HumanBytes(kMaxLineBytes));
  }
  text.remove_prefix(line.size());
  absl::ConsumePrefix(&text, "\r");
  absl::ConsumePrefix(&text, "\n");

  line = line.substr(0, FindComment(line));
  if (!absl::c_all_of(line, absl::ascii_isascii)) {
    line = scratch = ToAscii(line);
  }
  return absl::StripAsciiWhitespace(line);
}

absl::Status ParseValue(absl::string_view text, PrimitiveType type,
                        bool may_overflow, void* element) {
  const auto [end, outcome] =
      ParserFor(type)(text.data(), text.data() + text.size(), element);
  const absl::string_view rest = text.substr(end - text.data());
  if (outcome != ParseOutcome::kNotANumber && !rest.empty()) {
    return ExplainTextAfterValue(text, rest);
  }
  if (outcome == ParseOutcome::kOk ||
      (outcome == ParseOutcome::kRoundedToInfinity && may_overflow)) {
    return absl::OkStatus();
  }
  return Invalid(DescribeParseOutcome(outcome, type, text));
}

absl::Status ParseCellLine(absl::string_view line, const Shape& shape,
                           bool may_overflow, DimensionVector& index,
                           void* element) {
  const size_t close = line.find(')');
  if (!absl::StartsWith(line, "(") || close == absl::string_view::npos) {
    const bool is_header =
        absl::ascii_isalpha(line[0]) && absl::StrContains(line, '[');
    return Invalid("expected \"(INDEX): VALUE\" but found ", Quoted(line),
                   is_header ? "; a file holds one header and one array" : "");
  }
  TF_RETURN_IF_ERROR(ParseIndex(line.substr(1, close - 1), shape, index));
  absl::string_view value =
      absl::StripLeadingAsciiWhitespace(line.substr(close + 1));
  if (!absl::ConsumePrefix(&value, ":")) {
    return Invalid("expected \":\" after the index in ", Quoted(line));
  }
  value = absl::StripLeadingAsciiWhitespace(value);
  if (value.empty()) return Invalid("no value follows ", Quoted(line));
  return ParseValue(value, shape.element_type(), may_overflow, element);
}

absl::Status AtLine(const InputFile& file, int64_t offset,
                    const absl::Status& status) {
  TF_ASSIGN_OR_RETURN(const int64_t line, LineNumberAt(file, offset));
  return WithContext(absl::StrCat(file.name(), ":", line), status);
}

}  // namespace xla::internal
