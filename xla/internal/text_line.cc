#include "xla/internal/text_line.h"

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
#include "xla/internal/literal_errors.h"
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

// Microsoft's printf writes infinity and NaN as 1.#INF, -1.#IND or 1.#J, which
// must not pass for a 1 and a comment in either letter case.
size_t FindComment(absl::string_view line) {
  size_t hash = line.find('#');
  if (hash != absl::string_view::npos && hash + 1 < line.size() &&
      absl::EndsWith(line.substr(0, hash), "1.") &&
      absl::ascii_isalpha(line[hash + 1])) {
    hash = line.find('#', hash + 1);
  }
  return std::min(hash, line.find("//"));
}

absl::Status ExplainTextAfterValue(absl::string_view text,
                                   absl::string_view rest) {
  if (rest.size() > 1 && rest[0] == ',' && absl::ascii_isdigit(rest[1])) {
    return Invalid(Quoted(text),
                   " has a comma in the number; write a decimal point, and no "
                   "separators of thousands");
  }
  if (rest[0] == '#') {
    return Invalid(Quoted(text), " is not a number; write inf or nan");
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

int64_t LineNumber(const InputFile& file, const char* position) {
  return LineNumberAt(file.bytes(), position - file.bytes().data());
}

absl::Status AtLine(const InputFile& file, const char* position,
                    const absl::Status& status) {
  return WithContext(absl::StrCat(file.name(), ":", LineNumber(file, position)),
                     status);
}

}  // namespace xla::internal
