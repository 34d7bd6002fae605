#include "xla/io/internal/tables/rows.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"

namespace xla::internal::tables {
namespace {

absl::string_view Trimmed(absl::string_view cell) {
  const auto is_plain = [](char c) { return c > ' ' && c < 127; };
  if (!cell.empty() && is_plain(cell.front()) && is_plain(cell.back())) {
    return cell;
  }
  // A no-break space, and the byte-order mark of a file that was appended.
  do {
    cell = absl::StripAsciiWhitespace(cell);
  } while (absl::ConsumePrefix(&cell, "\u00a0") ||
           absl::ConsumeSuffix(&cell, "\u00a0") ||
           absl::ConsumePrefix(&cell, "\ufeff"));
  return cell;
}

}  // namespace

size_t Row::Width() const {
  size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

bool RowReader::AtCellEnd() const {
  return AtLineEnd() || *next_ == separator_ ||
         (separator_ == kSpaces && *next_ == '\t');
}

void RowReader::SkipSpaces() {
  while (next_ != end_ &&
         (*next_ == ' ' || (*next_ == '\t' && separator_ != '\t'))) {
    ++next_;
  }
}

bool RowReader::AtComment() const {
  // A spreadsheet's errors, in any language: #N/A, #NV, #DIV/0!, #NAME?, ####.
  static const LazyRE2 kErrorValue = {
      R"(#(N/?[AVDB]\b|[A-Z/0_.\x80-\xff]+[!?]|##+[,;\t]+-?\d))", RE2::Latin1};
  constexpr ptrdiff_t kLongestError = 40;
  const absl::string_view front(next_, std::min(end_ - next_, kLongestError));
  if (absl::StartsWith(front, "```")) return true;
  re2::StringPiece rest(front.data(), front.size());
  return absl::StartsWith(front, "#") && !RE2::Consume(&rest, *kErrorValue);
}

// A quote that is not closed at the end of a cell is an ordinary character.
bool RowReader::ReadQuoted(absl::string_view& cell) {
  const char* const open = next_;
  const char* close = std::find(open + 1, end_, '"');
  while (end_ - close > 1 && close[1] == '"') {
    close = std::find(close + 2, end_, '"');
  }
  if (close == end_) return false;
  next_ = close + 1;
  if (separator_ != kSpaces) SkipSpaces();
  if (!AtCellEnd()) {
    next_ = open;
    return false;
  }
  cell = absl::string_view(open + 1, close - open - 1);
  return true;
}

absl::string_view RowReader::ReadCell() {
  absl::string_view cell;
  if (next_ == end_ || *next_ != '"' || !ReadQuoted(cell)) {
    const char* const start = next_;
    next_ = std::find_if(start, end_, [separator = separator_](char c) {
      return c == separator ||
             (c < ' ' &&
              (c == '\n' || c == '\r' || (c == '\t' && separator == kSpaces)));
    });
    cell = absl::string_view(start, next_ - start);
  }
  return Trimmed(cell);
}

bool RowReader::Next(Row& row) {
  while (next_ != end_) {
    row.start = next_;
    row.cells.clear();
    SkipSpaces();
    // That is how a missing value is written in a table of one column.
    const bool is_quoted = next_ != end_ && *next_ == '"';
    for (bool is_first = true;; is_first = false) {
      if ((is_first || separator_ == kSpaces) && !AtLineEnd() &&
          (*next_ == '#' || *next_ == '`') && AtComment()) {
        while (!AtLineEnd()) ++next_;
        break;
      }
      if (separator_ == kSpaces && AtLineEnd()) break;
      const absl::string_view cell = ReadCell();
      if (row.cells.size() <= kMostColumns) row.cells.push_back(cell);
      if (AtLineEnd()) break;
      ++next_;
      SkipSpaces();
    }
    if (next_ != end_) ++next_;
    if (row.Width() > 0 || (is_quoted && row.cells.size() == 1)) return true;
  }
  return false;
}

}  // namespace xla::internal::tables
