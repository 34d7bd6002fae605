#include "xla/io/internal/basic/text.h"

#include <utility>

#include "xla/internal/text_reader.h"
#include "xla/internal/text_writer.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  TF_ASSIGN_OR_RETURN(Literal literal,
                      ReadIndexedText(source.file, options, /*strict=*/true));
  return ArchiveOf({"", std::move(literal)});
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto values, archive.entries.front().View());
  return WriteIndexedText(
      *values, [&](absl::string_view part) { return file.Write(part); });
}

}  // namespace

const Format kTextFormat = {
    .name = "text",
    .patterns = "*.txt",
    .holds = kDynamicSizes,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
