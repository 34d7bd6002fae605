// A file of one Summary, whose tags are the entries.

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/proto_file.h"
#include "xla/tensorboard/internal/formats.h"
#include "xla/tensorboard/internal/summary_entry.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/losses.h"
#include "xla/tensorflow/internal/message_file.h"
#include "xla/tensorflow/internal/python_text.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  const auto summary = std::make_shared<tf::Summary>();
  TF_RETURN_IF_ERROR(ReadEitherProto(source.file, *summary));
  const auto file = std::make_shared<const SummaryFile>(
      SummaryFile{source.file.name(), options});
  io::Archive archive;
  std::map<std::string, size_t> places;
  std::string repeated;
  for (const tf::Summary::Value& value : summary->value()) {
    if (TagOf(value).empty()) {
      return absl::InvalidArgumentError(file->name +
                                        ": not a Summary: a value has no tag");
    }
    std::shared_ptr<const tf::Summary::Value> kept(summary, &value);
    io::Entry entry = EntryOfValue(TagOf(value), value, PluginDataOf(value),
                                   file, [kept] { return kept; });
    const auto [place, is_new] = places.emplace(TagOf(value), places.size());
    if (is_new) {
      archive.entries.push_back(std::move(entry));
    } else {
      archive.entries[place->second] = std::move(entry);
      repeated = TagOf(value);
    }
  }
  if (archive.entries.empty()) {
    return absl::InvalidArgumentError(file->name +
                                      ": not a Summary: it has no values");
  }
  if (!repeated.empty()) {
    Warn(options.on_warning,
         absl::StrCat(file->name, ": ", Quoted(repeated),
                      " is repeated; the last value counts"));
  }
  WarnOfUnknownField(*summary, file->name, options.on_warning);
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
    .carries = kSummaryValueEncoding,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOfEitherProto,
};

}  // namespace xla::internal
