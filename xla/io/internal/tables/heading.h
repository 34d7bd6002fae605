// Works out from the first rows of a table what separates its cells, and where
// its titles and header end.

#ifndef XLA_IO_INTERNAL_TABLES_HEADING_H_
#define XLA_IO_INTERNAL_TABLES_HEADING_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/internal/tables/rows.h"

namespace xla::internal::tables {

// The text of a table, for messages about a place in it.
struct TableText {
  std::string name;
  absl::string_view text;

  // `error`, starting with "FILE:LINE: ".
  absl::Status ErrorAt(const char* place, const absl::Status& error) const;
};

struct Separator {
  char mark;
  // Whether a first line such as "sep=;" names it.
  bool is_declared = false;
  // Whether some row is several numbers with it, and nothing else.
  bool splits_values = false;
};

// `usual` is that of the format. Nothing if the first rows have no number.
std::optional<Separator> FindSeparator(absl::string_view text, char usual);

struct Heading {
  // The last row above the values; without cells if there is none.
  Row header;
  // Whether the header leaves the first column without a name, as that of the
  // row labels.
  bool has_empty_corner = false;
  // The first row of values, and the text from there on.
  Row first;
  absl::string_view body;
};

absl::StatusOr<Heading> FindHeading(const TableText& table, char separator);

}  // namespace xla::internal::tables

#endif  // XLA_IO_INTERNAL_TABLES_HEADING_H_
