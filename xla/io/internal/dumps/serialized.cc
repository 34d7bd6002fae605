#include "xla/io/internal/dumps/serialized.h"

#include <utility>

#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"
#include "xla/literal/literal_access.h"

namespace xla::internal {
namespace {

absl::StatusOr<Literal> Deserialize(const InputFile& bytes,
                                    absl::string_view context) {
  TF_ASSIGN_OR_RETURN(const FileBytes whole, bytes.Read());
  absl::StatusOr<Literal> literal = Literal::DeserializeFromString(whole.bytes);
  TF_RETURN_IF_ERROR(WithContext(context, literal.status()));
  return literal;
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading&) {
  TF_ASSIGN_OR_RETURN(Literal literal,
                      Deserialize(source.file, source.file.name()));
  return ArchiveOf({"", std::move(literal)});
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

absl::StatusOr<io::Entry> SerializedEntry(const std::string& name,
                                          const InputFile& bytes) {
  const std::string context = EntryContext(bytes.name(), name);
  uint64_t length = 0;
  TF_RETURN_IF_ERROR(
      bytes.Part(0, sizeof(length)).CopyTo(reinterpret_cast<char*>(&length)));
  const InputFile rest = bytes.Part(sizeof(length));
  if (length > static_cast<uint64_t>(rest.size())) {
    return absl::DataLossError(context + ": its shape is cut short");
  }
  TF_ASSIGN_OR_RETURN(const std::string message, rest.Peek(length));
  TF_ASSIGN_OR_RETURN(const Shape shape, ShapeFromBytes(message, context));
  return LazyEntry(name, shape, [=] { return Deserialize(bytes, context); });
}

const Format kSerializedFormat = {
    .name = "serialized",
    .holds = kTuples | kDynamicSizes | kAnyLayout,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
