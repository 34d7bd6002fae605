#include "xla/tensorboard/internal/summary_entry.h"

#include <initializer_list>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"
#include "xla/literal_util.h"
#include "xla/tensorboard/internal/summary_value.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/losses.h"
#include "xla/tensorflow/internal/message_file.h"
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

// Takes out of `value` what can be large: the image or sound, or else all of
// its histogram or tensor.
std::string TakePayload(Value& value) {
  if (value.has_image()) {
    return std::exchange(*value.mutable_image()->mutable_encoded_image_string(),
                         {});
  }
  if (value.has_audio()) {
    return std::exchange(*value.mutable_audio()->mutable_encoded_audio_string(),
                         {});
  }
  if (value.has_histo()) {
    return std::exchange(*value.mutable_histo(), {}).SerializeAsString();
  }
  if (!value.has_tensor()) return "";
  return std::exchange(*value.mutable_tensor(), {}).SerializeAsString();
}

bool PutPayload(std::string payload, Value& value) {
  if (value.has_image()) {
    value.mutable_image()->set_encoded_image_string(std::move(payload));
  } else if (value.has_audio()) {
    value.mutable_audio()->set_encoded_audio_string(std::move(payload));
  } else if (value.has_histo()) {
    return value.mutable_histo()->ParseFromString(payload);
  } else if (value.has_tensor()) {
    return value.mutable_tensor()->ParseFromString(payload);
  }
  return true;
}

// The data is the payload, and the header the rest of the value.
StoredForm StoredFormOf(Value value,
                        const std::shared_ptr<const SummaryFile>& file,
                        const FetchValue& fetch) {
  StoredForm stored = {kSummaryValueEncoding,
                       [file, fetch]() -> absl::StatusOr<InputFile> {
                         TF_ASSIGN_OR_RETURN(const auto whole, fetch());
                         Value copy = *whole;
                         return InputFile::Own(file->name, TakePayload(copy));
                       }};
  if (value.has_histo()) {
    stored.surplus = std::make_shared<const io::Entry>(
        "(sums)",
        LiteralUtil::CreateR1<double>({value.histo().num(), value.histo().sum(),
                                       value.histo().sum_squares()}));
  }
  TakePayload(value);
  value.clear_tag();
  value.clear_node_name();
  stored.header = value.SerializeAsString();
  if (!IsMetadataAlone(value)) value.clear_metadata();
  stored.description = value.SerializeAsString();
  return stored;
}

absl::StatusOr<Value> RestoreValue(const io::Entry& entry) {
  TF_ASSIGN_OR_RETURN(std::string payload, entry.StoredBytes());
  Value value;
  TF_RET_CHECK(value.ParseFromString(entry.stored()->header) &&
               PutPayload(std::move(payload), value));
  // A log may name the plugin at the first step of a tag only.
  const std::string plugin = Lookup(entry.metadata(), kPluginKey);
  if (!plugin.empty() && PluginOf(value).empty()) {
    value.mutable_metadata()->mutable_plugin_data()->set_plugin_name(plugin);
  }
  return value;
}

}  // namespace

io::Entry EntryOfValue(std::string name, const Value& value,
                       const tf::SummaryMetadata::PluginData& plugin,
                       const std::shared_ptr<const SummaryFile>& file,
                       const FetchValue& fetch) {
  const absl::StatusOr<Shape> shape = ShapeOfValue(value, plugin.plugin_name());
  if (!shape.ok()) {
    const absl::Status reason =
        WithContext(EntryContext(file->name, name), shape.status());
    if (!absl::IsUnimplemented(reason))
      return io::Entry::Unreadable(name, reason);
    io::Entry opaque =
        OpaqueEntry(name, reason, StoredFormOf(value, file, fetch));
    opaque.metadata() = MetadataOf(value.metadata(), plugin);
    return opaque;
  }
  for (const google::protobuf::Message* part :
       std::initializer_list<const google::protobuf::Message*>{
           &value, &value.tensor(), &value.histo(), &value.image()}) {
    WarnOfUnknownField(*part, file->name, file->options.on_warning);
  }
  auto read = [name, plugin = plugin.plugin_name(), file,
               fetch]() -> absl::StatusOr<Literal> {
    const std::string context = EntryContext(file->name, name);
    TF_ASSIGN_OR_RETURN(const auto value, fetch());
    absl::StatusOr<Literal> array = LiteralOfValue(
        *value, plugin, WithWarningContext(context, file->options));
    TF_RETURN_IF_ERROR(WithContext(context, array.status()));
    return array;
  };
  io::Entry entry = LazyEntry(std::move(name), *shape, std::move(read));
  entry.metadata() = MetadataOf(value.metadata(), plugin);
  const tf::DataType dtype = value.tensor().dtype();
  NoteDataType(dtype, entry);
  if (value.has_histo()) NoteSums(value.histo(), entry);
  const bool is_encoded = value.has_image() || value.has_histo() ||
                          dtype == tf::DT_STRING || IsQuantized(dtype);
  return is_encoded ? EncodedEntry(entry, StoredFormOf(value, file, fetch))
                    : entry;
}

absl::StatusOr<Value> ValueOfEntry(const io::Entry& entry,
                                   absl::string_view tag,
                                   const OutputFile& file) {
  TF_RETURN_IF_ERROR(WithContext(file.name(), CheckTag(tag)));
  Value value;
  absl::Status filled;
  if (entry.stored() != nullptr) {
    TF_ASSIGN_OR_RETURN(value, RestoreValue(entry));
  } else {
    TF_ASSIGN_OR_RETURN(const auto array, ValuesOf(entry));
    filled = FillValue(*array, entry.metadata(), value);
  }
  value.set_tag(std::string(tag));
  filled.Update(DescribeTag(entry.metadata(), value));
  TF_RETURN_IF_ERROR(
      WithContext(EntryContext(file.name(), entry.name()), filled));
  return value;
}

bool IsMetadataAlone(const Value& value) {
  return value.value_case() == Value::VALUE_NOT_SET ||
         PluginOf(value) == kHyperparametersPlugin;
}

tf::SummaryMetadata::PluginData PluginDataOf(const Value& value) {
  tf::SummaryMetadata::PluginData plugin = value.metadata().plugin_data();
  plugin.set_plugin_name(std::string(PluginOf(value)));
  return plugin;
}

}  // namespace xla::internal
