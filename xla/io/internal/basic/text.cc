#include "xla/io/internal/basic/text.h"

#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "xla/base/text_encoding.h"
#include "xla/io/internal/entry_source.h"
#include "xla/text/text_header.h"
#include "xla/text/text_reader.h"
#include "xla/text/text_writer.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  reading.used = {Remedy::kFill};
  TF_ASSIGN_OR_RETURN(
      Literal literal,
      ReadIndexedText(source.file, reading.options, /*strict=*/true));
  return ArchiveOf({"", std::move(literal)});
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(archive.entries.front()));
  return WriteIndexedText(
      *values, [&](absl::string_view part) { return file.Write(part); });
}

absl::StatusOr<std::string> TitleOf(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const InputFile text, DecodeText(file));
  TF_ASSIGN_OR_RETURN(const TextHeader header, ReadTextHeader(text));
  TF_RETURN_IF_ERROR(
      text.Part(header.position).ForEachBlock([](absl::string_view block) {
        return absl::StrContains(block, '#') || absl::StrContains(block, '/')
                   ? WouldLose("the comments among its values")
                   : absl::OkStatus();
      }));
  return text.Peek(header.position);
}

}  // namespace

bool HasTextHeader(const InputFile& file) {
  const absl::StatusOr<InputFile> text = DecodeText(file);
  return text.ok() && ReadTextHeader(*text).ok();
}

const Format kTextFormat = {
    .name = "text",
    .patterns = "*.txt",
    .holds = kDynamicSizes,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOf,
};

}  // namespace xla::internal
