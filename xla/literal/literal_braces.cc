#include "xla/literal/literal_braces.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "absl/algorithm/container.h"
#include "xla/base/checked_math.h"
#include "xla/base/ordered_output.h"
#include "xla/kernels/format.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/number_text.h"
#include "xla/shape/shape_array.h"

namespace xla::internal {
namespace {

// A part's text stays in cache until it has been handed on.
constexpr int64_t kPartBytes = 256 << 10;

// The most that one level adds to a row: "{ /*i62=9223372036854775807*/\n",
// "\n}" and ",\n".
constexpr int64_t kLevelBytes = 40;

char* Put(absl::string_view text, char* out) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

char* PutNumber(int64_t number, char* out) {
  return std::to_chars(out, out + kLevelBytes, number).ptr;
}

char* FormatBit(const void* element, char* out) {
  *out = *static_cast<const char*>(element) != 0 ? '1' : '0';
  return out + 1;
}

// Formats any run of cells without knowing what came before it. A cell is an
// element or, in an array without elements, one of the innermost empty lists.
// Level l is the list along dimension l.
class BraceFormatter {
 public:
  BraceFormatter(const ArrayView& view, char line_break)
      : extents_(view.extents),
        rank_(static_cast<int>(extents_.size())),
        depth_(static_cast<int>(absl::c_find(extents_, 0) - extents_.begin())),
        type_(view.type),
        element_room_(MaxFormattedSize(view.type) + 2),
        line_break_(line_break) {}

  bool has_elements() const { return depth_ == rank_; }

  // A count beyond 64 bits could never be printed anyway.
  int64_t cell_count() const {
    return CheckedProduct(extents_.first(depth_)).value_or(INT64_MAX);
  }

  // A bound on the text of `cells` cells, with what a formatter may overwrite.
  int64_t Room(int64_t cells) const {
    const int64_t rows = has_elements() ? cells / extents_.back() + 2 : cells;
    return cells * element_room_ + rows * rank_ * kLevelBytes + kFormatRoom;
  }

  // `elements` holds the cells [begin, begin + count), if they are elements.
  char* Format(const char* elements, int64_t begin, int64_t count,
               char* out) const {
    DimensionVector index = RowMajorIndex(extents_.first(depth_), begin);
    RunFormatter values(type_, elements, count,
                        type_ == PRED ? FormatBit : nullptr);
    while (count > 0) {
      out = OpenLevelsAt(index, out);
      int64_t cells = 1;
      if (has_elements()) {
        cells = std::min(count, extents_.back() - index.back());
        out = FormatRow(values, cells, out);
        index.back() += cells - 1;
      } else {
        out = Close(depth_, Open(depth_, index, out));
      }
      out = Advance(index, out);
      count -= cells;
    }
    return out;
  }

 private:
  static char* FormatRow(RunFormatter& values, int64_t count, char* out) {
    for (int64_t i = 0; i < count; ++i) out = Put(", ", values.WriteNext(out));
    return out - 2;
  }

  bool IsPaddedRow() const { return rank_ > 1 && extents_.back() > 1; }

  char* Open(int level, const DimensionVector& index, char* out) const {
    if (level == rank_ - 1) {
      if (rank_ > 1 && line_break_ == '\n') out = Put("  ", out);
      return IsPaddedRow() ? Put("{ ", out) : Put("{", out);
    }
    *out++ = '{';
    if (rank_ >= 4 && level > 0) {
      out = PutNumber(level - 1, Put(" /*i", out));
      out = Put("*/", PutNumber(index[level - 1], Put("=", out)));
      if (extents_[level] == 0) return out;
    }
    *out++ = line_break_;
    return out;
  }

  char* Close(int level, char* out) const {
    if (level == rank_ - 1) {
      return IsPaddedRow() ? Put(" }", out) : Put("}", out);
    }
    *out++ = line_break_;
    return Put("}", out);
  }

  // Opens the lists that start with the cell at `index`.
  char* OpenLevelsAt(const DimensionVector& index, char* out) const {
    int level = depth_;
    while (level > 0 && index[level - 1] == 0) --level;
    for (; level < depth_; ++level) out = Open(level, index, out);
    return out;
  }

  // Steps to the next cell, closing the lists that end with this one.
  char* Advance(DimensionVector& index, char* out) const {
    for (int level = depth_; level-- > 0;) {
      if (++index[level] < extents_[level]) {
        *out++ = ',';
        *out++ = level == rank_ - 1 ? ' ' : line_break_;
        break;
      }
      index[level] = 0;
      out = Close(level, out);
    }
    return out;
  }

  const absl::Span<const int64_t> extents_;
  const int rank_;
  const int depth_;  // The number of levels around a cell.
  const PrimitiveType type_;
  const int64_t element_room_;
  const char line_break_;
};

}  // namespace

void WriteInBraces(const ArrayView& view, char line_break, TextSink sink) {
  if (view.extents.empty()) return sink(FormatElement(view.type, view.data), 0);
  const BraceFormatter formatter(view, line_break);
  constexpr int64_t kSample = 1024;
  const int64_t total = formatter.cell_count();
  const int64_t part_cells =
      std::min(total, kPartBytes * kSample / formatter.Room(kSample));
  const int64_t parts = DivideRoundingUp(total, part_cells);
  const auto format = [&](int64_t part, char* out) {
    const int64_t begin = part * part_cells;
    const int64_t count = std::min(part_cells, total - begin);
    RunReader reader(view);
    const char* elements =
        formatter.has_elements() ? reader.Read(begin, count) : nullptr;
    return formatter.Format(elements, begin, count, out);
  };
  int64_t parts_to_come = parts;
  OrAbort(WritePiecesInOrder(parts, formatter.Room(part_cells), format,
                             [&](absl::string_view text) {
                               sink(text, --parts_to_come);
                               return absl::OkStatus();
                             }));
}

}  // namespace xla::internal
