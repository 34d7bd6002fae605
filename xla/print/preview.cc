#include "xla/print/preview.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/text_literal_writer.h"

namespace xla {
namespace {

using Style = PreviewOptions::Style;

// A corner of about this many elements fits a screen.
constexpr int64_t kCornerElements = 100;

std::string Heading(absl::string_view name, const Shape& shape, Style style) {
  if (name.empty()) {
    return style == Style::kNumpy ? shape.ToString() + "\n" : "";
  }
  return absl::StrCat(internal::Printable(name), ": ", shape.ToString(), "\n");
}

// XLA's style spells out every empty list, so those count as cells.
int64_t CountCells(absl::Span<const int64_t> sizes) {
  return internal::CheckedProduct(
             sizes.first(absl::c_find(sizes, 0) - sizes.begin()))
      .value_or(INT64_MAX);
}

bool HasTooManyLists(const Shape& shape, int64_t most) {
  return CountCells(shape.dimensions()) > most ||
         absl::c_any_of(shape.tuple_shapes(), [&](const Shape& member) {
           return HasTooManyLists(member, most);
         });
}

bool IsShownWhole(const Shape& shape, const PreviewOptions& options) {
  // Padding and a valid region are counted from the edges of the whole plane.
  const GridOptions& grid = options.grid;
  const bool needs_edges = grid.valid_region || grid.padding.top != 0 ||
                           grid.padding.right != 0 ||
                           grid.padding.bottom != 0 || grid.padding.left != 0;
  const int64_t most = std::max<int64_t>(options.numpy.threshold, 1);
  if (options.style == Style::kXla && HasTooManyLists(shape, most)) {
    return false;
  }
  return ShapeUtil::ElementsInRecursive(shape) <= most ||
         (options.style == Style::kGrid && (options.grid_title || needs_edges));
}

// Halves the longest dimension until the corner is small. Channels stay whole.
TensorSlice Corner(const Shape& shape, const PreviewOptions& options) {
  DimensionVector sizes(shape.dimensions().begin(), shape.dimensions().end());
  const bool has_channels =
      options.style == Style::kGrid && options.grid.channels > 1;
  const absl::Span<int64_t> cut(sizes.data(),
                                sizes.size() - (has_channels ? 1 : 0));
  const int64_t most =
      std::clamp<int64_t>(options.numpy.threshold, 1, kCornerElements);
  while (CountCells(cut) > most) {
    int64_t& longest = *absl::c_max_element(cut);
    longest = internal::DivideRoundingUp(longest, 2);
  }
  std::vector<TensorSlice::Extent> extents;
  for (const int64_t size : sizes) {
    extents.push_back(size == 0 ? TensorSlice::Extent()
                                : TensorSlice::Extent{0, size});
  }
  return *TensorSlice::Create(extents);
}

// `values` in a style other than NumPy's.
absl::StatusOr<std::string> ExactText(const LiteralBase& values,
                                      const PreviewOptions& options) {
  if (options.style == Style::kXla) return values.ToString() + "\n";
  if (options.style == Style::kIndexed) {
    return TextLiteralWriter::WriteToString(values);
  }
  if (!options.grid_title) return ToGridString(values, options.grid);
  return ToTitledGridString(values, *options.grid_title, options.grid_limit,
                            options.grid);
}

absl::StatusOr<std::string> Body(const Shape& shape, SliceReader read,
                                 const PreviewOptions& options) {
  if (options.style == Style::kNumpy) {
    TF_ASSIGN_OR_RETURN(std::string text,
                        ToNumpyString(shape, read, options.numpy));
    return std::move(text) + "\n";
  }
  const bool whole = IsShownWhole(shape, options);
  const TensorSlice slice =
      whole ? TensorSlice(shape.dimensions_size()) : Corner(shape, options);
  TF_ASSIGN_OR_RETURN(const std::vector<Literal> parts, read({slice}));
  TF_RET_CHECK(parts.size() == 1);
  TF_ASSIGN_OR_RETURN(std::string text, ExactText(parts[0], options));
  if (!whole) {
    absl::StrAppend(&text, "... that is the slice ", slice.ToString(), " of ",
                    shape.ToString(), options.corner_hint.empty() ? "" : "; ",
                    options.corner_hint, "\n");
  }
  return text;
}

}  // namespace

absl::StatusOr<std::string> Preview(absl::string_view name,
                                    const LiteralBase& value,
                                    const PreviewOptions& options) {
  const Shape& shape = value.shape();
  std::string text = Heading(name, shape, options.style);
  if (options.style != Style::kNumpy && IsShownWhole(shape, options) &&
      (shape.IsArray() || options.style == Style::kXla)) {
    TF_ASSIGN_OR_RETURN(const std::string body, ExactText(value, options));
    return text + body;
  }
  if (shape.IsArray()) {
    const Literal cut = shape.is_dynamic() ? value.ToStatic() : Literal();
    const LiteralBase& array = shape.is_dynamic() ? cut : value;
    const auto read = [&](absl::Span<const TensorSlice> slices) {
      return ReadSlices(array, slices);
    };
    TF_ASSIGN_OR_RETURN(const std::string body,
                        Body(array.shape(), read, options));
    return text + body;
  }
  for (int i = 0; i < shape.tuple_shapes_size(); ++i) {
    // "x{1}" becomes "x{1,0}", which picks that member on a command line.
    const bool is_member = !name.empty() && name.back() == '}';
    const std::string member =
        absl::StrCat(name.substr(0, name.size() - (is_member ? 1 : 0)),
                     is_member ? "," : "{", i, "}");
    TF_ASSIGN_OR_RETURN(const std::string part,
                        Preview(member, LiteralSlice(value, {i}), options));
    text += part;
  }
  return text;
}

absl::StatusOr<std::string> Preview(absl::string_view name, const Shape& shape,
                                    SliceReader read,
                                    const PreviewOptions& options) {
  TF_RET_CHECK(shape.IsArray() && shape.is_static()) << shape;
  TF_ASSIGN_OR_RETURN(const std::string body, Body(shape, read, options));
  return Heading(name, shape, options.style) + body;
}

}  // namespace xla
