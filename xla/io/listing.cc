#include "xla/io/listing.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "xla/base/message.h"
#include "xla/base/text_table.h"
#include "xla/io/internal/entry_source.h"
#include "xla/kernels/statistics.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"

namespace xla::io {
namespace {

using internal::Statistics;

struct Row {
  std::string name;
  absl::StatusOr<Shape> shape;
  Metadata metadata;
  absl::Status error;
  EntryKind kind = EntryKind::kArray;
  std::optional<Statistics> statistics;
  // Exact, where a double would round a 64-bit integer.
  std::string min = "-";
  std::string max = "-";
};

int64_t BytesOf(const Shape& shape) {
  int64_t bytes = shape.IsArray() ? ShapeUtil::ByteSizeOf(shape) : 0;
  for (const Shape& member : shape.tuple_shapes()) bytes += BytesOf(member);
  return bytes;
}

void Measure(const LiteralBase& array, Row& row) {
  if (array.shape().is_dynamic()) return Measure(array.ToStatic(), row);
  const internal::ElementType& type =
      internal::ElementTypeOf(array.shape().element_type());
  const auto* elements = static_cast<const char*>(array.untyped_data());
  const Statistics& found = row.statistics.emplace(
      internal::ComputeStatistics(type.type, elements, array.element_count()));
  if (found.finite_count == 0) return;
  const auto text = [&](int64_t index, double value) {
    return type.is_complex() ? absl::StrCat(value)
                             : internal::FormatElement(
                                   type.type, elements + index * type.bytes);
  };
  row.min = text(found.min_index, found.min);
  row.max = text(found.max_index, found.max);
}

// Measures the entry of the last row, and adds rows for a tuple's arrays.
absl::Status MeasureLast(const Entry& entry, std::vector<Row>& rows) {
  const auto values = internal::ValuesOf(entry);
  rows.back().error = values.status();
  TF_RETURN_IF_ERROR(values.status());
  ShapeUtil::ForEachSubshape(
      *entry.shape(), [&](const Shape& part, const ShapeIndex& index) {
        if (!part.IsArray()) return;
        if (!index.empty()) {
          rows.push_back({entry.name() + index.ToString(), part});
        }
        Measure(LiteralSlice(**values, index), rows.back());
      });
  return absl::OkStatus();
}

std::string ToJson(const std::vector<Row>& rows) {
  constexpr const char* kKinds[] = {"array", "encoded", "opaque", "damaged"};
  auto list = nlohmann::ordered_json::array();
  for (const Row& row : rows) {
    auto& item = list.emplace_back();
    item["name"] = row.name;
    item["kind"] = kKinds[static_cast<size_t>(row.kind)];
    item["shape"] = nullptr;
    if (row.shape.ok()) {
      item["shape"] = row.shape->ToString();
      item["shape_with_layout"] = row.shape->ToString(/*print_layout=*/true);
      item["elements"] = ShapeUtil::ElementsInRecursive(*row.shape);
      item["bytes"] = BytesOf(*row.shape);
    }
    if (!row.metadata.empty()) item["metadata"] = row.metadata;
    if (!row.error.ok()) item["error"] = std::string(row.error.message());
    if (!row.statistics) continue;
    const bool is_exact = row.statistics->finite_count > 0 &&
                          ShapeUtil::ElementIsIntegral(*row.shape);
    using Json = nlohmann::ordered_json;
    item["min"] = is_exact ? Json::parse(row.min) : Json(row.statistics->min);
    item["max"] = is_exact ? Json::parse(row.max) : Json(row.statistics->max);
    item["mean"] = row.statistics->mean;
    item["nan_count"] = row.statistics->nan_count;
    item["inf_count"] = row.statistics->infinity_count;
  }
  return list.dump(2, ' ', /*ensure_ascii=*/true,
                   nlohmann::json::error_handler_t::replace) +
         "\n";
}

std::string MetadataText(const Metadata& metadata) {
  std::string text;
  for (const auto& [key, value] : metadata) {
    absl::StrAppend(&text, text.empty() ? "" : ", ", internal::Abbreviated(key),
                    "=", internal::Quoted(value));
  }
  return text;
}

// The layout is shown only if it is not the default.
std::string ShapeText(const Shape& shape) {
  return shape.ToString(shape != LayoutUtil::GetWithDefaultLayout(shape));
}

std::string ToTable(const Archive& archive, const std::vector<Row>& rows,
                    bool with_statistics) {
  internal::TextTable table(with_statistics ? "<<>>>>>><" : "<<><");
  std::vector<std::string> heading = {"name", "shape", "size"};
  if (with_statistics) {
    heading.insert(heading.end(), {"min", "max", "mean", "NaN", "inf"});
  }
  table.AddRow(heading);
  for (const Row& row : rows) {
    std::vector<std::string> cells = {
        row.name.empty() ? archive.name : internal::Printable(row.name),
        row.shape.ok() ? ShapeText(*row.shape) : "-",
        row.shape.ok() ? internal::HumanBytes(BytesOf(*row.shape)) : "-"};
    if (const auto& found = row.statistics) {
      cells.insert(cells.end(),
                   {row.min, row.max,
                    found->finite_count > 0 ? absl::StrCat(found->mean) : "-",
                    absl::StrCat(found->nan_count),
                    absl::StrCat(found->infinity_count)});
    }
    cells.resize(heading.size());
    cells.push_back(row.error.ok() ? MetadataText(row.metadata)
                                   : internal::Printable(row.error.message()));
    table.AddRow(std::move(cells));
  }
  std::string text = table.ToString();
  if (!archive.metadata.empty()) {
    absl::StrAppend(&text, "metadata: ", MetadataText(archive.metadata), "\n");
  }
  constexpr size_t kExtrasNamed = 4;
  const std::vector<Entry>& extras = archive.extras;
  for (size_t i = 0; i < extras.size() && i < kExtrasNamed; ++i) {
    absl::StrAppend(&text, i == 0 ? "also holds: " : ", ",
                    internal::Abbreviated(extras[i].name()));
  }
  if (extras.size() > kExtrasNamed) {
    absl::StrAppend(&text, " and ", extras.size() - kExtrasNamed, " more");
  }
  return extras.empty() ? text : text + "\n";
}

}  // namespace

Listing ListEntries(const Archive& archive, const ListingOptions& options) {
  Listing listing;
  std::vector<Row> rows;
  for (const Entry& entry : archive.entries) {
    rows.push_back({entry.name(), entry.shape(), entry.metadata(),
                    internal::WhyNoValues(entry), entry.kind()});
    if (options.statistics && entry.shape().ok()) {
      listing.status.Update(MeasureLast(entry, rows));
    }
  }
  listing.text =
      options.json ? ToJson(rows) : ToTable(archive, rows, options.statistics);
  return listing;
}

}  // namespace xla::io
