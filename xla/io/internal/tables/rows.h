// Splits the text of a table into rows and cells.

#ifndef XLA_IO_INTERNAL_TABLES_ROWS_H_
#define XLA_IO_INTERNAL_TABLES_ROWS_H_

#include <cstddef>
#include <vector>

#include "absl/strings/string_view.h"

namespace xla::internal::tables {

// As a separator, it stands for any run of spaces and tabs.
inline constexpr char kSpaces = ' ';

// Of a longer row, only one more cell is kept.
inline constexpr size_t kMostColumns = size_t{1} << 24;

struct Row {
  // Where it starts in the text.
  const char* start = nullptr;
  // Parts of the text, without their quotes and the spaces around them.
  std::vector<absl::string_view> cells;

  // The number of cells up to the last that is not empty.
  size_t Width() const;
};

class RowReader {
 public:
  RowReader(absl::string_view text, char separator)
      : next_(text.data()), end_(next_ + text.size()), separator_(separator) {}

  // Skips comments and empty rows. False at the end.
  bool Next(Row& row);

 private:
  bool AtLineEnd() const {
    return next_ == end_ || *next_ == '\n' || *next_ == '\r';
  }
  bool AtCellEnd() const;
  void SkipSpaces();
  bool AtComment() const;
  bool ReadQuoted(absl::string_view& cell);
  absl::string_view ReadCell();

  const char* next_;
  const char* const end_;
  const char separator_;
};

}  // namespace xla::internal::tables

#endif  // XLA_IO_INTERNAL_TABLES_ROWS_H_
