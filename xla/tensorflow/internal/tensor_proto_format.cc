// A file of one TensorProto.

#include <memory>
#include <utility>

#include "google/protobuf/unknown_field_set.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/formats.h"
#include "xla/tensorflow/internal/losses.h"
#include "xla/tensorflow/internal/message_file.h"
#include "xla/tensorflow/tensor_proto.h"

namespace xla::internal {
namespace {

// The StoredForm::encoding of a whole message, in binary.
constexpr absl::string_view kEncoding = "tensor_proto";

absl::StatusOr<io::Entry> ArrayEntry(
    const std::shared_ptr<const tf::TensorProto>& proto, const Shape& shape,
    const InputFile& file, const InputOptions& options) {
  const auto read = [proto, name = file.name(),
                     options = WithWarningContext(
                         file.name(), options)]() -> absl::StatusOr<Literal> {
    absl::StatusOr<Literal> values = tf::FromTensorProto(*proto, options);
    TF_RETURN_IF_ERROR(WithContext(name, values.status()));
    return values;
  };
  // A few values may stand for gigabytes, which a listing does not need.
  constexpr int64_t kSmallBytes = int64_t{1} << 20;
  if (proto->tensor_content().empty() &&
      ShapeUtil::ElementsIn(shape) > file.size() + kSmallBytes) {
    return LazyEntry("", shape, read);
  }
  TF_ASSIGN_OR_RETURN(Literal values, read());
  return io::Entry("", std::move(values));
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  const std::string& name = source.file.name();
  const auto proto = std::make_shared<tf::TensorProto>();
  TF_RETURN_IF_ERROR(ReadEitherProto(source.file, *proto));
  const auto stored = [&] {
    return StoredForm{kEncoding,
                      DataIn(InputFile::Own(name, proto->SerializeAsString()))};
  };
  const absl::StatusOr<Shape> shape =
      ShapeOfTensor(proto->dtype(), proto->tensor_shape());
  if (absl::IsUnimplemented(shape.status())) {
    return ArchiveOf(
        OpaqueEntry("", WithContext(name, shape.status()), stored()));
  }
  TF_RETURN_IF_ERROR(WithContext(name, shape.status()));
  // Many messages start with a small number, as a tensor does with its dtype.
  if (!proto->has_tensor_shape() &&
      !tf::TensorProto::GetReflection()->GetUnknownFields(*proto).empty()) {
    return absl::InvalidArgumentError(
        name +
        ": not a TensorProto but another kind of message: it has no "
        "shape, and fields that no tensor has");
  }
  TF_ASSIGN_OR_RETURN(io::Entry entry,
                      ArrayEntry(proto, *shape, source.file, reading.options));
  WarnOfUnknownField(*proto, name, reading.options.on_warning);
  NoteDataType(proto->dtype(), entry);
  return ArchiveOf(IsQuantized(proto->dtype()) ? EncodedEntry(entry, stored())
                                               : std::move(entry));
}

absl::StatusOr<tf::TensorProto> ProtoOf(const io::Entry& entry,
                                        const OutputFile& file) {
  absl::StatusOr<tf::TensorProto> proto = tf::TensorProto();
  if (entry.stored() != nullptr) {
    TF_ASSIGN_OR_RETURN(const InputFile bytes, entry.stored()->data());
    TF_RETURN_IF_ERROR(ReadBinaryProto(bytes, *proto));
    return proto;
  }
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
  proto = tf::ToTensorProto(*values);
  TF_RETURN_IF_ERROR(WithContext(file.name(), proto.status()));
  return proto;
}

// The text form has raw bytes too, since `float_val` would lose a NaN's bits.
absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  WarnOfLosses(archive, file.name(), options);
  TF_ASSIGN_OR_RETURN(const tf::TensorProto proto,
                      ProtoOf(archive.entries.front(), file));
  return IsTextProtoName(file.name()) ? WriteTextProto(proto, file)
                                      : WriteBinaryProto(proto, file);
}

}  // namespace

const Format kTensorProtoFormat = {
    .name = "tensor_proto",
    .has_type = TensorFlowHas,
    .carries = kEncoding,
    .open = Open,
    .write = Write,
    .title_to_keep = TitleOfEitherProto,
};

}  // namespace xla::internal
