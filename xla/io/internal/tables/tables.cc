#include "xla/io/internal/tables/tables.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/tables/survey.h"
#include "xla/io/internal/tables/table_reader.h"
#include "xla/io/internal/tables/table_writer.h"
#include "xla/numeric/element_type.h"
#include "xla/text/text_header.h"

namespace xla::internal {
namespace {

using tables::Heading;
using tables::Separator;
using tables::TableText;

// Enough for the titles and the start of the first row.
constexpr int64_t kSniffedBytes = int64_t{64} << 10;

absl::StatusOr<FileBytes> ReadText(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const std::string front, file.Peek(4));
  if (front == "PK\3\4" || front == "\xd0\xcf\x11\xe0") {
    return Invalid(file.name(), ": this is a workbook; save the sheet as CSV");
  }
  TF_ASSIGN_OR_RETURN(const InputFile decoded, DecodeText(file));
  return decoded.Read();
}

template <char kSeparator>
absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  TF_ASSIGN_OR_RETURN(const FileBytes text, ReadText(source.file));
  TF_ASSIGN_OR_RETURN(
      Literal values,
      tables::ReadTable({source.file.name(), text.bytes}, kSeparator, reading));
  return ArchiveOf({"", std::move(values)});
}

template <char kSeparator>
absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(archive.entries.front()));
  return tables::WriteTable(*values, kSeparator, file, options);
}

// A header is kept as it is, so the rows must be written in its manner.
absl::StatusOr<std::string> TitleOf(const InputFile& file, char written) {
  TF_ASSIGN_OR_RETURN(const FileBytes text, ReadText(file));
  const TableText table = {file.name(), text.bytes};
  const char separator = tables::FindSeparator(table.text, written)
                             .value_or(Separator{written})
                             .mark;
  TF_ASSIGN_OR_RETURN(const Heading heading, FindHeading(table, separator));
  TF_ASSIGN_OR_RETURN(const tables::Survey survey,
                      SurveyTable(table, heading, separator));
  if (absl::StrContains(heading.body, '#')) {
    return WouldLose("the comments among its values");
  }
  if (survey.columns.size() != heading.first.Width()) {
    return WouldLose("its labels or empty columns");
  }
  const bool has_header = !heading.header.cells.empty();
  if (has_header && survey.columns.size() > 1 &&
      (separator != written || survey.rows == 1)) {
    return WouldLose("the columns of its header");
  }
  return std::string(
      text.bytes.substr(0, text.bytes.size() - heading.body.size()));
}

template <char kSeparator>
constexpr Format TableFormat(absl::string_view name,
                             absl::string_view patterns) {
  return {
      .name = name,
      .patterns = patterns,
      .open = Open<kSeparator>,
      .write = Write<kSeparator>,
      .title_to_keep =
          [](const InputFile& file) { return TitleOf(file, kSeparator); },
  };
}

// The table format that suits the start of a file, or null.
const Format* TableFormatOf(const TableText& front) {
  const bool is_binary = absl::c_any_of(front.text, [](char c) {
    return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c);
  });
  if (is_binary) return nullptr;
  const std::optional<Separator> separator =
      tables::FindSeparator(front.text, tables::kSpaces);
  if (!separator) return nullptr;
  // Prose, too, has a number here and there among its words.
  if (!separator->splits_values &&
      (separator->mark == tables::kSpaces ||
       !FindHeading(front, separator->mark).ok())) {
    return nullptr;
  }
  if (separator->mark == ',' || separator->mark == ';') return &kCsvFormat;
  return separator->mark == '\t' && separator->splits_values ? &kTsvFormat
                                                             : &kSavetxtFormat;
}

}  // namespace

const Format kCsvFormat = TableFormat<','>("csv", "*.csv");
const Format kTsvFormat = TableFormat<'\t'>("tsv", "*.tsv *.tab");
const Format kSavetxtFormat = TableFormat<tables::kSpaces>("savetxt", "");

const Format* TextOrTable(const Format& named, const InputFile& file,
                          const io::ReadOptions& options) {
  const bool is_table = &named == &kCsvFormat || &named == &kTsvFormat;
  // Any text would also do for an array of bytes.
  const bool may_be_raw =
      named.is_headerless && options.shape &&
      ElementTypeOf(options.shape->element_type()).bytes > 1;
  if (!is_table && !may_be_raw && &named != &kTextFormat) return &named;
  const absl::StatusOr<InputFile> decoded =
      DecodeText(file.Part(0, kSniffedBytes));
  if (!decoded.ok()) return &named;
  const absl::Status header = ReadTextHeader(*decoded).status();
  if (is_table) return header.ok() ? &kTextFormat : &named;
  if (header.ok()) return &named;

  std::string front = decoded->Peek(decoded->size()).value_or("");
  if (file.size() > kSniffedBytes) {
    front.resize(front.find_last_of(" \t,;\r\n") + 1);
  } else if (may_be_raw && !absl::EndsWith(front, "\n")) {
    return &named;
  }
  const Format* table = TableFormatOf({file.name(), front});
  return table != nullptr && RemedyOf(header) == Remedy::kInputFormat ? table
                                                                      : &named;
}

}  // namespace xla::internal
