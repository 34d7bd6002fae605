// A file of one TensorProto, as in ONNX's test data; or of a SequenceProto or
// an OptionalProto, which read as tuples.

#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/containers/message_kind.h"
#include "xla/io/internal/elements.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/onnx/onnx.h"
#include "xla/io/internal/onnx/schema.h"
#include "xla/io/internal/onnx/tensor_reader.h"
#include "xla/io/internal/onnx/typed_fields.h"
#include "xla/kernels/bit_packing.h"
#include "xla/literal_util.h"

namespace xla::internal {
namespace onnx {
namespace {

// The key in an entry's metadata.
constexpr char kNameKey[] = "name";

// The fields that hold the members of a sequence, or the value of an optional.
constexpr int kTensors = 3;
constexpr int kSparseTensors = 4;
constexpr int kSequences = 5;
constexpr int kMaps = 6;
constexpr int kOptionals = 7;

absl::StatusOr<io::Entry> TupleEntry(TensorReader& reader,
                                     const std::string& name, WireRange message,
                                     int depth);

absl::StatusOr<io::Entry> EntryInField(TensorReader& reader,
                                       const std::string& name,
                                       const WireField& field, int depth) {
  if (field.Is(kTensors)) {
    TF_ASSIGN_OR_RETURN(const Tensor tensor, reader.Parse(field.payload));
    return reader.EntryOf(name, tensor);
  }
  if (field.Is(kSparseTensors)) {
    TF_ASSIGN_OR_RETURN(const auto sparse, reader.ParseSparse(field.payload));
    return reader.EntryOf(name, sparse);
  }
  if (field.Is(kSequences) || field.Is(kOptionals)) {
    return TupleEntry(reader, name, field.payload, depth + 1);
  }
  if (!field.Is(kMaps)) return reader.wire().WrongType(field, "sequence");
  return absl::UnimplementedError(reader.wire().file().name() +
                                  ": a sequence of maps is no literal");
}

absl::StatusOr<io::Entry> TupleEntry(TensorReader& reader,
                                     const std::string& name, WireRange message,
                                     int depth) {
  const std::string& file_name = reader.wire().file().name();
  if (depth > kMaxNesting) {
    return Invalid(file_name, ": sequences are nested more than ", kMaxNesting,
                   " deep");
  }
  std::vector<io::Entry> members;
  std::vector<Shape> shapes;
  TF_RETURN_IF_ERROR(reader.wire().ForEach(
      message, [&](const WireField& field) -> absl::Status {
        if (field.number < kTensors) return absl::OkStatus();
        TF_ASSIGN_OR_RETURN(
            io::Entry member,
            EntryInField(reader, absl::StrCat(name, "{", members.size(), "}"),
                         field, depth));
        TF_ASSIGN_OR_RETURN(shapes.emplace_back(), member.shape());
        members.push_back(std::move(member));
        return absl::OkStatus();
      }));
  absl::StatusOr<Shape> shape = ShapeUtil::MakeValidatedTupleShape(shapes);
  if (shape.ok()) shape = ShapeOfLiteral(*shape);
  TF_RETURN_IF_ERROR(WithContext(file_name, shape.status()));
  return LazyEntry(name, *shape, [members]() -> absl::StatusOr<Literal> {
    std::vector<Literal> values;
    for (const io::Entry& member : members) {
      TF_ASSIGN_OR_RETURN(values.emplace_back(), member.Read());
    }
    return LiteralUtil::MakeTupleOwned(std::move(values));
  });
}

// A tuple does not say whether it was a sequence, so the message goes with it.
absl::StatusOr<io::Entry> SequenceEntry(TensorReader& reader) {
  const StoredForm stored = {kEncoding, DataIn(reader.wire().file())};
  const auto tuple = TupleEntry(reader, "", reader.wire().whole(), 1);
  if (tuple.ok()) return EncodedEntry(*tuple, stored);
  if (!absl::IsUnimplemented(tuple.status())) return tuple.status();
  return OpaqueEntry("", tuple.status(), stored);
}

absl::StatusOr<io::Entry> TensorEntry(TensorReader& reader,
                                      const WarningCallback& on_warning) {
  TF_ASSIGN_OR_RETURN(const Tensor tensor, reader.Parse(reader.wire().whole()));
  TF_ASSIGN_OR_RETURN(io::Entry entry, reader.EntryOf("", tensor));
  if (!tensor.name.empty()) entry.metadata()[kNameKey] = tensor.name;
  for (const WireField& field : tensor.others) {
    if (field.Is(kDocString) || field.Is(kMetadataProps)) continue;
    Warn(on_warning,
         absl::StrCat(reader.wire().file().name(), ": field number ",
                      field.number, " is no part of a tensor and is ignored"));
    break;
  }
  return entry;
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  TensorReader reader(source, reading);
  TF_ASSIGN_OR_RETURN(io::Entry entry,
                      IsOnnxSequence(reader.wire(), reader.wire().whole())
                          ? SequenceEntry(reader)
                          : TensorEntry(reader, reading.options.on_warning));
  return ArchiveOf(std::move(entry));
}

absl::StatusOr<std::string> TitleOf(const InputFile& file) {
  WireReader reader(file);
  TF_RETURN_IF_ERROR(reader.ForEach(reader.whole(), [](const WireField& field) {
    return field.Is(kDocString) || field.Is(kMetadataProps)
               ? WouldLose("the notes on its tensor")
               : absl::OkStatus();
  }));
  return "";
}

std::string NameField(const io::Entry& entry) {
  const auto kept = entry.metadata().find(kNameKey);
  const std::string& name =
      kept == entry.metadata().end() ? entry.name() : kept->second;
  std::string field;
  if (!name.empty()) AppendBytesHeader(kName, name.size(), field);
  return field + name;
}

absl::Status WritePacked(const Elements& elements, int bits, OutputFile& file) {
  std::string pending;
  std::string packed;
  const auto flush = [&](int64_t count) {
    packed.resize(PackedSize(bits, count));
    PackBits(bits, pending.data(), packed.data(), count);
    pending.erase(0, count);
    return file.Write(packed);
  };
  TF_RETURN_IF_ERROR(elements.WriteTo([&](absl::string_view part) {
    pending.append(part.data(), part.size());
    return flush(pending.size() / 8 * 8);  // Eight fill whole bytes.
  }));
  return flush(pending.size());
}

// The same bytes as from onnx.numpy_helper.from_array.
absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  const io::Entry& entry = archive.entries.front();
  const auto write = [&](absl::string_view part) { return file.Write(part); };
  if (const StoredForm* stored = entry.stored()) {
    TF_ASSIGN_OR_RETURN(const InputFile values, stored->data());
    TF_RETURN_IF_ERROR(file.Write(stored->description));
    TF_RETURN_IF_ERROR(values.ForEachBlock(write));
    return file.Write(stored->description.empty() ? "" : NameField(entry));
  }
  const Shape& shape = *entry.shape();
  std::string header = DimsAndType(shape.dimensions(),
                                   DataTypeOf(shape.element_type())->number) +
                       NameField(entry);
  const int64_t size = RawSizeOf(shape);
  AppendBytesHeader(kRawData, size, header);
  if (size >
      std::numeric_limits<int>::max() - static_cast<int64_t>(header.size())) {
    return absl::ResourceExhaustedError(absl::StrCat(
        file.name(), ": a proto holds at most 2 GiB, not ", HumanBytes(size),
        "; npy, safetensors and text have no such limit"));
  }
  TF_ASSIGN_OR_RETURN(const auto elements, Elements::Of(entry));
  TF_RETURN_IF_ERROR(file.Write(header));
  const int bits = PackedBitsOf(shape.element_type());
  return bits == 0 ? elements.WriteTo(write)
                   : WritePacked(elements, bits, file);
}

}  // namespace
}  // namespace onnx

const Format kOnnxTensorFormat = {
    .name = "onnx_tensor",
    .has_type =
        [](PrimitiveType type) { return onnx::DataTypeOf(type) != nullptr; },
    .carries = onnx::kEncoding,
    .open = onnx::Open,
    .write = onnx::Write,
    .title_to_keep = onnx::TitleOf,
};

}  // namespace xla::internal
