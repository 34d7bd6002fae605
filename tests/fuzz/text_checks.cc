#include "tests/fuzz/text_checks.h"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "tests/fuzz/checks.h"
#include "xla/base/logging.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/index_util.h"
#include "xla/internal/text_header.h"
#include "xla/internal/text_line.h"
#include "xla/internal/text_scanner.h"
#include "xla/numeric/element_type.h"
#include "xla/tensor_slice.h"
#include "xla/tensor_slice.pb.h"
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
  // The scanner leaves the last lines to the line parser, so add some.
  constexpr size_t kBlankLines = 256;
  std::vector<char> padded(text.size() + kBlankLines, '\n');
  text.copy(padded.data(), text.size());
  text = absl::string_view(padded.data(), padded.size());
  const auto header =
      internal::ReadTextHeader(internal::InputFile::Borrow("input", text));
  if (!header.ok()) return;

  const Shape& shape = header->shape;
  internal::CellScanner scanner(text, shape, header->body, false);
  absl::Status status;
  std::string scratch;
  for (absl::string_view rest = header->body; !rest.empty();) {
    const auto line = internal::ConsumeLine(rest, scratch);
    if (line.ok() && line->empty()) continue;
    DimensionVector index;
    internal::ElementBytes value = {};
    status = line.ok() ? internal::ParseCellLine(*line, shape, false, index,
                                                 value.data())
                       : line.status();
    if (!status.ok()) break;
    CHECK(scanner.Next()) << scanner.status();
    CHECK_EQ(scanner.offset(),
             IndexUtil::MultidimensionalIndexToLinearIndex(shape, index));
    const int bytes = internal::ElementTypeOf(shape.element_type()).bytes;
    CHECK_EQ(std::memcmp(scanner.value(), value.data(), bytes), 0) << *line;
  }
  CHECK(!scanner.Next());
  CHECK_EQ(scanner.status(), status);
}

void CheckNumberText(absl::string_view text) {
  CheckFloat(std::string(text), F32, std::strtof);
  CheckFloat(std::string(text), F64, std::strtod);
}

}  // namespace xla::fuzz
