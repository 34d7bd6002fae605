#include "xla/io/internal/tables/cells.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"

namespace xla::internal::tables {
namespace {

constexpr absl::string_view kMissingMarks[] = {
    "", "NA", "N/A", "#N/A", "#NV", "<NA>", "null", "None", "-", "?"};

// With a minus for its typographic form, and an apostrophe for each separator
// of thousands that is neither a point nor a comma.
std::string ToAscii(absl::string_view cell) {
  if (absl::c_all_of(cell, absl::ascii_isascii)) return std::string(cell);
  return absl::StrReplaceAll(cell, {{"\u2212", "-"},
                                    {"\u00a0", "'"},
                                    {"\u2009", "'"},
                                    {"\u202f", "'"},
                                    {"\u2019", "'"}});
}

bool IsGrouped(absl::string_view whole) {
  static const LazyRE2 kGroups = {
      R"([-+]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:'\d{3})+))",
      RE2::Latin1};
  return RE2::FullMatch({whole.data(), whole.size()}, *kGroups);
}

// The number with a decimal point and no separators of thousands. Nothing if
// those are out of place.
std::optional<std::string> Respelled(absl::string_view cell, char mark) {
  std::string text = ToAscii(cell);
  if (absl::EqualsIgnoreCase(text, "true")) return "1";
  if (absl::EqualsIgnoreCase(text, "false")) return "0";
  const size_t point = std::min(text.find(mark), text.size());
  if (point < text.size()) text[point] = '.';
  const auto whole_end = text.begin() + static_cast<ptrdiff_t>(point);
  const auto is_separator = [](char c) {
    return c == '.' || c == ',' || c == '\'';
  };
  if (std::any_of(text.begin(), whole_end, is_separator)) {
    if (!IsGrouped(absl::string_view(text).substr(0, point))) {
      return std::nullopt;
    }
    text.erase(std::remove_if(text.begin(), whole_end, is_separator),
               whole_end);
  }
  return text;
}

bool IsPlainNumber(absl::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const ParseResult result = ParserFor(F64)(text.data(), end, &value);
  return result.end == end && result.outcome != ParseOutcome::kNotANumber;
}

bool IsReal(absl::string_view cell, char mark) {
  const std::optional<std::string> text = Respelled(cell, mark);
  return text && IsPlainNumber(*text);
}

// The two parts of "(1+2j)", "1-2j" or "2j".
std::optional<std::pair<absl::string_view, absl::string_view>> SplitComplex(
    absl::string_view cell) {
  if (absl::EndsWith(cell, "j)") && absl::ConsumePrefix(&cell, "(")) {
    cell.remove_suffix(1);
  }
  if (!absl::ConsumeSuffix(&cell, "j")) return std::nullopt;
  double real = 0;
  const size_t length =
      ParserFor(F64)(cell.data(), cell.data() + cell.size(), &real).end -
      cell.data();
  if (length == 0) return std::nullopt;
  if (length == cell.size()) return {{"0", cell}};
  absl::string_view imaginary = cell.substr(length);
  // Older versions of NumPy write both signs.
  if (absl::StartsWith(imaginary, "+-")) imaginary.remove_prefix(1);
  if (imaginary.find_first_of("+-") != 0 || !IsPlainNumber(imaginary)) {
    return std::nullopt;
  }
  return {{cell.substr(0, length), imaginary}};
}

}  // namespace

CellKind KindOf(absl::string_view cell) {
  // Signs, brackets and currencies, then a digit of either width; or an error.
  static const LazyRE2 kNearNumber = {
      R"((?:[-+(<>~$=".,' ]|\xe2\x88\x92|\xe2\x82\xac|\xc2[\xa3\xa5])*)"
      R"((?:\d|\xef\xbc[\x90-\x99])|#\S*[!?#]$)",
      RE2::Latin1};
  if (IsPlainNumber(cell)) return CellKind::kNumber;
  for (const absl::string_view mark : kMissingMarks) {
    if (absl::EqualsIgnoreCase(cell, mark)) return CellKind::kMissing;
  }
  if (IsReal(cell, '.') || IsReal(cell, ',') || SplitComplex(cell)) {
    return CellKind::kNumber;
  }
  re2::StringPiece rest(cell.data(), cell.size());
  return RE2::Consume(&rest, *kNearNumber) ? CellKind::kNearNumber
                                           : CellKind::kText;
}

char DecimalMarkOf(absl::string_view cell) {
  if (absl::c_none_of(cell, [](char c) { return c == '.' || c == ','; })) {
    return 0;
  }
  const bool with_point = IsReal(cell, '.');
  const bool with_comma = IsReal(cell, ',');
  if (with_point && with_comma) return kEitherMark;
  return with_point ? '.' : with_comma ? ',' : 0;
}

CellParser::CellParser(PrimitiveType type, char decimal_mark)
    : type_(ElementTypeOf(type)),
      decimal_mark_(decimal_mark),
      is_plain_(decimal_mark == '.' && !type_.is_complex()),
      parse_(ParserFor(type_.part_type())) {}

ParseOutcome CellParser::ParsePart(absl::string_view text, char* part) const {
  const char* const end = text.data() + text.size();
  const ParseResult result = parse_(text.data(), end, part);
  return result.end == end ? result.outcome : ParseOutcome::kNotANumber;
}

absl::Status CellParser::ParseRespelled(absl::string_view cell,
                                        char* element) const {
  const auto parts = SplitComplex(cell);
  if (parts && !type_.is_complex()) {
    return WithRemedy(Remedy::kAs,
                      Invalid(Quoted(cell), " is complex; give the type c128"));
  }
  const std::optional<std::string> real =
      parts ? std::string(parts->first) : Respelled(cell, decimal_mark_);
  ParseOutcome outcome =
      real ? ParsePart(*real, element) : ParseOutcome::kNotANumber;
  if (outcome == ParseOutcome::kOk && type_.is_complex()) {
    outcome = ParsePart(parts ? parts->second : "0", element + type_.bytes / 2);
  }
  if (outcome == ParseOutcome::kOk) return absl::OkStatus();
  const bool has_comma = decimal_mark_ == '.';
  if (outcome == ParseOutcome::kNotANumber &&
      DecimalMarkOf(cell) == (has_comma ? ',' : '.')) {
    return Invalid(Quoted(cell), " has a decimal ",
                   has_comma ? "comma" : "point", ", but other cells have a ",
                   has_comma ? "point" : "comma");
  }
  return Invalid(DescribeParseOutcome(outcome, type_.part_type(), cell));
}

}  // namespace xla::internal::tables
