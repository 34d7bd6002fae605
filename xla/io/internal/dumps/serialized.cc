#include "xla/io/internal/dumps/serialized.h"

#include <utility>

#include "xla/io/internal/entry_source.h"
#include "xla/literal/literal_access.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source, Reading&) {
  TF_ASSIGN_OR_RETURN(const FileBytes whole, source.file.Read());
  absl::StatusOr<Literal> literal = Literal::DeserializeFromString(whole.bytes);
  TF_RETURN_IF_ERROR(WithContext(source.file.name(), literal.status()));
  return ArchiveOf({"", *std::move(literal)});
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(archive.entries.front()));
  absl::Status written;
  const absl::Status serialized =
      LiteralAccess::SerializeInParts(*values, [&](absl::string_view part) {
        if (written.ok()) written = file.Write(part);
      });
  TF_RETURN_IF_ERROR(WithContext(file.name(), serialized));
  return written;
}

}  // namespace

const Format kSerializedFormat = {
    .name = "serialized",
    .holds = kTuples | kDynamicSizes | kAnyLayout,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
