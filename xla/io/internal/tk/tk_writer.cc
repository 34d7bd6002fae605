#include "xla/io/internal/tk/tk_writer.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/tk/tensor_generated.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

namespace fb = ::flatbuffers;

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

fb::Offset<fb::String> AddString(fb::FlatBufferBuilder& builder,
                                 const std::optional<std::string>& text) {
  return text ? builder.CreateString(*text) : 0;
}

// A bound on the size of the buffer. The builder aborts beyond its limit.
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

absl::StatusOr<fb::Offset<tk::Tensor>> AddTensor(fb::FlatBufferBuilder& builder,
                                                 const io::Entry& entry) {
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
  const ArrayView view = ViewOf(*values);
  float* elements = nullptr;
  const auto data = builder.CreateUninitializedVector(view.count(), &elements);
  CopyArray(view, MutableRowMajorView(F32, view.extents, elements));

  const io::Metadata& metadata = entry.metadata();
  std::optional<std::string> info = Find(metadata, "info");
  if (view.extents.size() != 1) {
    info = absl::StrCat(info ? *info + "\n" : "", kTkShapeMark,
                        values->shape().ToString());
  }
  const auto info_text = AddString(builder, info);
  const auto name =
      entry.name().empty() ? 0 : builder.CreateString(entry.name());
  uint32_t shape = view.extents.size();
  uint32_t size = view.count();
  // Whatever the two numbers mean, they do not describe a part of the data.
  if (NumberOr(metadata, "data_length", size) == size) {
    shape = NumberOr(metadata, "shape", shape);
    size = NumberOr(metadata, "size", size);
  }
  return tk::CreateTensor(builder, name, info_text, shape, size, data);
}

absl::Status WriteBuffer(const fb::FlatBufferBuilder& builder,
                         OutputFile& file) {
  return file.Write({reinterpret_cast<const char*>(builder.GetBufferPointer()),
                     builder.GetSize()});
}

}  // namespace

absl::Status WriteTkTensor(const io::Archive& archive, OutputFile& file,
                           const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const int64_t room, RoomFor(archive, file));
  fb::FlatBufferBuilder builder(room);
  TF_ASSIGN_OR_RETURN(const auto tensor,
                      AddTensor(builder, archive.entries.front()));
  builder.Finish(tensor);
  return WriteBuffer(builder, file);
}

absl::Status WriteTkMap(const io::Archive& archive, OutputFile& file,
                        const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const int64_t room, RoomFor(archive, file));
  fb::FlatBufferBuilder builder(room);
  std::vector<fb::Offset<tk::Tensor>> tensors;
  for (const io::Entry& entry : archive.entries) {
    TF_ASSIGN_OR_RETURN(tensors.emplace_back(), AddTensor(builder, entry));
  }
  const auto list = builder.CreateVector(tensors);
  const auto info = AddString(builder, Find(archive.metadata, "info"));
  const auto name = AddString(builder, Find(archive.metadata, "name"));
  builder.Finish(tk::CreateTensorMap(builder, name, info, list));
  return WriteBuffer(builder, file);
}

}  // namespace xla::internal
