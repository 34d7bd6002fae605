#include "xla/io/internal/tables/heading.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"
#include "xla/io/internal/tables/cells.h"

namespace xla::internal::tables {
namespace {

constexpr size_t kMostTitleRows = 100;

// The rows that decide on the separator, and how much of them is looked at.
constexpr size_t kSampledRows = kMostTitleRows + 20;
constexpr size_t kSampledCells = 4096;

// A row that could be split in several ways takes the first.
constexpr char kSeparators[] = {'\t', ';', ',', kSpaces};

// How many cells of each kind a row has.
struct Census {
  explicit Census(const Row& row) : start(row.start), width(row.Width()) {
    for (size_t i = 0; i < std::min(width, kSampledCells); ++i) {
      const absl::string_view cell = row.cells[i];
      const CellKind kind = KindOf(cell);
      if (filled == 0) starts_with_text = kind == CellKind::kText;
      filled += cell.empty() ? 0 : 1;
      numbers += kind == CellKind::kNumber ? 1 : 0;
      texts += kind == CellKind::kText ? 1 : 0;
      if (kind >= CellKind::kNearNumber && others++ == 0) first_other = cell;
    }
  }

  bool has_only_values() const { return numbers > 0 && others == 0; }

  const char* start;
  size_t width;
  size_t filled = 0;
  size_t numbers = 0;
  size_t texts = 0;
  size_t others = 0;  // Neither numbers nor missing.
  absl::string_view first_other;
  bool starts_with_text = false;
};

// What the first rows look like under one separator.
struct Fit {
  // The first row of several values and nothing else, if any.
  const char* first_of_values = nullptr;
  bool splits_off_numbers = false;
  bool has_lone_number = false;
};

Fit FitOf(absl::string_view text, char separator) {
  Fit fit;
  RowReader reader(text, separator);
  Row row;
  for (size_t i = 0; i < kSampledRows && reader.Next(row); ++i) {
    const Census census(row);
    if (census.numbers == 0) continue;
    fit.splits_off_numbers |= row.cells.size() > 1;
    fit.has_lone_number |= row.cells.size() == 1;
    if (census.has_only_values() && census.filled > 1) {
      fit.first_of_values = row.start;
      break;
    }
  }
  return fit;
}

// Whether a row above values of `width` cannot be a damaged one of them.
bool IsTitle(const Census& row, size_t width) {
  static const LazyRE2 kEndsInFraction = {R"(\s[-+]?\d+[.,]\d+$)", RE2::Latin1};
  const absl::string_view text = row.first_other;
  // Over one column, "about 2.5" is more likely a value than a name.
  if (width == 1 &&
      RE2::PartialMatch({text.data(), text.size()}, *kEndsInFraction))
    return false;
  if (row.numbers == 0) return row.texts > 0;
  return row.starts_with_text && row.filled != width &&
         row.texts >= row.numbers;
}

// Whether the first row of numbers names the columns, above an empty corner:
// they count up as in pandas, or the next row starts with a label.
bool IsHeaderOfNumbers(const Row& row, const Row& next) {
  if (row.Width() < 2 || !row.cells[0].empty() || next.cells[0].empty()) {
    return false;
  }
  if (KindOf(next.cells[0]) >= CellKind::kNearNumber) return true;
  for (size_t i = 1; i < row.Width(); ++i) {
    if (row.cells[i] != absl::StrCat(i - 1)) return false;
  }
  return true;
}

// Whether pairs such as "Rate,100" come next, and then a wider header.
bool LeadsToWiderHeader(RowReader reader) {
  Row row;
  for (size_t i = 0; i < kMostTitleRows && reader.Next(row); ++i) {
    const Census census(row);
    if (census.width > 2) return census.texts == census.filled;
    if (!census.starts_with_text) break;
  }
  return false;
}

// R's write.table quotes the numbers of the rows, and has no corner above them.
bool HasRowNumbersOfR(const Row& header, const Row& first) {
  return !header.cells.empty() && header.Width() + 1 == first.Width() &&
         first.start[0] == '"' && first.cells[0] == "1" &&
         first.cells[1].data()[-1] != '"';
}

absl::Status NoValues(const TableText& table, absl::Span<const Census> rows) {
  const auto is_spoilt = [](const Census& row) {
    return row.others > 0 && (row.numbers > 0 || row.texts < row.others);
  };
  const auto* spoilt = absl::c_find_if(rows, is_spoilt);
  if (spoilt != rows.end()) {
    return table.ErrorAt(
        spoilt->start,
        Invalid(Quoted(spoilt->first_other), " is not a number",
                spoilt->texts > 0 && spoilt->numbers > 0
                    ? "; a column of labels needs a header above it"
                    : ""));
  }
  return Invalid(
      table.name,
      rows.empty() ? ": the table is empty" : ": no row of numbers was found",
      rows.size() > kMostTitleRows ? " at the top" : "");
}

}  // namespace

absl::Status TableText::ErrorAt(const char* place,
                                const absl::Status& error) const {
  return WithContext(
      absl::StrCat(name, ":", LineNumberAt(text, place - text.data())), error);
}

std::optional<Separator> FindSeparator(absl::string_view text, char usual) {
  static const LazyRE2 kDeclaration = {R"re((?i)"?sep=([,;\t |:])"? *[\r\n])re",
                                       RE2::Latin1};
  re2::StringPiece front(text.data(), text.size());
  if (char mark = 0; RE2::Consume(&front, *kDeclaration, &mark)) {
    return Separator{mark, /*is_declared=*/true};
  }
  std::optional<char> best;
  const char* best_row = nullptr;
  std::optional<char> labelled;
  bool has_lone_number = false;
  for (const char separator : kSeparators) {
    // In a file of tabs, "1,5" is one number.
    if (separator == ',' && usual == '\t' && has_lone_number) continue;
    const Fit fit = FitOf(text, separator);
    has_lone_number |= fit.has_lone_number && separator != kSpaces;
    if (fit.first_of_values && (!best || fit.first_of_values < best_row)) {
      best = separator;
      best_row = fit.first_of_values;
    }
    // Mostly, a name such as "layer 2" is not two cells.
    if (!labelled && fit.splits_off_numbers &&
        (separator != kSpaces || (usual == kSpaces && !has_lone_number))) {
      labelled = separator;
    }
  }
  if (best) return Separator{.mark = *best, .splits_values = true};
  if (labelled) return Separator{*labelled};
  if (has_lone_number) return Separator{usual == ',' ? usual : '\t'};
  return std::nullopt;
}

absl::StatusOr<Heading> FindHeading(const TableText& table, char separator) {
  Heading heading;
  Row& row = heading.first;
  std::vector<Census> above;
  RowReader reader(table.text, separator);
  bool corner_was_named = false;
  while (true) {
    if (above.size() > kMostTitleRows || !reader.Next(row)) {
      return NoValues(table, above);
    }
    Census census(row);
    // A pair of quotes is a missing value, unless a header follows.
    if (Row next; census.filled == 0 && RowReader(reader).Next(next) &&
                  Census(next).starts_with_text)
      continue;
    const bool is_below_header = !above.empty() && above.back().numbers == 0 &&
                                 above.back().width == census.width;
    if (census.others > 0) {
      if (census.numbers > 0 && is_below_header &&
          (census.width > 2 || !LeadsToWiderHeader(reader))) {
        break;
      }
    } else if (Row next; !is_below_header && RowReader(reader).Next(next) &&
                         IsHeaderOfNumbers(row, next)) {
      census.texts = std::exchange(census.numbers, 0);
    } else {
      break;
    }
    // Names may be followed by units, of which the first column has none.
    corner_was_named = !above.empty() && above.back().filled > 1 &&
                       above.back().width >= census.width &&
                       !heading.header.cells[0].empty();
    above.push_back(census);
    heading.header = row;
  }
  const size_t width = Census(row).filled;
  const bool has_header = !above.empty() && above.back().texts == width;
  for (const Census& title : above) {
    // Above a header, only what could be an earlier table is in doubt.
    const bool is_note =
        has_header && &title != &above.back() &&
        (title.width < width || (title.starts_with_text && title.width == 2));
    if (is_note || IsTitle(title, width)) continue;
    return table.ErrorAt(
        title.start,
        Invalid(Quoted(title.first_other),
                " is not a number; if the line is a title or a header, start "
                "it with #"));
  }
  heading.has_empty_corner =
      HasRowNumbersOfR(heading.header, row) ||
      (!above.empty() && heading.header.cells[0].empty() &&
       heading.header.Width() == row.Width() && !corner_was_named);
  heading.body = table.text.substr(row.start - table.text.data());
  return heading;
}

}  // namespace xla::internal::tables
