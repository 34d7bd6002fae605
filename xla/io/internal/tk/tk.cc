#include "xla/io/internal/tk/tk.h"

#include <algorithm>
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
#include "xla/io/internal/tk/tensor_generated.h"
#include "xla/io/internal/tk/tk_writer.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/unaligned.h"
#include "xla/shape/shape_parser.h"

namespace xla::internal {
namespace {

namespace fb = ::flatbuffers;

absl::string_view TextOf(const fb::String* text) {
  return text == nullptr ? "" : absl::string_view(text->c_str(), text->size());
}

absl::string_view DataOf(const tk::Tensor& tensor) {
  if (tensor.data() == nullptr) return {};
  return {reinterpret_cast<const char*>(tensor.data()->Data()),
          tensor.data()->size() * sizeof(float)};
}

// A file that is all in memory, as FlatBuffers needs it.
struct WholeFile {
  InputFile file;
  absl::string_view bytes;
  std::shared_ptr<const void> owner = {};

  static absl::StatusOr<WholeFile> Read(const InputFile& file) {
    // The verifier refuses it all the same.
    if (file.size() > kMaxTkBytes) return WholeFile{file, {}};
    TF_ASSIGN_OR_RETURN(const FileBytes whole, file.Read());
    return WholeFile{file, whole.bytes, whole.owner};
  }

  const std::string& name() const { return file.name(); }
};

// Null unless the file passes the verifier with that root.
template <typename Root>
const Root* VerifiedRoot(const WholeFile& file) {
  const absl::string_view bytes = file.bytes;
  if (bytes.size() < 2 * sizeof(fb::uoffset_t)) {
    return nullptr;
  }
  fb::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()),
                        bytes.size());
  return verifier.VerifyBuffer<Root>(nullptr) ? fb::GetRoot<Root>(bytes.data())
                                              : nullptr;
}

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
                                     const tk::Tensor& tensor,
                                     const io::ReadOptions& options) {
  const absl::string_view data = DataOf(tensor);
  const auto count = static_cast<int64_t>(data.size() / sizeof(float));
  io::Metadata metadata = {{"shape", absl::StrCat(tensor.shape())},
                           {"size", absl::StrCat(tensor.size())},
                           {"data_length", absl::StrCat(count)}};
  if (tensor.info() != nullptr) metadata["info"] = tensor.info()->str();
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

// Where the last byte of a table, or of what its fields point at, ends.
class Extent {
 public:
  explicit Extent(const WholeFile& file)
      : file_(file), end_(file.bytes.data()) {}

  void Add(const tk::Tensor& tensor) {
    AddTable(tensor);
    Add(DataOf(tensor));
  }

  void Add(const tk::TensorMap& map) {
    AddTable(map);
    if (map.tensors() == nullptr) return;
    Add({reinterpret_cast<const char*>(map.tensors()->Data()),
         map.tensors()->size() * sizeof(fb::uoffset_t)});
    for (const tk::Tensor* tensor : *map.tensors()) Add(*tensor);
  }

  // Zeros may be padding.
  void WarnOfRest(const WarningCallback& on_warning) const {
    const size_t end = end_ - file_.bytes.data();
    if (file_.bytes.find_first_not_of('\0', end) == absl::string_view::npos)
      return;
    Warn(on_warning,
         absl::StrCat(file_.name(), ": the bytes from ", end,
                      " on belong to no known field and are ignored"));
  }

 private:
  void Add(absl::string_view bytes) {
    if (!bytes.empty()) end_ = std::max(end_, bytes.data() + bytes.size());
  }

  // A vtable starts with its own size and that of its table.
  template <typename Table>
  void AddTable(const Table& table) {
    const auto* const start = reinterpret_cast<const char*>(&table);
    const char* const vtable = start - LoadUnaligned<fb::soffset_t>(start);
    const auto size = LoadUnaligned<fb::voffset_t>(vtable);
    Add({vtable, size});
    if (size >= 2 * sizeof(size)) {
      Add(file_.bytes.substr(start - file_.bytes.data(),
                             LoadUnaligned<fb::voffset_t>(vtable, 1)));
    }
    Add(TextOf(table.name()));
    Add(TextOf(table.info()));
  }

  const WholeFile& file_;
  const char* end_;
};

template <typename Root>
void WarnOfOtherBytes(const WholeFile& file, const Root& root,
                      const WarningCallback& on_warning) {
  Extent extent(file);
  extent.Add(root);
  extent.WarnOfRest(on_warning);
}

bool LooksLikeTensor(const WholeFile& file) {
  const auto* tensor = VerifiedRoot<tk::Tensor>(file);
  return tensor != nullptr && tensor->data() != nullptr;
}

bool LooksLikeMap(const WholeFile& file) {
  const auto* map = VerifiedRoot<tk::TensorMap>(file);
  return map != nullptr && map->tensors() != nullptr &&
         map->tensors()->size() > 0;
}

absl::StatusOr<io::Archive> OpenTensor(const Source& source, Reading& reading) {
  const io::ReadOptions& options = reading.options;
  reading.used = {Remedy::kShape};
  TF_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Read(source.file));
  const auto* tensor = VerifiedRoot<tk::Tensor>(file);
  if (tensor == nullptr) return NotVerified(file, "Tensor");
  // Every TensorMap is also a valid Tensor without data.
  if (tensor->data() == nullptr && LooksLikeMap(file)) {
    return Invalid(file.name(),
                   ": the root is a TensorMap; use the format tk_map");
  }
  TF_ASSIGN_OR_RETURN(
      io::Entry entry,
      ReadTensor(file, std::string(TextOf(tensor->name())), *tensor, options));
  WarnOfOtherBytes(file, *tensor, options.on_warning);
  return ArchiveOf(std::move(entry));
}

// Any number of tensors can point at the same table, strings and data.
absl::Status CheckExpansion(const WholeFile& file, const tk::TensorMap& map,
                            int64_t max_expansion_bytes) {
  constexpr int64_t kEntryBytes = 1024;  // About what one takes in memory.
  int64_t expansion = -static_cast<int64_t>(file.bytes.size());
  for (const tk::Tensor* tensor : *map.tensors()) {
    expansion += kEntryBytes + TextOf(tensor->name()).size() +
                 TextOf(tensor->info()).size() + DataOf(*tensor).size();
  }
  if (expansion <= max_expansion_bytes) return absl::OkStatus();
  return WithContext(file.name(),
                     ExpansionError("the tensors", max_expansion_bytes));
}

// Nothing makes the names in a map distinct, so a repeated one gets "#2".
std::vector<std::string> DistinctNames(const WholeFile& file,
                                       const tk::TensorMap& map,
                                       const WarningCallback& on_warning) {
  std::map<std::string, int64_t> uses;
  for (const tk::Tensor* tensor : *map.tensors()) {
    uses[std::string(TextOf(tensor->name()))] = 0;
  }
  std::vector<std::string> names;
  for (const tk::Tensor* tensor : *map.tensors()) {
    const std::string own(TextOf(tensor->name()));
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
  const auto* map = VerifiedRoot<tk::TensorMap>(file);
  if (map == nullptr) return NotVerified(file, "TensorMap");
  io::Archive archive;
  if (map->name() != nullptr) archive.metadata["name"] = map->name()->str();
  if (map->info() != nullptr) archive.metadata["info"] = map->info()->str();
  if (map->tensors() != nullptr) {
    TF_RETURN_IF_ERROR(
        CheckExpansion(file, *map, reading.max_index_expansion()));
    for (const std::string& name : DistinctNames(file, *map, reading.on_note)) {
      const tk::Tensor& tensor = *map->tensors()->Get(archive.entries.size());
      archive.entries.push_back(
          EntryOrUnreadable(name, ReadTensor(file, name, tensor, options)));
    }
  }
  // A tensor with a wrong length leaves bytes over, and has its own error.
  const bool is_sound =
      absl::c_all_of(archive.entries,
                     [](const io::Entry& entry) { return entry.shape().ok(); });
  if (is_sound) WarnOfOtherBytes(file, *map, options.on_warning);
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
