// The numbers in cells, as spreadsheets and NumPy spell them.

#ifndef XLA_IO_INTERNAL_TABLES_CELLS_H_
#define XLA_IO_INTERNAL_TABLES_CELLS_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"

namespace xla::internal::tables {

enum class CellKind : uint8_t {
  // Empty, or a mark for no value such as NA or #N/A.
  kMissing,
  // With either decimal mark. Also true, false and NumPy's complex numbers.
  kNumber,
  // Starts like a number, but is none: "12 kg", "(5)", "$3", "2024-01-31".
  kNearNumber,
  kText,
};

CellKind KindOf(absl::string_view cell);

// The decimal mark that a cell proves, '.' or ','. It is 0 for a cell without
// either, and kEitherMark for one such as "1,234".
inline constexpr char kEitherMark = '?';
char DecimalMarkOf(absl::string_view cell);

class CellParser {
 public:
  CellParser(PrimitiveType type, char decimal_mark);

  // The error has the cell and the cause, but not the place.
  absl::Status Parse(absl::string_view cell, char* element) const {
    const char* const end = cell.data() + cell.size();
    if (is_plain_) {
      const ParseResult result = parse_(cell.data(), end, element);
      if (result.end == end && result.outcome == ParseOutcome::kOk) {
        return absl::OkStatus();
      }
    }
    return ParseRespelled(cell, element);
  }

 private:
  absl::Status ParseRespelled(absl::string_view cell, char* element) const;
  ParseOutcome ParsePart(absl::string_view text, char* part) const;

  const ElementType& type_;
  const char decimal_mark_;
  const bool is_plain_;
  const ElementParser parse_;  // Of a real number, or a part of a complex one.
};

}  // namespace xla::internal::tables

#endif  // XLA_IO_INTERNAL_TABLES_CELLS_H_
