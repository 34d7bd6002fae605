// A first pass over the rows of a table, before anything is allocated. It finds
// which columns hold values, and which decimal mark they use.

#ifndef XLA_IO_INTERNAL_TABLES_SURVEY_H_
#define XLA_IO_INTERNAL_TABLES_SURVEY_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/io/internal/tables/heading.h"

namespace xla::internal::tables {

struct Survey {
  int64_t rows = 0;
  // Those of values, from 0. Every row has them all.
  std::vector<uint32_t> columns;
  // The first cell of a named column of text that is left out, if any.
  absl::string_view dropped_text;
  // '.', ',' or kEitherMark. For the last, `undecided` is such a cell.
  char decimal_mark = '.';
  absl::string_view undecided;
  // Whether all values are digits with at most a sign, as the halves of numbers
  // with a decimal comma would be; and whether one looks like such a half.
  bool has_only_digits = true;
  bool has_odd_zero = false;
};

// A ragged table is an error.
absl::StatusOr<Survey> SurveyTable(const TableText& table,
                                   const Heading& heading, char separator);

}  // namespace xla::internal::tables

#endif  // XLA_IO_INTERNAL_TABLES_SURVEY_H_
