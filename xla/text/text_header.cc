#include "xla/text/text_header.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/base/status_macros.h"
#include "xla/layout_util.h"
#include "xla/literal/literal_errors.h"
#include "xla/shape/shape_parser.h"
#include "xla/text/text_line.h"

namespace xla::internal {
namespace {

// Also bounds the time that it takes to refuse a file of another kind.
constexpr int kMaxTitleLines = 100;

constexpr ShapeSyntax kSyntax = {.any_case_types = true};

bool Matches(const RE2& pattern, absl::string_view line) {
  return RE2::PartialMatch({line.data(), line.size()}, pattern);
}

bool ResemblesHeader(absl::string_view line) {
  static const LazyRE2 kArrayOrTuple = {R"(^[\s(]*\w+\s*\[)", RE2::Latin1};
  return Matches(*kArrayOrTuple, line);
}

bool ResemblesCell(absl::string_view line) {
  static const LazyRE2 kIndex = {R"(^\([-+\d\s,]*\)\s*(:|$))", RE2::Latin1};
  return Matches(*kIndex, line);
}

absl::Status ParseSizes(absl::string_view text, TextHeader& header) {
  absl::string_view list = text;
  const Shape& shape = header.shape;
  if (absl::ConsumePrefix(&list, "(") && absl::ConsumeSuffix(&list, ")")) {
    for (const absl::string_view field : absl::StrSplit(list, ',')) {
      const int i = static_cast<int>(header.sizes.size());
      int64_t size = 0;
      const bool fits =
          i < shape.rank() && absl::SimpleAtoi(field, &size) && size >= 0 &&
          size <= shape.dimensions(i) &&
          (shape.is_dynamic_dimension(i) || size == shape.dimensions(i));
      header.sizes.push_back(size);
      if (!fits) {
        header.sizes.clear();
        break;
      }
    }
  }
  if (header.sizes.size() == shape.dimensions().size()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(text), " does not give each dimension of ",
                   Abbreviated(shape.ToString()), " a size within its bound"));
}

absl::StatusOr<TextHeader> ParseHeader(absl::string_view line) {
  TextHeader header;
  TF_ASSIGN_OR_RETURN(header.shape, ConsumeShape(&line, kSyntax));
  const Shape& shape = header.shape;
  if (!LayoutUtil::IsDenseArray(shape) || shape.is_unbounded_dynamic()) {
    return absl::UnimplementedError(
        absl::StrCat("indexed text holds one dense array of known size, not ",
                     Abbreviated(shape.ToString(/*print_layout=*/true))));
  }
  line = absl::StripLeadingAsciiWhitespace(line);
  if (line.empty()) return header;
  if (!shape.is_dynamic() || line[0] != '(') {
    return Invalid(Quoted(line), " follows the shape");
  }
  TF_RETURN_IF_ERROR(ParseSizes(line, header));
  return header;
}

absl::Status OtherFormat(absl::Status error) {
  return WithRemedy(Remedy::kInputFormat, std::move(error));
}

// `front` is the start of `file`. Gives nothing if that is too short to tell.
absl::StatusOr<std::optional<TextHeader>> FindHeader(const InputFile& file,
                                                     absl::string_view front) {
  const bool is_whole = static_cast<int64_t>(front.size()) == file.size();
  absl::string_view text = front;
  absl::Status near_miss;
  std::string scratch;
  for (int titles = 0; !text.empty() && titles <= kMaxTitleLines;) {
    const int64_t position = text.data() - front.data();
    const absl::StatusOr<absl::string_view> line = ConsumeLine(text, scratch);
    if (!line.ok()) return AtLine(file, position, line.status());
    if (text.empty() && !is_whole) return std::nullopt;
    if (line->empty()) continue;
    if (absl::StrContains(*line, '\0')) {
      return OtherFormat(AtLine(
          file, position,
          Invalid("a zero byte: this is a binary file, or UTF-16 without "
                  "a byte-order mark; if it is binary, name its format")));
    }
    absl::StatusOr<TextHeader> header = ParseHeader(*line);
    if (header.ok()) {
      header->position = position;
      header->body = static_cast<int64_t>(front.size() - text.size());
      return *std::move(header);
    }
    if (ResemblesHeader(*line)) {
      near_miss = AtLine(file, position, header.status());
    } else if (ResemblesCell(*line)) {
      if (!near_miss.ok()) break;
      return AtLine(
          file, position,
          Invalid("expected a header such as f32[2,3] above the cell ",
                  Quoted(*line)));
    }
    ++titles;
  }
  if (!near_miss.ok()) return near_miss;
  if (front.empty()) {
    return absl::OutOfRangeError(file.name() + ": the file is empty");
  }
  return OtherFormat(Invalid(file.name(),
                             ": no header such as f32[2,3] was found",
                             text.empty() ? "" : " at the top",
                             "; if this is not indexed text, name its format"));
}

}  // namespace

absl::StatusOr<TextHeader> ReadTextHeader(const InputFile& file) {
  std::string scratch;
  for (int64_t size = 4096;; size *= 4) {
    TF_ASSIGN_OR_RETURN(const absl::string_view front,
                        file.Part(0, size).Read(scratch));
    TF_ASSIGN_OR_RETURN(std::optional<TextHeader> header,
                        FindHeader(file, front));
    if (header) return *std::move(header);
  }
}

}  // namespace xla::internal
