#include "xla/print/shape_report.h"

#include <set>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/text_table.h"
#include "xla/index_util.h"
#include "xla/numeric/element_type.h"
#include "xla/shape/tiling.h"

namespace xla {
namespace {

using internal::Counted;
using internal::TextTable;
using internal::Tiling;

// A side of the map up to this long is shown whole.
constexpr int64_t kShortSide = 10;

std::string BytesText(int64_t bytes) {
  return absl::StrCat(
      Counted(bytes, "byte"),
      bytes < 1024 ? "" : " (" + internal::HumanBytes(bytes) + ")");
}

std::string TypeText(const Shape& shape, const Tiling& tiling) {
  const internal::ElementType& type =
      internal::ElementTypeOf(shape.element_type());
  std::string text = absl::StrCat(
      type.name, ", ", Counted(tiling.element_bits(), "bit"), " each");
  if (type.is_float()) {
    absl::StrAppend(&text, " (", type.format.exponent_bits, " of exponent, ",
                    type.format.mantissa_bits, " of mantissa)");
  }
  return text;
}

std::string SizeTable(const Shape& shape, const Tiling& tiling) {
  const Layout& layout = shape.layout();
  const int64_t elements = ShapeUtil::ElementsIn(shape);
  const int64_t bytes =
      internal::DivideRoundingUp(elements * tiling.element_bits(), 8);
  TextTable table("<<");
  table.AddRow({"type", TypeText(shape, tiling)});
  table.AddRow(
      {"elements",
       absl::StrCat(elements, shape.is_dynamic() ? " at the bounds" : "")});
  table.AddRow({"size", BytesText(bytes)});
  if (!layout.tiles().empty()) {
    std::vector<std::string> tiles;
    for (const Tile& tile : layout.tiles()) tiles.push_back(tile.ToString());
    table.AddRow(
        {"tiles",
         absl::StrCat(absl::StrJoin(tiles, ", then "), ": stored as [",
                      absl::StrJoin(tiling.tiled_dimensions(), ","), "]")});
  }
  if (!layout.tiles().empty() || tiling.padded_elements() != elements) {
    const int64_t waste = tiling.padded_bytes() - bytes;
    table.AddRow({"padded size",
                  absl::StrCat(BytesText(tiling.padded_bytes()), " for ",
                               Counted(tiling.padded_elements(), "element"))});
    table.AddRow(
        {"waste", absl::StrFormat(
                      "%s, %.1f%% of the padded size", BytesText(waste),
                      waste == 0 ? 0 : 100.0 * waste / tiling.padded_bytes())});
  }
  if (layout.memory_space() != Layout::kDefaultMemorySpace) {
    table.AddRow({"memory space", absl::StrCat(layout.memory_space())});
  }
  return table.ToString();
}

// The size of the first tile along `dimension`, or 0.
int64_t TileSize(const Shape& shape, int64_t dimension) {
  if (shape.layout().tiles().empty()) return 0;
  const absl::Span<const int64_t> order = shape.layout().minor_to_major();
  const absl::Span<const int64_t> tile = shape.layout().tiles(0).dimensions();
  const size_t place = absl::c_find(order, dimension) - order.begin();
  return place < tile.size()
             ? std::max<int64_t>(tile[tile.size() - 1 - place], 0)
             : 0;
}

std::string StrideTable(const Shape& shape, const Tiling& tiling) {
  const bool is_tiled = !shape.layout().tiles().empty();
  const absl::Span<const int64_t> order = shape.layout().minor_to_major();
  TextTable table(">>>><");
  table.AddRow({"dimension", "size", is_tiled ? "first stride" : "stride",
                is_tiled ? "tile stride" : "byte stride"});
  int64_t dense_stride = 1;
  std::vector<std::vector<std::string>> rows(order.size());
  for (const int64_t d : order) {
    const int64_t size = shape.dimensions(d);
    const auto offset_text = [&](int64_t position) -> std::string {
      DimensionVector index(shape.rank());
      index[d] = position;
      return position > 0 && position < size
                 ? absl::StrCat(tiling.OffsetOf(index))
                 : "-";
    };
    const int64_t bits = dense_stride * tiling.element_bits();
    rows[d] = {absl::StrCat(d),
               absl::StrCat(shape.is_dynamic_dimension(d) ? "<=" : "", size),
               is_tiled ? offset_text(1) : absl::StrCat(dense_stride),
               is_tiled        ? offset_text(TileSize(shape, d))
               : bits % 8 == 0 ? absl::StrCat(bits / 8)
                               : absl::StrCat(bits, "/8"),
               order.size() < 2     ? ""
               : d == order.front() ? "fastest"
               : d == order.back()  ? "slowest"
                                    : ""};
    dense_stride *= size;
  }
  for (auto& row : rows) table.AddRow(std::move(row));
  return table.ToString();
}

// The first few, those around the end of the first tile, and the last. A -1
// stands for a gap.
std::vector<int64_t> MapPositions(const Shape& shape, int64_t dimension) {
  const int64_t size = shape.dimensions(dimension);
  const int64_t tile = TileSize(shape, dimension);
  std::set<int64_t> chosen = {std::max<int64_t>(tile - 1, 0), tile, size - 1};
  for (int64_t i = 0; i < (size <= kShortSide ? size : 4); ++i) {
    chosen.insert(i);
  }
  std::vector<int64_t> positions;
  for (const int64_t position : chosen) {
    if (position >= size) break;
    if (!positions.empty() && position > positions.back() + 1) {
      positions.push_back(-1);
    }
    positions.push_back(position);
  }
  return positions;
}

std::string MemoryMap(const Shape& shape, const Tiling& tiling) {
  // The two fastest dimensions, the lower one down the side.
  const absl::Span<const int64_t> order = shape.layout().minor_to_major();
  const int64_t other = order[order.size() > 1 ? 1 : 0];
  const int64_t down = std::min(order[0], other);
  const int64_t across = std::max(order[0], other);
  const std::vector<int64_t> columns = MapPositions(shape, across);
  const auto label = [](int64_t position) {
    return position < 0 ? std::string("...") : absl::StrCat("[", position, "]");
  };
  TextTable table(std::string(columns.size() + 1, '>'));
  std::vector<std::string> cells = {""};
  for (const int64_t column : columns) cells.push_back(label(column));
  table.AddRow(cells);
  DimensionVector index(shape.rank());
  for (const int64_t row :
       down == across ? std::vector<int64_t>{0} : MapPositions(shape, down)) {
    cells = {down == across ? "" : label(row)};
    for (const int64_t column : columns) {
      index[down] = row;
      index[across] = column;
      cells.push_back(
          row < 0 || column < 0 ? "" : absl::StrCat(tiling.OffsetOf(index)));
    }
    table.AddRow(cells);
  }
  const std::string axes =
      down == across
          ? ""
          : absl::StrCat(", dimension ", down, " down and ", across, " across");
  return absl::StrCat("Offsets in elements", axes,
                      order.size() > 2 ? ", the others at 0" : "", ":\n",
                      table.ToString());
}

absl::StatusOr<std::string> Locate(const Shape& shape, const Tiling& tiling,
                                   absl::Span<const int64_t> index) {
  const std::string name = "index " + internal::IndexText(index);
  if (!IndexUtil::IndexInBounds(shape, index)) {
    return absl::InvalidArgumentError(
        absl::StrCat(name, " is outside ", shape.ToString()));
  }
  const int64_t offset = tiling.OffsetOf(index);
  const int64_t bit = offset * tiling.element_bits();
  return absl::StrCat(
      "The ", name, " is element ", offset, " in memory, at byte ", bit / 8,
      tiling.element_bits() % 8 == 0 ? "" : absl::StrCat(", bit ", bit % 8),
      ".\n");
}

absl::StatusOr<std::string> ExplainArray(
    const Shape& shape, std::optional<absl::Span<const int64_t>> index) {
  TF_ASSIGN_OR_RETURN(const Tiling tiling, Tiling::Of(shape));
  std::string text = SizeTable(shape, tiling);
  if (shape.rank() > 0 && !ShapeUtil::IsZeroElementArray(shape)) {
    absl::StrAppend(&text, "\n", StrideTable(shape, tiling), "\n",
                    MemoryMap(shape, tiling));
  }
  if (index) {
    TF_ASSIGN_OR_RETURN(const std::string place, Locate(shape, tiling, *index));
    absl::StrAppend(&text, "\n", place);
  }
  return text;
}

}  // namespace

absl::StatusOr<std::string> ExplainShape(
    const Shape& shape, std::optional<absl::Span<const int64_t>> index) {
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(shape));
  std::string text;
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachSubshapeWithStatus(
      shape, [&](Shape part, const ShapeIndex& place) -> absl::Status {
        if (part.IsArray() && !part.has_layout()) {
          LayoutUtil::SetToDefaultLayout(&part);
        }
        absl::StrAppend(&text,
                        place.empty() ? "" : "\n" + place.ToString() + ": ",
                        part.ToString(/*print_layout=*/true), "\n");
        if (index ||
            (LayoutUtil::IsDenseArray(part) && !part.is_unbounded_dynamic())) {
          TF_ASSIGN_OR_RETURN(const std::string report,
                              ExplainArray(part, index));
          text += report;
        } else if (part.IsTuple()) {
          text += "A tuple of " + Counted(part.tuple_shapes_size(), "member") +
                  ".\n";
        } else {
          text += part.IsArray() ? "Its size depends on the data.\n"
                                 : "It has no elements.\n";
        }
        return absl::OkStatus();
      }));
  return text;
}

}  // namespace xla
