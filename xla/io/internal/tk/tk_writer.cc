#include "xla/io/internal/tk/tk_writer.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/tk/tk_tables.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

std::optional<std::string> Find(const io::Metadata& metadata, const char* key) {
  const auto found = metadata.find(key);
  if (found == metadata.end()) return std::nullopt;
  return found->second;
}

uint32_t NumberOr(const io::Metadata& metadata, const char* key,
                  uint32_t otherwise) {
  uint32_t number = 0;
  return absl::SimpleAtoi(Find(metadata, key).value_or(""), &number)
             ? number
             : otherwise;
}

// A bound on the size of the buffer.
absl::StatusOr<int64_t> RoomFor(const io::Archive& archive,
                                const OutputFile& file) {
  constexpr int64_t kTableBytes = 128;  // With its offsets and padding.
  int64_t room = kTableBytes +
                 Find(archive.metadata, "name").value_or("").size() +
                 Find(archive.metadata, "info").value_or("").size();
  for (const io::Entry& entry : archive.entries) {
    const Shape& shape = *entry.shape();
    room += kTableBytes + entry.name().size() + shape.ToString().size() +
            Find(entry.metadata(), "info").value_or("").size() +
            std::min(ShapeUtil::ElementsIn(shape), kMaxTkBytes) * sizeof(float);
    if (room > kMaxTkBytes) {
      return absl::ResourceExhaustedError(
          file.name() +
          ": a FlatBuffer holds less than 2 GiB; npy, npz and "
          "safetensors have no such limit");
    }
  }
  return room;
}

absl::Status AddTensor(TkWriter& writer, size_t slot, const io::Entry& entry) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
  const ArrayView view = ViewOf(*values);
  const io::Metadata& metadata = entry.metadata();
  std::optional<std::string> info = Find(metadata, "info");
  if (view.extents.size() != 1) {
    info = absl::StrCat(info ? *info + "\n" : "", kTkShapeMark,
                        values->shape().ToString());
  }
  TkTable tensor;
  if (!entry.name().empty()) tensor.name = entry.name();
  tensor.info = info;
  tensor.shape = view.extents.size();
  tensor.size = view.count();
  // Whatever the two numbers mean, they do not describe a part of the data.
  if (NumberOr(metadata, "data_length", tensor.size) == tensor.size) {
    tensor.shape = NumberOr(metadata, "shape", tensor.shape);
    tensor.size = NumberOr(metadata, "size", tensor.size);
  }
  const size_t data = writer.Add(slot, TkKind::kTensor, tensor, view.count());
  CopyArray(view,
            MutableRowMajorView(F32, view.extents, &writer.bytes()[data]));
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteTkTensor(const io::Archive& archive, OutputFile& file,
                           const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const int64_t room, RoomFor(archive, file));
  TkWriter writer(room);
  TF_RETURN_IF_ERROR(
      AddTensor(writer, TkWriter::kRoot, archive.entries.front()));
  return file.Write(writer.bytes());
}

absl::Status WriteTkMap(const io::Archive& archive, OutputFile& file,
                        const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const int64_t room, RoomFor(archive, file));
  const std::optional<std::string> name = Find(archive.metadata, "name");
  const std::optional<std::string> info = Find(archive.metadata, "info");
  TkWriter writer(room);
  size_t slot = writer.Add(TkWriter::kRoot, TkKind::kMap, {name, info},
                           archive.entries.size());
  for (const io::Entry& entry : archive.entries) {
    TF_RETURN_IF_ERROR(AddTensor(writer, slot, entry));
    slot += sizeof(uint32_t);
  }
  return file.Write(writer.bytes());
}

}  // namespace xla::internal
