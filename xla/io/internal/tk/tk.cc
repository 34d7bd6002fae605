#include "xla/io/internal/tk/tk.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/stored_array.h"
#include "xla/io/internal/tk/tk_tables.h"
#include "xla/io/internal/tk/tk_writer.h"
#include "xla/literal/literal_errors.h"
#include "xla/shape/shape_parser.h"

namespace xla::internal {
namespace {

// A file that is all in memory.
struct WholeFile {
  InputFile file;
  absl::string_view bytes;
  std::shared_ptr<const void> owner = {};

  static absl::StatusOr<WholeFile> Read(const InputFile& file) {
    // No FlatBuffer is that large, and an empty one is refused too.
    if (file.size() > kMaxTkBytes) return WholeFile{file, {}};
    TF_ASSIGN_OR_RETURN(const FileBytes whole, file.Read());
    return WholeFile{file, whole.bytes, whole.owner};
  }

  const std::string& name() const { return file.name(); }
};

absl::Status NotVerified(const WholeFile& file, absl::string_view table) {
  return absl::DataLossError(
      absl::StrCat(file.name(), ": not a FlatBuffer with a ", table,
                   " at its root: it is cut short, damaged, above 2 GiB or of "
                   "another format"));
}

// Removes the line with the shape from the end of `info`, if there is one.
std::optional<absl::StatusOr<Shape>> TakeRecordedShape(io::Metadata& metadata) {
  const auto info = metadata.find("info");
  if (info == metadata.end()) return std::nullopt;
  const size_t line_end = info->second.rfind('\n');
  absl::string_view line = absl::string_view(info->second).substr(line_end + 1);
  if (!absl::ConsumePrefix(&line, kTkShapeMark)) return std::nullopt;
  absl::StatusOr<Shape> shape = ParseWholeShape(line);
  // Other text may start with the mark, but not with the start of a shape too.
  if (!shape.ok() && !absl::StartsWith(line, "f32[")) return std::nullopt;
  if (line_end == std::string::npos) {
    metadata.erase(info);
  } else {
    info->second.resize(line_end);
  }
  return shape;
}

absl::StatusOr<Shape> FitShape(const Shape& shape, absl::string_view origin,
                               int64_t count) {
  TF_RETURN_IF_ERROR(CheckLiteralShape(shape));
  if (shape.element_type() != F32 || shape.is_dynamic() ||
      ShapeUtil::ElementsIn(shape) != count) {
    return Invalid("the data is ", Counted(count, "f32 value"),
                   ", which do not make the ", Brief(shape), " of ", origin);
  }
  Shape plain = ShapeUtil::MakeShape(F32, shape.dimensions());
  if (shape.has_layout()) {
    *plain.mutable_layout() = Layout(shape.layout().minor_to_major());
  }
  return plain;
}

absl::StatusOr<io::Entry> ReadTensor(const WholeFile& file,
                                     const std::string& name,
                                     const TkTable& tensor,
                                     const io::ReadOptions& options) {
  const absl::string_view data = tensor.items.value_or("");
  const int64_t count = tensor.count();
  io::Metadata metadata = {{"shape", absl::StrCat(tensor.shape)},
                           {"size", absl::StrCat(tensor.size)},
                           {"data_length", absl::StrCat(count)}};
  if (tensor.info) metadata["info"] = std::string(*tensor.info);
  const auto recorded = TakeRecordedShape(metadata);
  absl::StatusOr<Shape> shape = ShapeUtil::MakeShape(F32, {count});
  if (options.shape) {
    shape = FitShape(*options.shape, "the given shape", count);
  } else if (recorded) {
    shape = recorded->ok() ? FitShape(**recorded, "its info", count)
                           : WithContext("its info", recorded->status());
  }
  TF_RETURN_IF_ERROR(
      WithContext(EntryContext(file.name(), name), shape.status()));
  const int64_t offset = data.empty() ? 0 : data.data() - file.bytes.data();
  io::Entry entry = StoredEntry(
      name, {file.file.Part(offset, data.size()), *std::move(shape)},
      options.on_warning);
  entry.metadata() = std::move(metadata);
  return entry;
}

// Zeros may be padding.
void WarnOfOtherBytes(const WholeFile& file, size_t end,
                      const WarningCallback& on_warning) {
  if (file.bytes.find_first_not_of('\0', end) == std::string::npos) return;
  Warn(on_warning,
       absl::StrCat(file.name(), ": the bytes from ", end,
                    " on belong to no known field and are ignored"));
}

bool LooksLikeTensor(const WholeFile& file) {
  const auto tensor = TkReader(file.bytes).Root(TkKind::kTensor);
  return tensor && tensor->items;
}

bool LooksLikeMap(const WholeFile& file) {
  const auto map = TkReader(file.bytes).Root(TkKind::kMap);
  return map && map->count() > 0;
}

absl::StatusOr<io::Archive> OpenTensor(const Source& source, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  reading.used = {Remedy::kShape};
  TF_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Read(source.file));
  TkReader reader(file.bytes);
  const auto tensor = reader.Root(TkKind::kTensor);
  if (!tensor) return NotVerified(file, "Tensor");
  // Every TensorMap is also a valid Tensor without data.
  if (!tensor->items && LooksLikeMap(file)) {
    return Invalid(file.name(),
                   ": the root is a TensorMap; use the format tk_map");
  }
  TF_ASSIGN_OR_RETURN(io::Entry entry,
                      ReadTensor(file, std::string(tensor->name.value_or("")),
                                 *tensor, options));
  WarnOfOtherBytes(file, reader.end(), options.on_warning);
  return ArchiveOf(std::move(entry));
}

// Any number of tensors can point at the same table, strings and data.
absl::StatusOr<std::vector<TkTable>> TensorsOf(const WholeFile& file,
                                               const TkTable& map,
                                               int64_t max_expansion_bytes) {
  constexpr int64_t kEntryBytes = 1024;  // About what one takes in memory.
  int64_t expansion = -static_cast<int64_t>(file.bytes.size());
  std::vector<TkTable> tensors;
  for (int64_t i = 0; i < map.count(); ++i) {
    const TkTable& tensor =
        tensors.emplace_back(TkReader(file.bytes).TensorOf(map, i));
    expansion += kEntryBytes + tensor.name.value_or("").size() +
                 tensor.info.value_or("").size() + 4 * tensor.count();
    if (expansion > max_expansion_bytes) {
      return WithContext(file.name(),
                         ExpansionError("the tensors", max_expansion_bytes));
    }
  }
  return tensors;
}

// Nothing makes the names in a map distinct, so a repeated one gets "#2".
std::vector<std::string> DistinctNames(const WholeFile& file,
                                       const std::vector<TkTable>& tensors,
                                       const WarningCallback& on_warning) {
  std::map<std::string, int64_t> uses;
  for (const TkTable& tensor : tensors) {
    uses[std::string(tensor.name.value_or(""))] = 0;
  }
  std::vector<std::string> names;
  for (const TkTable& tensor : tensors) {
    const std::string own(tensor.name.value_or(""));
    std::string& name = names.emplace_back(own);
    int64_t& count = uses[own];
    if (count++ == 0) continue;
    while (uses.count(name = absl::StrCat(own, "#", count)) != 0) ++count;
    Warn(on_warning,
         absl::StrCat(file.name(), ": another tensor is named ", Quoted(own),
                      "; it is read as ", Quoted(name)));
  }
  return names;
}

absl::StatusOr<io::Archive> OpenMap(const Source& source, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  reading.used = {Remedy::kShape};
  TF_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Read(source.file));
  if (!LooksLikeMap(file) && LooksLikeTensor(file)) {
    return Invalid(file.name(), ": the root is a Tensor; use the format tk");
  }
  TkReader reader(file.bytes);
  const auto map = reader.Root(TkKind::kMap);
  if (!map) return NotVerified(file, "TensorMap");
  io::Archive archive;
  if (map->name) archive.metadata["name"] = std::string(*map->name);
  if (map->info) archive.metadata["info"] = std::string(*map->info);
  TF_ASSIGN_OR_RETURN(const std::vector<TkTable> tensors,
                      TensorsOf(file, *map, reading.max_index_expansion()));
  for (const std::string& name :
       DistinctNames(file, tensors, reading.on_note)) {
    const TkTable& tensor = tensors[archive.entries.size()];
    archive.entries.push_back(
        EntryOrUnreadable(name, ReadTensor(file, name, tensor, options)));
  }
  // A tensor with a wrong length leaves bytes over, and has its own error.
  const bool is_sound =
      absl::c_all_of(archive.entries,
                     [](const io::Entry& entry) { return entry.shape().ok(); });
  if (is_sound) WarnOfOtherBytes(file, reader.end(), options.on_warning);
  return archive;
}

bool IsF32(PrimitiveType type) { return type == F32; }

}  // namespace

const Format kTkFormat = {
    .name = "tk",
    .has_type = IsF32,
    .open = OpenTensor,
    .write = WriteTkTensor,
};

const Format kTkMapFormat = {
    .name = "tk_map",
    .holds = kManyEntries,
    .has_type = IsF32,
    .metadata_keys = "name info",
    .open = OpenMap,
    .write = WriteTkMap,
};

}  // namespace xla::internal
