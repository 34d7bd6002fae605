#include "xla/print/grid.h"

#include <algorithm>
#include <ostream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/base/message.h"
#include "xla/base/significant.h"
#include "xla/kernels/convert.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"

namespace xla {
namespace {

using internal::ElementType;
using Rectangle = GridOptions::Rectangle;

// No double has more significant digits.
constexpr int kMostDigits = 767;

int DigitsFor(const ElementType& type, const GridOptions& options) {
  switch (options.precision_type) {
    case GridOptions::Precision::kCustom:
      return std::clamp(options.precision, 1, kMostDigits);
    case GridOptions::Precision::kFull:
      return type.part_type() == F64 ? 17 : 9;
    default:
      return 6;
  }
}

std::string ElementText(const ElementType& type, const char* element,
                        int digits) {
  if (type.is_pred()) return *element != 0 ? "1" : "0";
  if (type.is_integer()) return internal::FormatElement(type.type, element);
  complex128 value;
  internal::ConvertElements(type.type, C128, element, &value, 1);
  if (type.is_float()) return internal::Significant(value.real(), digits);
  return absl::StrCat("(", internal::Significant(value.real(), digits), ",",
                      internal::Significant(value.imag(), digits), ")");
}

bool FitsWithin(int64_t before, int64_t length, int64_t size) {
  return before >= 0 && length >= 0 && before <= size &&
         length <= size - before;
}

// What to print of a plane of this size, its padding included.
absl::StatusOr<Rectangle> ChooseRegion(int64_t width, int64_t height,
                                       const GridOptions& options) {
  const GridOptions::Padding& pad = options.padding;
  if (!FitsWithin(pad.left, pad.right, width) ||
      !FitsWithin(pad.top, pad.bottom, height)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the padding %d,%d,%d,%d does not fit a plane %d wide and %d high",
        pad.top, pad.right, pad.bottom, pad.left, width, height));
  }
  const Rectangle inner = {pad.left, pad.top, width - pad.left - pad.right,
                           height - pad.top - pad.bottom};
  const Rectangle valid =
      options.valid_region.value_or(Rectangle{0, 0, inner.width, inner.height});
  if (!FitsWithin(valid.x, valid.width, inner.width) ||
      !FitsWithin(valid.y, valid.height, inner.height)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the valid region %d,%d,%d,%d does not fit a plane %d wide and %d high",
        valid.x, valid.y, valid.width, valid.height, inner.width,
        inner.height));
  }
  if (options.region == GridOptions::Region::kFull) {
    return Rectangle{0, 0, width, height};
  }
  if (options.region == GridOptions::Region::kNoPadding) return inner;
  return Rectangle{inner.x + valid.x, inner.y + valid.y, valid.width,
                   valid.height};
}

void AppendPlane(const std::vector<std::string>& cells, int64_t rows,
                 const GridOptions& options, std::string& out) {
  size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, cell.size());
  auto cell = cells.begin();
  for (int64_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < cells.size() / rows; ++i, ++cell) {
      if (options.align_columns) out.append(width - cell->size(), ' ');
      absl::StrAppend(&out, *cell, options.element_delim);
    }
    out += options.row_delim;
  }
  out += options.row_delim;
}

absl::Status CheckChannels(const Shape& shape, int64_t channels) {
  if (channels < 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("a grid has 1 or more channels, not ", channels));
  }
  if (shape.IsArray() &&
      (channels == 1 ||
       (shape.rank() > 0 && shape.dimensions().back() == channels))) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("a grid needs an array",
                   channels == 1 ? ""
                                 : absl::StrCat(" whose last dimension is its ",
                                                channels, " channels"),
                   ", not ", internal::Abbreviated(shape.ToString(), 200)));
}

}  // namespace

absl::StatusOr<std::string> ToGridString(const LiteralBase& array,
                                         const GridOptions& options) {
  if (array.shape().is_dynamic()) {
    return ToGridString(array.ToStatic(), options);
  }
  const int64_t channels = options.channels;
  TF_RETURN_IF_ERROR(CheckChannels(array.shape(), channels));
  const internal::ArrayView view = internal::ViewOf(array);
  if (view.count() == 0) return "";
  const int64_t rank = array.shape().rank() - (channels > 1 ? 1 : 0);
  const int64_t width = rank > 0 ? view.extents[rank - 1] : 1;
  const int64_t height = rank > 1 ? view.extents[rank - 2] : 1;
  TF_ASSIGN_OR_RETURN(const Rectangle region,
                      ChooseRegion(width, height, options));

  const ElementType& type = internal::ElementTypeOf(view.type);
  const int digits = DigitsFor(type, options);
  internal::RunReader reader(view);
  std::string out;
  for (int64_t plane = 0; plane < view.count();
       plane += height * width * channels) {
    std::vector<std::string> cells;
    for (int64_t y = region.y; y < region.y + region.height && region.width > 0;
         ++y) {
      const int64_t count = region.width * channels;
      const char* row =
          reader.Read(plane + (y * width + region.x) * channels, count);
      for (int64_t i = 0; i < count; ++i) {
        cells.push_back(ElementText(type, row + i * type.bytes, digits));
      }
    }
    AppendPlane(cells, region.height, options, out);
  }
  return out;
}

absl::StatusOr<std::string> ToTitledGridString(const LiteralBase& array,
                                               absl::string_view title,
                                               int64_t limit,
                                               const GridOptions& options) {
  TF_RETURN_IF_ERROR(CheckChannels(array.shape(), options.channels));
  if (internal::ViewOf(array).count() / options.channels >= limit) return "";
  TF_ASSIGN_OR_RETURN(const std::string grid, ToGridString(array, options));
  return absl::StrCat(title, ":\n", grid);
}

std::ostream& operator<<(std::ostream& out, const Grid& grid) {
  const absl::StatusOr<std::string> text =
      ToGridString(grid.array, grid.options);
  return text.ok() ? out << *text : out << text.status();
}

}  // namespace xla
