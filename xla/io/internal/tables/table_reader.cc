#include "xla/io/internal/tables/table_reader.h"

#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/io/internal/tables/cells.h"
#include "xla/io/internal/tables/survey.h"
#include "xla/literal/literal_errors.h"
#include "xla/text/text_line.h"

namespace xla::internal::tables {
namespace {

// An integer that f64 rounds.
bool IsRoundedInteger(absl::string_view cell) {
  constexpr size_t kExactDigits = 15;
  uint64_t number = 0;
  if (cell.size() <= kExactDigits ||
      !absl::SimpleAtoi(absl::StripPrefix(cell, "-"), &number) || number == 0) {
    return false;
  }
  return number >> __builtin_ctzll(number) >> 53 != 0;
}

class TableReader {
 public:
  TableReader(const TableText& table, const io::ReadOptions& options)
      : table_(table), options_(options) {}

  absl::StatusOr<Literal> Read(Separator separator) {
    TF_RETURN_IF_ERROR(WithContext(table_.name, CheckOptions()));
    TF_RETURN_IF_ERROR(Measure(separator.mark));
    if (!separator.is_declared && MayHaveDecimalCommas()) {
      if (!given_) return AmbiguousCommas();
      if (survey_.columns.size() == 2 && GivenCount() == survey_.rows) {
        TF_RETURN_IF_ERROR(Measure(';'));
      }
    }
    TF_ASSIGN_OR_RETURN(const char decimal_mark, DecimalMark());
    TF_ASSIGN_OR_RETURN(const Shape shape, RowMajorShape());
    absl::StatusOr<Literal> array = Literal::Make(shape);
    TF_RETURN_IF_ERROR(WithContext(table_.name, array.status()));
    TF_RETURN_IF_ERROR(ReadCells(CellParser(type_, decimal_mark),
                                 static_cast<char*>(array->untyped_data())));
    if (!survey_.dropped_text.empty()) {
      WarnAt(survey_.dropped_text.data(),
             Invalid("columns of text, such as ", Quoted(survey_.dropped_text),
                     ", are left out"));
    }
    if (given_ && given_->has_layout() && given_->layout() != shape.layout()) {
      array = array->TryRelayout(
          LayoutUtil::MakeLayout(given_->layout().minor_to_major()));
      TF_RETURN_IF_ERROR(WithContext(table_.name, array.status()));
    }
    return array;
  }

 private:
  absl::Status CheckOptions() {
    if (given_) {
      TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(*given_));
      if (options_.as && *options_.as != given_->element_type()) {
        return Invalid("the given type is not that of the given shape");
      }
    }
    type_ = given_ ? given_->element_type() : options_.as.value_or(F64);
    if (!ElementTypeOf(type_).is_array() ||
        (given_ && given_->is_unbounded_dynamic())) {
      return Invalid("a table holds one array of known size");
    }
    if (!options_.fill) return absl::OkStatus();
    return WithContext("the fill value",
                       ParseValue(*options_.fill, type_, /*may_overflow=*/false,
                                  fill_.data()));
  }

  int64_t GivenCount() const { return ShapeUtil::ElementsIn(*given_); }

  absl::Status Measure(char separator) {
    separator_ = separator;
    TF_ASSIGN_OR_RETURN(heading_, FindHeading(table_, separator));
    TF_ASSIGN_OR_RETURN(survey_, SurveyTable(table_, heading_, separator));
    return absl::OkStatus();
  }

  void WarnAt(const char* place, const absl::Status& cause) const {
    Warn(options_.on_warning,
         std::string(table_.ErrorAt(place, cause).message()));
  }

  // ---- What could be read in two ways ----

  // Whether "1,5" could be one number: the header has a name for each pair of
  // cells, one of a pair looks like a fraction, or the caller says so.
  bool MayHaveDecimalCommas() const {
    const size_t columns = survey_.columns.size();
    if (separator_ != ',' || !survey_.has_only_digits) return false;
    return 2 * heading_.header.cells.size() == columns ||
           (columns == 2 && heading_.header.cells.size() != 2 &&
            (survey_.has_odd_zero || given_));
  }

  absl::Status AmbiguousCommas() const {
    const std::vector<absl::string_view>& cells = heading_.first.cells;
    return WithRemedy(
        Remedy::kShape,
        table_.ErrorAt(
            heading_.first.start,
            Invalid(Quoted(absl::StrCat(cells[0], ",", cells[1])),
                    " may be two numbers, or one with a decimal comma; save "
                    "the table with semicolons, or give its shape")));
  }

  absl::StatusOr<char> DecimalMark() const {
    if (survey_.decimal_mark != kEitherMark) return survey_.decimal_mark;
    // No cell tells, since each mark has three digits behind it.
    const bool is_comma = absl::StrContains(survey_.undecided, ',');
    if (!is_comma && separator_ != ';') return '.';
    if (ElementTypeOf(type_).is_integer()) return is_comma ? '.' : ',';
    // Semicolons are for the countries with a decimal comma.
    if (separator_ == ';' && (is_comma || options_.as || given_)) {
      return is_comma ? ',' : '.';
    }
    return WithRemedy(
        Remedy::kAs,
        table_.ErrorAt(
            survey_.undecided.data(),
            Invalid("the ", is_comma ? "comma" : "point", " in ",
                    Quoted(survey_.undecided),
                    " may be decimal or set off thousands; if it is decimal, ",
                    is_comma ? "save the table with semicolons"
                             : "give a float type",
                    ", and otherwise give an integer type")));
  }

  // pandas names columns 0, 1, 2 and so on, and spells each float with a point.
  bool StartsWithColumnNumbers() const {
    const std::vector<absl::string_view>& cells = heading_.first.cells;
    if (!heading_.header.cells.empty() || survey_.rows < 2) return false;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells[i] != absl::StrCat(i)) return false;
    }
    return cells.size() > 1 && separator_ != kSpaces;
  }

  absl::Status CheckFirstRowIsValues() const {
    if (!StartsWithColumnNumbers()) return absl::OkStatus();
    RowReader reader(heading_.body, separator_);
    Row second;
    reader.Next(second);
    reader.Next(second);
    const auto is_integer = [](absl::string_view cell) {
      int64_t number = 0;
      return absl::SimpleAtoi(cell, &number);
    };
    if (absl::c_any_of(second.cells, is_integer)) return absl::OkStatus();
    return WithRemedy(
        Remedy::kShape,
        table_.ErrorAt(heading_.first.start,
                       Invalid("the row 0, 1, ... may be a header from pandas, "
                               "or values; give the shape of the values")));
  }

  // ---- The values ----

  // Like numpy.loadtxt, it leaves out a dimension of size 1.
  absl::StatusOr<Shape> RowMajorShape() {
    const auto columns = static_cast<int64_t>(survey_.columns.size());
    if (!given_) {
      TF_RETURN_IF_ERROR(CheckFirstRowIsValues());
      DimensionVector sizes;
      for (const int64_t size : {survey_.rows, columns}) {
        if (size != 1) sizes.push_back(size);
      }
      return ShapeUtil::MakeShape(type_, sizes);
    }
    skips_first_row_ = GivenCount() == (survey_.rows - 1) * columns &&
                       StartsWithColumnNumbers();
    if (GivenCount() != survey_.rows * columns && !skips_first_row_) {
      return Invalid(
          table_.name, ": the table has ", Counted(survey_.rows, "row"), " of ",
          Counted(columns, "value"), ", which do not make ", Brief(*given_));
    }
    return ShapeUtil::MakeShape(type_, given_->dimensions());
  }

  absl::Status ReadCells(const CellParser& parser, char* out) {
    const int width = ElementTypeOf(type_).bytes;
    bool watches_integers = !given_ && !options_.as;
    RowReader reader(heading_.body, separator_);
    Row row;
    if (skips_first_row_) reader.Next(row);
    while (reader.Next(row)) {
      for (const uint32_t column : survey_.columns) {
        const absl::string_view cell = row.cells[column];
        if (const absl::Status read = parser.Parse(cell, out); !read.ok()) {
          TF_RETURN_IF_ERROR(FillOrRefuse(cell, column, read, out));
        } else if (watches_integers && IsRoundedInteger(cell)) {
          watches_integers = false;
          WarnAt(cell.data(),
                 Invalid("f64 rounds ", Quoted(cell),
                         "; to keep it, give the type s64 or u64"));
        }
        out += width;
      }
    }
    return absl::OkStatus();
  }

  absl::Status FillOrRefuse(absl::string_view cell, uint32_t column,
                            absl::Status error, char* out) const {
    if (KindOf(cell) == CellKind::kMissing) {
      if (options_.fill) {
        std::memcpy(out, fill_.data(), ElementTypeOf(type_).bytes);
        return absl::OkStatus();
      }
      error = WithRemedy(
          Remedy::kFill,
          Invalid(cell.empty() ? "the cell is empty"
                               : Quoted(cell) + " marks a missing value",
                  "; give a fill value"));
    }
    return table_.ErrorAt(
        cell.data(), WithContext(absl::StrCat("column ", column + 1), error));
  }

  const TableText& table_;

  const io::ReadOptions& options_;
  const std::optional<Shape>& given_ = options_.shape;
  PrimitiveType type_ = F64;
  std::array<char, 16> fill_ = {};

  char separator_ = 0;
  Heading heading_;
  Survey survey_;
  bool skips_first_row_ = false;
};

}  // namespace

absl::StatusOr<Literal> ReadTable(const TableText& table, char usual,
                                  Reading& reading) {
  reading.used = {Remedy::kAs, Remedy::kShape, Remedy::kFill};
  return TableReader(table, reading.options)
      .Read(FindSeparator(table.text, usual).value_or(Separator{usual}));
}

}  // namespace xla::internal::tables
