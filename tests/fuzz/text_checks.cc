#include "tests/fuzz/text_checks.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/fuzz/checks.h"
#include "xla/base/logging.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/index_util.h"
#include "xla/numeric/element_type.h"
#include "xla/tensor_slice.h"
#include "xla/tensor_slice.pb.h"
#include "xla/text/text_header.h"
#include "xla/text/text_line.h"
#include "xla/text/text_scanner.h"
#include "xla/text_literal_reader.h"

namespace xla::fuzz {
namespace {

template <typename Value, typename Print>
bool ParsesAndPrints(absl::StatusOr<Value> (*parse)(absl::string_view),
                     Print print, absl::string_view text) {
  const absl::StatusOr<Value> value = parse(text);
  if (!value.ok()) {
    CheckMessage(value.status().message());
    return false;
  }
  const std::string printed = print(*value);
  const absl::StatusOr<Value> again = parse(printed);
  CHECK_OK(again.status()) << printed;
  CHECK(*again == *value) << printed;
  return true;
}

template <typename Float>
void CheckFloat(const std::string& text, PrimitiveType type,
                Float (*reference)(const char*, char**)) {
  Float value = 0;
  if (!internal::ParseValue(text, type, /*may_overflow=*/true, &value).ok()) {
    return;
  }
  char* end = nullptr;
  const Float expected = reference(text.c_str(), &end);
  if (end != text.data() + text.size() || std::isnan(expected)) return;
  CHECK(value == expected && std::signbit(value) == std::signbit(expected))
      << text;
}

// What the body of indexed text gives, up to its end or its first error.
struct Cells {
  std::vector<int64_t> offsets;
  std::string values;
  absl::Status status;
};

Cells ParseCells(absl::string_view text, const internal::TextHeader& header) {
  const Shape& shape = header.shape;
  const int width = internal::ElementTypeOf(shape.element_type()).bytes;
  Cells cells;
  std::string scratch;
  for (absl::string_view rest = text.substr(header.body); !rest.empty();) {
    const auto line = internal::ConsumeLine(rest, scratch);
    if (line.ok() && line->empty()) continue;
    DimensionVector index;
    internal::ElementBytes value = {};
    cells.status = line.ok() ? internal::ParseCellLine(*line, shape, false,
                                                       index, value.data())
                             : line.status();
    if (!cells.status.ok()) break;
    cells.offsets.push_back(
        IndexUtil::MultidimensionalIndexToLinearIndex(shape, index));
    cells.values.append(value.data(), width);
  }
  return cells;
}

Cells ScanCells(absl::string_view text, const internal::TextHeader& header,
                bool in_batches) {
  const int width = internal::ElementTypeOf(header.shape.element_type()).bytes;
  internal::CellScanner scanner(text, header.shape, text.substr(header.body),
                                false);
  internal::CellBatch batch;
  Cells cells;
  while (true) {
    if (in_batches) scanner.NextBatch(batch);
    cells.offsets.insert(cells.offsets.end(), batch.offsets.begin(),
                         batch.offsets.begin() + batch.count);
    cells.values.append(batch.values.data(), batch.count * width);
    if (!scanner.Next()) break;
    cells.offsets.push_back(scanner.offset());
    cells.values.append(scanner.value(), width);
  }
  cells.status = scanner.status();
  return cells;
}

}  // namespace

void CheckShapeText(absl::string_view text) {
  const auto print = [](const Shape& shape) { return shape.ToString(true); };
  if (!ParsesAndPrints(ParseShape, print, text)) return;
  const Shape shape = ParseShape(text).value();
  CHECK_EQ(Shape::FromProto(shape.ToProto()).value(), shape);
}

void CheckLayoutText(absl::string_view text) {
  ParsesAndPrints(
      ParseLayout, [](const Layout& layout) { return layout.ToString(); },
      text);
}

void CheckSliceText(absl::string_view text) {
  const auto print = [](const TensorSlice& slice) { return slice.ToString(); };
  if (!ParsesAndPrints(TensorSlice::Parse, print, text)) return;
  const TensorSlice slice = TensorSlice::Parse(text).value();
  const absl::Status fits = slice.ToBox({4, 1000}).status();
  if (fits.ok()) {
    CHECK_EQ(TensorSlice::FromProto(slice.ToProto()).value(), slice);
  } else {
    CheckMessage(fits.message());
  }
}

void CheckPoliciesAgree(absl::string_view bytes) {
  TextReadOptions options = {CheckedOptions()};
  const std::string name = ScratchPath("input");
  options.strict = false;
  const auto lenient = TextLiteralReader::ReadString(bytes, options, name);
  CheckFileError(lenient.status());
  options.strict = true;
  const auto strict = TextLiteralReader::ReadString(bytes, options, name);
  CheckFileError(strict.status());
  if (!strict.ok()) return;
  CHECK_OK(lenient.status());
  CHECK(*lenient == *strict);
}

void CheckScannerAgrees(absl::string_view text) {
  // The scanner leaves the end of a text to the line parser, so add a comment.
  const std::string longer = absl::StrCat(text, "\n", std::string(256, '#'));
  const std::vector<char> bytes(longer.begin(), longer.end());
  text = absl::string_view(bytes.data(), bytes.size());
  const auto header =
      internal::ReadTextHeader(internal::InputFile::Borrow("input", text));
  if (!header.ok()) return;

  const Cells expected = ParseCells(text, *header);
  for (const bool in_batches : {false, true}) {
    const Cells scanned = ScanCells(text, *header, in_batches);
    CHECK_EQ(scanned.status, expected.status);
    CHECK(scanned.offsets == expected.offsets);
    CHECK(scanned.values == expected.values);
  }
}

void CheckNumberText(absl::string_view text) {
  CheckFloat(std::string(text), F32, std::strtof);
  CheckFloat(std::string(text), F64, std::strtod);
}

}  // namespace xla::fuzz
