// The printers against NumPy and the Arm Compute Library.

#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "tests/conformance/tensor_rows.h"
#include "tests/support/json_lines.h"
#include "tests/support/support.h"
#include "xla/print/grid.h"
#include "xla/print/numpy_style.h"

namespace xla {
namespace {

using Json = nlohmann::json;
using test::TensorOf;

TEST(NumpyStyleTest, EqualsNumpy) {
  for (const Json& row : test::ReadJsonLines("printers/numpy.jsonl")) {
    NumpyOptions options;
    options.threshold = row["options"].value("threshold", options.threshold);
    options.edge_items = row["options"].value("edgeitems", options.edge_items);
    options.line_width = row["options"].value("linewidth", options.line_width);
    options.precision = row["options"].value("precision", options.precision);
    EXPECT_EQ(ToNumpyString(TensorOf(row), options).value(), row["output"]);
  }
}

GridOptions GridOptionsOf(const Json& row) {
  const Json& given = row["options"];
  GridOptions options;
  if (given["region"] == "no_padding") {
    options.region = GridOptions::Region::kNoPadding;
  }
  if (given["region"] == "full") options.region = GridOptions::Region::kFull;
  if (given["precision_type"] == "custom") {
    options.precision_type = GridOptions::Precision::kCustom;
  }
  if (given["precision_type"] == "full") {
    options.precision_type = GridOptions::Precision::kFull;
  }
  options.precision = given["precision"];
  options.align_columns = given["align_columns"];
  options.element_delim = given["element_delim"];
  options.row_delim = given["row_delim"];
  options.channels = row["channels"];
  if (row["kind"] == "padded") {
    const Json& pad = row["padding"];
    const Json& valid = row["valid_region"];
    options.padding = {pad["top"], pad["right"], pad["bottom"], pad["left"]};
    options.valid_region = {valid["x"], valid["y"], valid["width"],
                            valid["height"]};
  }
  return options;
}

std::string GridOf(const Literal& literal, const Json& row) {
  if (row["kind"] == "titled") {
    return *ToTitledGridString(literal, row["title"].get<std::string>(),
                               row["limit"], GridOptionsOf(row));
  }
  if (row["kind"] == "to_string") {
    return (std::ostringstream() << Grid(literal)).str();
  }
  return *ToGridString(literal, GridOptionsOf(row));
}

// Arm refuses 64-bit types, prints u32 as s32, and gives bf16 six digits
// always.
bool IsQuirk(const Json& row) {
  return row.contains("error") ||
         absl::StartsWith(row.value("note", ""), "quirk");
}

TEST(GridTest, EqualsArm) {
  for (const Json& row : test::ReadJsonLines("printers/grid.jsonl")) {
    if (!IsQuirk(row)) {
      EXPECT_EQ(GridOf(TensorOf(row), row), row["output"]) << row;
    }
  }
}

TEST(GridTest, QuirkRowsPrintAsTheirValuesDoInAWiderType) {
  for (const Json& row : test::ReadJsonLines("printers/grid.jsonl")) {
    if (!IsQuirk(row)) continue;
    const Literal literal = TensorOf(row);
    const std::string grid = GridOf(literal, row);
    if (ShapeUtil::ElementIsFloating(literal.shape())) {
      EXPECT_EQ(grid, GridOf(*literal.Convert(F32), row));
      continue;
    }
    std::istringstream words(grid);
    for (const Json& value : row["values"]) {
      std::string word;
      words >> word;
      EXPECT_EQ(word, value);
    }
  }
}

}  // namespace
}  // namespace xla
