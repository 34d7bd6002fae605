// A file of one Summary, whose tags are the entries.

#include <memory>
#include <string>

#include "xla/io/internal/proto_file.h"
#include "xla/io/internal/tensorflow/formats.h"
#include "xla/io/internal/tensorflow/losses.h"
#include "xla/io/internal/tensorflow/message_file.h"
#include "xla/io/internal/tensorflow/summary_entry.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/python_text.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  const auto summary = std::make_shared<tf::Summary>();
  TF_RETURN_IF_ERROR(ReadEitherProto(source.file, *summary));
  const auto file = std::make_shared<const SummaryFile>(
      SummaryFile{source.file.name(), options});
  io::Archive archive;
  for (const tf::Summary::Value& value : summary->value()) {
    if (TagOf(value).empty()) {
      return absl::InvalidArgumentError(file->name +
                                        ": not a Summary: a value has no tag");
    }
    std::shared_ptr<const tf::Summary::Value> kept(summary, &value);
    archive.entries.push_back(EntryOfValue(TagOf(value), value,
                                           PluginDataOf(value), file,
                                           [kept] { return kept; }));
  }
  if (archive.entries.empty()) {
    return absl::InvalidArgumentError(file->name +
                                      ": not a Summary: it has no values");
  }
  KeepLastOfEachName(archive, *file);
  return archive;
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  if (archive.entries.empty()) {
    return absl::InvalidArgumentError(file.name() +
                                      ": a Summary needs at least one value");
  }
  WarnOfLosses(archive, file.name(), options);
  tf::Summary summary;
  for (const io::Entry& entry : archive.entries) {
    TF_ASSIGN_OR_RETURN(*summary.add_value(),
                        ValueOfEntry(entry, entry.name(), file));
  }
  return IsTextProtoName(file.name()) ? file.Write(PythonText(summary))
                                      : WriteBinaryProto(summary, file);
}

}  // namespace

const Format kSummaryFormat = {
    .name = "summary",
    .holds = kManyEntries,
    .has_type = TensorFlowHas,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
