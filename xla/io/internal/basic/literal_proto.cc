#include "xla/io/internal/basic/literal_proto.h"

#include <cmath>
#include <limits>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/base/casts.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"

namespace xla::internal {
namespace {

template <auto kRead>
absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  LiteralProto proto;
  TF_RETURN_IF_ERROR(kRead(source.file, proto));
  if (proto.shape().element_type() == PRIMITIVE_TYPE_INVALID) {
    return absl::InvalidArgumentError(
        source.file.name() + ": not a LiteralProto: it has no element type");
  }
  TF_ASSIGN_OR_RETURN(
      Literal literal,
      LiteralFromProto(proto, source.file.name(), reading.options.on_warning));
  return ArchiveOf({"", std::move(literal)});
}

absl::StatusOr<LiteralProto> ProtoOf(const io::Archive& archive,
                                     const OutputFile& file) {
  const io::Entry& entry = archive.entries.front();
  TF_RETURN_IF_ERROR(CheckFitsLiteralProto(*entry.shape(), file));
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
  return values->ToProto();
}

absl::Status WriteBinary(const io::Archive& archive, OutputFile& file,
                         const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const LiteralProto proto, ProtoOf(archive, file));
  return WriteBinaryProto(proto, file);
}

template <typename Bits, typename Float>
bool HasMarkedNan(const google::protobuf::RepeatedField<Float>& values) {
  return absl::c_any_of(values, [](Float value) {
    return std::isnan(value) &&
           absl::bit_cast<Bits>(value) !=
               absl::bit_cast<Bits>(std::numeric_limits<Float>::quiet_NaN());
  });
}

// Whether a NaN has a sign or payload that protobuf's `nan` would lose.
bool HasMarkedNan(const LiteralProto& proto) {
  return HasMarkedNan<uint32_t>(proto.f32s()) ||
         HasMarkedNan<uint32_t>(proto.c64s()) ||
         HasMarkedNan<uint64_t>(proto.f64s()) ||
         HasMarkedNan<uint64_t>(proto.c128s()) ||
         absl::c_any_of(proto.tuple_literals(), [](const LiteralProto& member) {
           return HasMarkedNan(member);
         });
}

absl::Status WriteText(const io::Archive& archive, OutputFile& file,
                       const io::WriteOptions& options) {
  TF_ASSIGN_OR_RETURN(const LiteralProto proto, ProtoOf(archive, file));
  if (HasMarkedNan(proto)) {
    Warn(options.on_warning,
         file.name() +
             ": pbtxt drops the sign and payload of a NaN; proto keeps them");
  }
  return WriteTextProto(proto, file);
}

}  // namespace

const Format kProtoFormat = {
    .name = "proto",
    .patterns = "*.pb",
    .holds = kTuples | kDynamicSizes | kAnyLayout,
    .open = Open<ReadBinaryProto>,
    .write = WriteBinary,
};

const Format kPbtxtFormat = {
    .name = "pbtxt",
    .patterns = "*.pbtxt *.txtpb *.textproto",
    .holds = kTuples | kDynamicSizes | kAnyLayout,
    .open = Open<ReadTextProto>,
    .write = WriteText,
    .title_to_keep = TitleOfTextProto,
};

}  // namespace xla::internal
