// A file of one TensorProto.

#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/unknown_field_set.h"
#include "xla/io/internal/proto_file.h"
#include "xla/io/internal/tensorflow/formats.h"
#include "xla/io/internal/tensorflow/losses.h"
#include "xla/io/internal/tensorflow/message_file.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/tensor_proto.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  const std::string& name = source.file.name();
  tf::TensorProto proto;
  TF_RETURN_IF_ERROR(ReadEitherProto(source.file, proto));
  absl::StatusOr<Literal> values =
      tf::FromTensorProto(proto, WithWarningContext(name, options));
  TF_RETURN_IF_ERROR(WithContext(name, values.status()));
  const auto& unknown =
      tf::TensorProto::GetReflection()->GetUnknownFields(proto);
  if (!unknown.empty()) {
    Warn(options.on_warning,
         absl::StrCat(name, ": field number ", unknown.field(0).number(),
                      " is no part of the tensor and is ignored"));
  }
  io::Entry entry("", *std::move(values));
  NoteDataType(proto.dtype(), entry);
  return ArchiveOf(std::move(entry));
}

// The text form has raw bytes too, since `float_val` would lose a NaN's bits.
absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  WarnOfLosses(archive, file.name(), options);
  TF_ASSIGN_OR_RETURN(const auto values, archive.entries.front().View());
  const absl::StatusOr<tf::TensorProto> proto = tf::ToTensorProto(*values);
  TF_RETURN_IF_ERROR(WithContext(file.name(), proto.status()));
  return IsTextProtoName(file.name()) ? WriteTextProto(*proto, file)
                                      : WriteBinaryProto(*proto, file);
}

}  // namespace

const Format kTensorProtoFormat = {
    .name = "tensor_proto",
    .has_type = TensorFlowHas,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
