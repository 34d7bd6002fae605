#include "xla/io/internal/tables/survey.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"
#include "xla/io/internal/tables/cells.h"

namespace xla::internal::tables {
namespace {

enum class Column : uint8_t { kUnseen, kValues, kText, kRowLabels };

class Surveyor {
 public:
  Surveyor(const TableText& table, const Heading& heading, char separator)
      : table_(table),
        heading_(heading),
        separator_(separator),
        columns_(heading.first.cells.size(), Column::kUnseen),
        // Otherwise no cell can have a comma, and a point is no separator.
        seeks_mark_(
            separator == ';' ||
            absl::StrContains(heading.body, separator == ',' ? '"' : ',')) {}

  absl::StatusOr<Survey> Run() && {
    if (columns_.size() > kMostColumns) {
      return table_.ErrorAt(heading_.first.start,
                            Invalid("more than ", kMostColumns, " columns"));
    }
    if (heading_.has_empty_corner && !heading_.first.cells[0].empty()) {
      columns_[0] = Column::kRowLabels;
    }
    RowReader reader(heading_.body, separator_);
    for (Row row; reader.Next(row); ++survey_.rows) {
      TF_RETURN_IF_ERROR(AddRow(row));
    }
    // A column with a name and no values is missing them, and no mere margin.
    const std::vector<absl::string_view>& names = heading_.header.cells;
    const bool has_names = names.size() == columns_.size();
    for (uint32_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i] == Column::kValues ||
          (columns_[i] == Column::kUnseen && has_names && !names[i].empty())) {
        survey_.columns.push_back(i);
      }
    }
    if (survey_.columns.empty()) survey_.columns = {0};
    if (shortest_ <= survey_.columns.back()) {
      return Ragged(shortest_start_, shortest_, survey_.columns.back() + 1);
    }
    return std::move(survey_);
  }

 private:
  absl::Status Ragged(const char* start, size_t cells, size_t expected) const {
    const size_t first = heading_.first.start - table_.text.data();
    return table_.ErrorAt(
        start, Invalid("the row has ", Counted(cells, "cell"), ", but line ",
                       LineNumberAt(table_.text, first), " has ", expected,
                       separator_ == ',' && survey_.has_only_digits
                           ? "; if the commas are decimal, put sep=; on a "
                             "first line"
                           : ""));
  }

  absl::Status AddRow(const Row& row) {
    const size_t width = row.Width();
    for (size_t i = 0; i < std::min(width, columns_.size()); ++i) {
      if (!row.cells[i].empty()) TF_RETURN_IF_ERROR(AddCell(i, row.cells[i]));
    }
    if (survey_.rows == 0) first_width_ = width;
    if (width > columns_.size() || row.cells.size() < first_width_) {
      return Ragged(row.start, width, first_width_);
    }
    if (row.cells.size() < shortest_) {
      shortest_ = row.cells.size();
      shortest_start_ = row.start;
    }
    return absl::OkStatus();
  }

  absl::Status AddCell(size_t index, absl::string_view cell) {
    Column& column = columns_[index];
    if (column == Column::kRowLabels) return CheckLabel(cell);
    if (column == Column::kUnseen) {
      const bool is_text = survey_.rows == 0 && KindOf(cell) == CellKind::kText;
      column = is_text ? Column::kText : Column::kValues;
      if (is_text && survey_.dropped_text.empty()) survey_.dropped_text = cell;
    } else if (column == Column::kText && KindOf(cell) == CellKind::kNumber) {
      const absl::string_view first = heading_.first.cells[index];
      return table_.ErrorAt(first.data(),
                            Invalid("column ", index + 1, ": ", Quoted(first),
                                    " is not a number"));
    }
    if (column == Column::kValues) AddValue(index, cell);
    return absl::OkStatus();
  }

  // Numbers are labels only if they count the rows, as pandas and R do.
  absl::Status CheckLabel(absl::string_view cell) const {
    const absl::string_view first = heading_.first.cells[0];
    int64_t number = 0;
    if (KindOf(first) != CellKind::kNumber ||
        ((first == "0" || first == "1") && absl::SimpleAtoi(cell, &number) &&
         number == survey_.rows + (first == "1" ? 1 : 0))) {
      return absl::OkStatus();
    }
    return table_.ErrorAt(
        cell.data(),
        Invalid("column 1 has no name and does not count the rows, so ",
                Quoted(cell),
                " may be a label or a value; name the column, or remove it"));
  }

  void AddValue(size_t index, absl::string_view cell) {
    if (survey_.has_only_digits) {
      survey_.has_only_digits =
          absl::c_all_of(index % 2 == 0 ? absl::StripPrefix(cell, "-") : cell,
                         absl::ascii_isdigit);
      survey_.has_odd_zero |=
          index % 2 == 0 ? cell == "-0" : cell.size() > 1 && cell[0] == '0';
    }
    if (!seeks_mark_) return;
    const char mark = DecimalMarkOf(cell);
    if (mark == 0) return;
    survey_.decimal_mark = mark;
    seeks_mark_ = mark == kEitherMark;
    if (survey_.undecided.empty()) survey_.undecided = cell;
  }

  const TableText& table_;
  const Heading& heading_;
  const char separator_;
  std::vector<Column> columns_;
  bool seeks_mark_;
  size_t first_width_ = 0;
  size_t shortest_ = SIZE_MAX;
  const char* shortest_start_ = nullptr;
  Survey survey_;
};

}  // namespace

absl::StatusOr<Survey> SurveyTable(const TableText& table,
                                   const Heading& heading, char separator) {
  return Surveyor(table, heading, separator).Run();
}

}  // namespace xla::internal::tables
