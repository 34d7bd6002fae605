#include "xla/io/internal/tensorflow/summary_entry.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/tensorflow/message_file.h"
#include "xla/tensorflow/internal/summary_value.h"
#include "xla/tensorflow/tensor_proto.h"

namespace xla::internal {
namespace {

using Value = tf::Summary::Value;

constexpr char kPluginKey[] = "plugin";
constexpr char kContentKey[] = "plugin_content_base64";

std::string Lookup(const io::Metadata& metadata, const std::string& key) {
  const auto found = metadata.find(key);
  return found == metadata.end() ? "" : found->second;
}

absl::Status FillValue(const LiteralBase& array, const io::Metadata& metadata,
                       Value& value) {
  const Shape& shape = array.shape();
  std::string plugin = Lookup(metadata, kPluginKey);
  if (plugin == kImagesPlugin && IsImageShape(shape)) {
    TF_ASSIGN_OR_RETURN(*value.mutable_image(), EncodeImage(array));
    return absl::OkStatus();
  }
  TF_ASSIGN_OR_RETURN(*value.mutable_tensor(), tf::ToTensorProto(array));
  if (plugin.empty() && ShapeUtil::IsScalarWithElementType(shape, F32)) {
    plugin = kScalarsPlugin;
  }
  // The images dashboard would take a tensor for encoded pictures.
  if (plugin.empty() || plugin == kImagesPlugin || !IsUtf8(plugin)) {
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
  if (!plugin.plugin_name().empty()) {
    entry.metadata()[kPluginKey] = plugin.plugin_name();
  }
  if (!plugin.content().empty()) {
    entry.metadata()[kContentKey] = absl::Base64Escape(plugin.content());
  }
  return entry;
}

absl::StatusOr<Value> ValueOfEntry(const io::Entry& entry,
                                   absl::string_view tag,
                                   const OutputFile& file) {
  TF_RETURN_IF_ERROR(WithContext(file.name(), CheckTag(tag)));
  TF_ASSIGN_OR_RETURN(const auto array, entry.View());
  Value value;
  value.set_tag(std::string(tag));
  TF_RETURN_IF_ERROR(WithContext(EntryContext(file.name(), entry.name()),
                                 FillValue(*array, entry.metadata(), value)));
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
