#include "xla/io/internal/tensorflow/summary_entry.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/tensorflow/losses.h"
#include "xla/io/internal/tensorflow/message_file.h"
#include "xla/tensorflow/internal/summary_value.h"
#include "xla/tensorflow/tensor_proto.h"

namespace xla::internal {
namespace {

using Value = tf::Summary::Value;

constexpr char kPluginKey[] = "plugin";
constexpr char kContentKey[] = "plugin_content_base64";
constexpr char kDisplayNameKey[] = "display_name";
constexpr char kDescriptionKey[] = "description";
constexpr char kDataClassKey[] = "data_class";

std::string Lookup(const io::Metadata& metadata, const std::string& key) {
  const auto found = metadata.find(key);
  return found == metadata.end() ? "" : found->second;
}

io::Metadata MetadataOf(const tf::SummaryMetadata& about,
                        const tf::SummaryMetadata::PluginData& plugin) {
  io::Metadata metadata;
  const auto keep = [&](const char* key, absl::string_view text) {
    if (!text.empty()) metadata[key] = std::string(text);
  };
  keep(kPluginKey, plugin.plugin_name());
  keep(kContentKey, absl::Base64Escape(plugin.content()));
  keep(kDisplayNameKey, about.display_name());
  keep(kDescriptionKey, about.summary_description());
  if (about.data_class() != tf::DATA_CLASS_UNKNOWN) {
    keep(kDataClassKey, tf::DataClass_Name(about.data_class()));
  }
  return metadata;
}

// TensorBoard's reader gives up on a file with text that is not UTF-8.
absl::Status DescribeTag(const io::Metadata& metadata, Value& value) {
  const std::string name = Lookup(metadata, kDisplayNameKey);
  const std::string description = Lookup(metadata, kDescriptionKey);
  if (!IsUtf8(name) || !IsUtf8(description)) {
    return absl::InvalidArgumentError(
        "its display name and description must be UTF-8");
  }
  if (!name.empty()) value.mutable_metadata()->set_display_name(name);
  if (!description.empty()) {
    value.mutable_metadata()->set_summary_description(description);
  }
  // A class tells TensorBoard how to take the tensor of a plugin as it stands.
  if (tf::DataClass data_class = {};
      value.metadata().has_plugin_data() &&
      tf::DataClass_Parse(Lookup(metadata, kDataClassKey), &data_class)) {
    value.mutable_metadata()->set_data_class(data_class);
  }
  return absl::OkStatus();
}

absl::Status FillValue(const LiteralBase& array, const io::Metadata& metadata,
                       Value& value) {
  const Shape& shape = array.shape();
  std::string plugin = Lookup(metadata, kPluginKey);
  if (plugin == kImagesPlugin && IsImageShape(shape)) {
    TF_ASSIGN_OR_RETURN(*value.mutable_image(), EncodeImage(array));
    return absl::OkStatus();
  }
  const bool is_batch = plugin == kImagesPlugin && IsImageBatchShape(shape);
  TF_ASSIGN_OR_RETURN(*value.mutable_tensor(), is_batch
                                                   ? EncodeImageBatch(array)
                                                   : tf::ToTensorProto(array));
  if (plugin.empty() && ShapeUtil::IsScalarWithElementType(shape, F32)) {
    plugin = kScalarsPlugin;
  }
  // The images dashboard would take any tensor for encoded pictures.
  if (plugin.empty() || (plugin == kImagesPlugin && !is_batch) ||
      !IsUtf8(plugin)) {
    return absl::OkStatus();
  }
  auto& data = *value.mutable_metadata()->mutable_plugin_data();
  data.set_plugin_name(plugin);
  if (absl::Base64Unescape(Lookup(metadata, kContentKey),
                           data.mutable_content())) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the metadata ", kContentKey, " is not Base64"));
}

}  // namespace

io::Entry EntryOfValue(std::string name, const Value& value,
                       const tf::SummaryMetadata::PluginData& plugin,
                       std::shared_ptr<const SummaryFile> file,
                       FetchValue fetch) {
  absl::StatusOr<Shape> shape = ShapeOfValue(value, plugin.plugin_name());
  if (!shape.ok()) {
    return io::Entry::Unreadable(
        name, WithContext(EntryContext(file->name, name), shape.status()));
  }
  auto read = [name, plugin = plugin.plugin_name(), file = std::move(file),
               fetch = std::move(fetch)]() -> absl::StatusOr<Literal> {
    const std::string context = EntryContext(file->name, name);
    const auto value = fetch();
    TF_RETURN_IF_ERROR(WithContext(context, value.status()));
    absl::StatusOr<Literal> array = LiteralOfValue(
        **value, plugin, WithWarningContext(context, file->options));
    TF_RETURN_IF_ERROR(WithContext(context, array.status()));
    return array;
  };
  io::Entry entry =
      LazyEntry(std::move(name), *std::move(shape), std::move(read));
  entry.metadata() = MetadataOf(value.metadata(), plugin);
  NoteDataType(value.tensor().dtype(), entry);
  if (value.has_histo()) NoteSums(value.histo(), entry);
  return entry;
}

absl::StatusOr<Value> ValueOfEntry(const io::Entry& entry,
                                   absl::string_view tag,
                                   const OutputFile& file) {
  TF_RETURN_IF_ERROR(WithContext(file.name(), CheckTag(tag)));
  TF_ASSIGN_OR_RETURN(const auto array, entry.View());
  Value value;
  value.set_tag(std::string(tag));
  absl::Status filled = FillValue(*array, entry.metadata(), value);
  filled.Update(DescribeTag(entry.metadata(), value));
  TF_RETURN_IF_ERROR(
      WithContext(EntryContext(file.name(), entry.name()), filled));
  return value;
}

tf::SummaryMetadata::PluginData PluginDataOf(const Value& value) {
  tf::SummaryMetadata::PluginData plugin = value.metadata().plugin_data();
  plugin.set_plugin_name(std::string(PluginOf(value)));
  return plugin;
}

void KeepLastOfEachName(io::Archive& archive, const SummaryFile& file) {
  std::vector<io::Entry>& entries = archive.entries;
  absl::flat_hash_map<std::string, size_t> places;
  std::string repeated;
  for (size_t i = 0; i < entries.size(); ++i) {
    const auto [place, is_new] =
        places.try_emplace(entries[i].name(), places.size());
    if (!is_new) repeated = entries[i].name();
    if (place->second != i) entries[place->second] = std::move(entries[i]);
  }
  const size_t dropped = entries.size() - places.size();
  if (dropped == 0) return;
  entries.erase(entries.begin() + places.size(), entries.end());
  Warn(file.options.on_warning,
       absl::StrCat(file.name, ": ", Quoted(repeated),
                    " is repeated; the last value of a name counts, so ",
                    Counted(dropped, "value is", "values are"), " ignored"));
}

}  // namespace xla::internal
