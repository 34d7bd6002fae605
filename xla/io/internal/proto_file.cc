#include "xla/io/internal/proto_file.h"

#include <limits>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/unknown_field_set.h"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"
#include "xla/kernels/bit_packing.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

namespace pb = ::google::protobuf;

constexpr size_t kMaxProtoBytes = std::numeric_limits<int>::max();

// That of the binary parser, and enough for tuples of the greatest depth.
constexpr int kMaxMessageDepth = 100;

absl::Status CheckSize(absl::string_view file_name, size_t bytes) {
  if (bytes <= kMaxProtoBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(file_name, ": a proto holds at most 2 GiB, not ",
                   HumanBytes(static_cast<int64_t>(bytes)),
                   "; npy, safetensors and text have no such limit"));
}

absl::Status CheckInputSize(const std::string& file_name,
                            absl::string_view bytes) {
  return bytes.empty()
             ? absl::InvalidArgumentError(file_name + ": the file is empty")
             : CheckSize(file_name, bytes.size());
}

// Protobuf ends a line, and so a comment, at LF alone.
bool HasLoneCarriageReturn(absl::string_view text) {
  for (size_t at = text.find('\r'); at != absl::string_view::npos;
       at = text.find('\r', at + 1)) {
    if (text.substr(at, 2) != "\r\n") return true;
  }
  return false;
}

// Protobuf gives only the number of a byte that is not ASCII.
absl::string_view Explained(absl::string_view message) {
  if (!absl::StrContains(message, "non ascii codepoint")) return message;
  return "a character outside strings is not ASCII; look for a no-break space, "
         "or a typographic quote or minus";
}

class FirstError final : public pb::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int line, int, absl::string_view message) override {
#else
  void AddError(int line, int, const std::string& message) override {
#endif
    if (text.empty()) {
      text = absl::StrCat(line + 1, ": ", Abbreviated(Explained(message), 300));
    }
  }

  std::string text;
};

class FileStream final : public pb::io::CopyingOutputStream {
 public:
  explicit FileStream(OutputFile& file) : file_(file) {}

  bool Write(const void* bytes, int size) override {
    status_.Update(
        file_.Write(absl::string_view(static_cast<const char*>(bytes), size)));
    return status_.ok();
  }

  // Has `print` write to the file. Only the file can make it fail.
  absl::Status Run(
      absl::FunctionRef<bool(pb::io::ZeroCopyOutputStream*)> print) {
    pb::io::CopyingOutputStreamAdaptor adaptor(this, 1 << 16);
    if (!print(&adaptor) || !adaptor.Flush()) {
      status_.Update(absl::InternalError(file_.name() + ": protobuf failed"));
    }
    return status_;
  }

 private:
  OutputFile& file_;
  absl::Status status_;
};

// The name of a field of `proto` or its members that holds no part of the
// literal, or "".
std::string FindUnusedField(const LiteralProto& proto) {
  const pb::Reflection& reflection = *LiteralProto::GetReflection();
  if (const auto& unknown = reflection.GetUnknownFields(proto);
      !unknown.empty()) {
    return absl::StrCat("number ", unknown.field(0).number());
  }
  std::vector<const pb::FieldDescriptor*> fields;
  reflection.ListFields(proto, &fields);
  for (const pb::FieldDescriptor* field : fields) {
    if (field->number() != LiteralProto::kShapeFieldNumber &&
        field->number() != LiteralProto::kDynamicSizesFieldNumber &&
        field->number() !=
            ElementTypeOf(proto.shape().element_type()).proto_field) {
      return std::string(field->name());
    }
  }
  for (const LiteralProto& member : proto.tuple_literals()) {
    if (std::string name = FindUnusedField(member); !name.empty()) return name;
  }
  return "";
}

// Whether a narrow element of `proto` or its members has bits above its own,
// other than copies of its sign.
bool HasStrayBits(const LiteralProto& proto) {
  const ElementType& type = ElementTypeOf(proto.shape().element_type());
  if (!type.is_array() || type.is_pred() || type.bits >= 8) {
    return absl::c_any_of(proto.tuple_literals(), HasStrayBits);
  }
  std::string scratch;
  const std::string& bytes = LiteralProto::GetReflection()->GetStringReference(
      proto, LiteralProto::GetDescriptor()->FindFieldByNumber(type.proto_field),
      &scratch);
  const auto mask = static_cast<uint8_t>(type.value_mask());
  return absl::c_any_of(bytes, [&](uint8_t byte) {
    return !IsNarrowElement(byte, mask, type.is_signed());
  });
}

}  // namespace

absl::Status ReadBinaryProto(const InputFile& file, pb::Message& message) {
  const absl::string_view bytes = file.bytes();
  TF_RETURN_IF_ERROR(CheckInputSize(file.name(), bytes));
  const bool parsed =
      message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  file.Release(bytes);
  if (parsed) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(
      file.name(), ": not a binary ", message.GetDescriptor()->name(),
      ": it is cut short, damaged, nested too deeply or of another format"));
}

absl::Status ReadTextProto(const InputFile& file, pb::Message& message) {
  TF_ASSIGN_OR_RETURN(const InputFile decoded, DecodeText(file));
  absl::string_view text = decoded.bytes();
  TF_RETURN_IF_ERROR(CheckInputSize(file.name(), text));
  std::string with_line_feeds;
  if (HasLoneCarriageReturn(text)) {
    with_line_feeds = absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
    text = with_line_feeds;
  }
  pb::io::ArrayInputStream stream(text.data(), static_cast<int>(text.size()));
  FirstError error;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.SetRecursionLimit(kMaxMessageDepth);
  if (parser.Parse(&stream, &message)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(file.name(), ":", error.text));
}

absl::Status WriteBinaryProto(const pb::Message& message, OutputFile& file) {
  TF_RETURN_IF_ERROR(CheckSize(file.name(), message.ByteSizeLong()));
  return FileStream(file).Run([&](pb::io::ZeroCopyOutputStream* stream) {
    return message.SerializeToZeroCopyStream(stream);
  });
}

absl::Status WriteTextProto(const pb::Message& message, OutputFile& file) {
  size_t size = 0;
  TF_RETURN_IF_ERROR(
      FileStream(file).Run([&](pb::io::ZeroCopyOutputStream* stream) {
        const bool printed = pb::TextFormat::Print(message, stream);
        size = stream->ByteCount();
        return printed;
      }));
  return CheckSize(file.name(), size);
}

absl::StatusOr<Literal> LiteralFromProto(const LiteralProto& proto,
                                         absl::string_view context,
                                         const WarningCallback& on_warning) {
  absl::StatusOr<Literal> literal = Literal::CreateFromProto(proto);
  TF_RETURN_IF_ERROR(WithContext(context, literal.status()));
  if (const std::string field = FindUnusedField(proto); !field.empty()) {
    Warn(on_warning, absl::StrCat(context, ": the field ", field,
                                  " is no part of the literal and is ignored"));
  }
  if (HasStrayBits(proto)) {
    Warn(on_warning, absl::StrCat(context,
                                  ": a value is outside the range of its type; "
                                  "its low bits are kept"));
  }
  return literal;
}

}  // namespace xla::internal
