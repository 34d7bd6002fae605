#include "xla/io/internal/tables/table_writer.h"

#include <algorithm>
#include <cstring>

#include "absl/base/casts.h"
#include "absl/strings/str_cat.h"
#include "xla/io/internal/tables/rows.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"

namespace xla::internal::tables {
namespace {

constexpr int64_t kCellsInPiece = 8192;

// For two parts, their brackets and a separator.
constexpr int64_t kCellRoom = 64;

// A table has no types, and is read as f64. So a narrower float gets the digits
// of that very f64, and not the few that would tell it from its neighbours.
class CellFormatter {
 public:
  explicit CellFormatter(PrimitiveType type)
      : type_(ElementTypeOf(type)),
        part_(ElementTypeOf(type_.part_type())),
        own_(FormatterFor(part_.type)),
        wide_(FormatterFor(F64)) {}

  char* Write(const char* element, char* out) const {
    if (!type_.is_complex()) return WritePart(element, out);
    *out++ = '(';
    out = WritePart(element, out);
    const char* const imaginary = element + part_.bytes;
    if (!part_.format.IsNegative(BitsOf(imaginary))) *out++ = '+';
    return std::copy_n("j)", 2, WritePart(imaginary, out));
  }

 private:
  uint64_t BitsOf(const char* part) const {
    uint64_t bits = 0;
    std::memcpy(&bits, part, part_.bytes);
    return part_.is_pred() ? bits : bits & part_.value_mask();
  }

  char* WritePart(const char* part, char* out) const {
    const uint64_t bits = BitsOf(part);
    if (part_.is_pred()) return std::fill_n(out, 1, bits != 0 ? '1' : '0');
    if (!part_.is_float() || part_.type == F64 || part_.format.IsNan(bits)) {
      return own_(&bits, out);
    }
    const double value =
        part_.type == F32 ? absl::bit_cast<float>(static_cast<uint32_t>(bits))
                          : DecodeNarrowFloat(part_.format, bits);
    return wide_(&value, out);
  }

  const ElementType& type_;
  const ElementType& part_;
  const ElementFormatter own_;
  const ElementFormatter wide_;
};

}  // namespace

absl::Status WriteTable(const LiteralBase& array, char separator,
                        OutputFile& file, const io::WriteOptions& options) {
  const ArrayView view = ViewOf(array);
  const int64_t count = view.count();
  const int64_t columns = view.extents.size() < 2 ? 1 : view.extents.back();
  if (count == 0 || columns > static_cast<int64_t>(kMostColumns)) {
    return Invalid(file.name(), ": a table has a row or more, of 1 to ",
                   kMostColumns, " values, so it cannot hold ",
                   Brief(array.shape()), "; use a format such as npy");
  }
  if (view.extents.size() > 2) {
    Warn(options.on_warning,
         absl::StrCat(file.name(), ": a table has two dimensions, so ",
                      Brief(array.shape()), " is written as ",
                      Counted(count / columns, "row")));
  }
  const CellFormatter formatter(view.type);
  const bool is_matrix_of_floats =
      columns > 1 && ElementTypeOf(view.type).is_float();
  return WritePiecesInOrder(
      (count + kCellsInPiece - 1) / kCellsInPiece,
      kCellsInPiece * kCellRoom + kFormatRoom,
      [&](int64_t piece, char* out) {
        const int64_t begin = piece * kCellsInPiece;
        const int64_t size = std::min(kCellsInPiece, count - begin);
        RunReader reader(view);
        const char* const elements = reader.Read(begin, size);
        for (int64_t i = 0; i < size; ++i) {
          char* const cell = out;
          out = formatter.Write(elements + i * view.element_bytes, out);
          const absl::string_view text(cell, out - cell);
          // Or "0,1,2" would look like a header, and "-0,5" like one number.
          if (is_matrix_of_floats &&
              (text == "-0" || (text == "0" && begin + i == 0))) {
            out = std::copy_n(".0", 2, out);
          }
          *out++ = (begin + i + 1) % columns == 0 ? '\n' : separator;
        }
        return out;
      },
      [&](absl::string_view part) { return file.Write(part); });
}

}  // namespace xla::internal::tables
