#include "xla/io/internal/proto_file.h"

#include <cmath>
#include <limits>
#include <map>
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
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/format.h"
#include "xla/kernels/bit_packing.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"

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

absl::StatusOr<FileBytes> ReadMessageBytes(const InputFile& file) {
  if (file.size() == 0) {
    return absl::InvalidArgumentError(file.name() + ": the file is empty");
  }
  TF_RETURN_IF_ERROR(CheckSize(file.name(), file.size()));
  return file.Read();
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

// Feeds the parser block by block, so that the file is not in memory as well.
class InputStream final : public pb::io::CopyingInputStream {
 public:
  explicit InputStream(const InputFile& file) : rest_(file) {}

  int Read(void* bytes, int size) override {
    const InputFile block = rest_.Part(0, size);
    rest_ = rest_.Part(size);
    status.Update(block.CopyTo(static_cast<char*>(bytes)));
    return status.ok() ? static_cast<int>(block.size()) : -1;
  }

  absl::Status status;

 private:
  InputFile rest_;
};

// Adds the fields of `message` and its parts that hold an infinity, each with
// whether it is of floats rather than doubles.
void FindInfinities(const pb::Message& message,
                    std::map<std::string, bool>& fields) {
  const pb::Reflection& reflection = *message.GetReflection();
  std::vector<const pb::FieldDescriptor*> present;
  reflection.ListFields(message, &present);
  for (const pb::FieldDescriptor* field : present) {
    const bool is_list = field->is_repeated();
    const int count = is_list ? reflection.FieldSize(message, field) : 1;
    const auto type = field->cpp_type();
    for (int i = 0; i < count; ++i) {
      double value = 0;
      if (type == pb::FieldDescriptor::CPPTYPE_MESSAGE) {
        FindInfinities(is_list
                           ? reflection.GetRepeatedMessage(message, field, i)
                           : reflection.GetMessage(message, field),
                       fields);
      } else if (type == pb::FieldDescriptor::CPPTYPE_FLOAT) {
        value = is_list ? reflection.GetRepeatedFloat(message, field, i)
                        : reflection.GetFloat(message, field);
      } else if (type == pb::FieldDescriptor::CPPTYPE_DOUBLE) {
        value = is_list ? reflection.GetRepeatedDouble(message, field, i)
                        : reflection.GetDouble(message, field);
      }
      if (std::isinf(value)) {
        fields[std::string(field->name())] =
            type == pb::FieldDescriptor::CPPTYPE_FLOAT;
      }
    }
  }
}

// Protobuf reads a number that is too large as an infinity. `message` is what
// it has made of `text`.
absl::Status CheckNoOverflow(const std::string& file_name,
                             absl::string_view text,
                             const pb::Message& message) {
  std::map<std::string, bool> fields;
  FindInfinities(message, fields);
  if (fields.empty()) return absl::OkStatus();
  using Tokenizer = pb::io::Tokenizer;
  pb::io::ArrayInputStream stream(text.data(), static_cast<int>(text.size()));
  FirstError ignored;
  Tokenizer tokens(&stream, &ignored);
  tokens.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
  tokens.set_allow_f_after_float(true);
  for (auto field = fields.end(); tokens.Next();) {
    const Tokenizer::Token& token = tokens.current();
    if (token.text == ":") field = fields.find(tokens.previous().text);
    if (field == fields.end() || (token.type != Tokenizer::TYPE_FLOAT &&
                                  token.type != Tokenizer::TYPE_INTEGER)) {
      continue;
    }
    const PrimitiveType type = field->second ? F32 : F64;
    const char* const number = token.text.data();
    if (double value = 0;
        ParserFor(type)(number, number + token.text.size(), &value).outcome ==
        ParseOutcome::kRoundedToInfinity) {
      return absl::InvalidArgumentError(
          absl::StrCat(file_name, ":", token.line + 1, ": ",
                       DescribeParseOutcome(ParseOutcome::kRoundedToInfinity,
                                            type, token.text)));
    }
  }
  return absl::OkStatus();
}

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
  if (file.size() == 0) return ReadMessageBytes(file).status();
  TF_RETURN_IF_ERROR(CheckSize(file.name(), file.size()));
  InputStream input(file);
  pb::io::CopyingInputStreamAdaptor stream(&input, 1 << 18);
  const bool parsed = message.ParseFromBoundedZeroCopyStream(
      &stream, static_cast<int>(file.size()));
  TF_RETURN_IF_ERROR(input.status);
  const pb::Descriptor& type = *message.GetDescriptor();
  if (!parsed) {
    return absl::DataLossError(absl::StrCat(
        file.name(), ": not a binary ", type.name(),
        ": it is cut short, damaged, nested too deeply or of another format"));
  }
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  for (int i = 0; i < unknown.field_count(); ++i) {
    if (const auto* field = type.FindFieldByNumber(unknown.field(i).number())) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.name(), ": not a ", type.name(),
                       " but another kind of message: its field ",
                       field->number(), " cannot be ", field->name()));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadTextProto(const InputFile& file, pb::Message& message) {
  TF_ASSIGN_OR_RETURN(const InputFile decoded, DecodeText(file));
  TF_ASSIGN_OR_RETURN(const FileBytes whole, ReadMessageBytes(decoded));
  absl::string_view text = whole.bytes;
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
  if (parser.Parse(&stream, &message)) {
    return CheckNoOverflow(file.name(), text, message);
  }
  return absl::InvalidArgumentError(absl::StrCat(file.name(), ":", error.text));
}

absl::StatusOr<std::string> TitleOfTextProto(const InputFile& file) {
  static const LazyRE2 kTitle = {R"((?:\s*#[^\r\n]*[\r\n]+)*)", RE2::Latin1};
  static const LazyRE2 kNoComment = {
      R"((?s)(?:[^"'#]|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')*)", RE2::Latin1};
  TF_ASSIGN_OR_RETURN(const InputFile decoded, DecodeText(file));
  TF_ASSIGN_OR_RETURN(const FileBytes text, decoded.Read());
  re2::StringPiece body(text.bytes.data(), text.bytes.size());
  RE2::Consume(&body, *kTitle);
  if (!RE2::FullMatch(body, *kNoComment)) {
    return WouldLose("the comments among its values");
  }
  return std::string(text.bytes.data(), body.data());
}

void WarnOfUnknownField(const pb::Message& message, absl::string_view context,
                        const WarningCallback& on_warning) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  if (unknown.empty()) return;
  Warn(on_warning,
       absl::StrCat(context, ": field number ", unknown.field(0).number(),
                    " is no part of a ", message.GetDescriptor()->name(),
                    " and is ignored"));
}

absl::Status CheckFitsLiteralProto(const Shape& shape, const OutputFile& file) {
  size_t least = 0;
  ShapeUtil::ForEachSubshape(shape, [&](const Shape& part, const ShapeIndex&) {
    if (!part.IsArray()) return;
    // The wide integers are varints, of a byte or more.
    const bool is_varint = ShapeUtil::ElementIsIntegral(part) &&
                           ElementTypeOf(part.element_type()).bytes >= 4;
    least +=
        is_varint ? ShapeUtil::ElementsIn(part) : ShapeUtil::ByteSizeOf(part);
  });
  return CheckSize(file.name(), least);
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

io::Entry EntryFromProto(const std::string& name, const LiteralProto& proto,
                         absl::string_view file_name,
                         const WarningCallback& on_warning) {
  absl::StatusOr<Literal> literal =
      LiteralFromProto(proto, EntryContext(file_name, name), on_warning);
  return literal.ok() ? io::Entry(name, *std::move(literal))
                      : io::Entry::Unreadable(name, literal.status());
}

absl::StatusOr<Shape> ShapeFromBytes(const std::string& message,
                                     absl::string_view context) {
  ShapeProto proto;
  absl::StatusOr<Shape> shape = absl::DataLossError("its shape is damaged");
  if (proto.ParseFromString(message)) shape = Shape::FromProto(proto);
  if (shape.ok()) shape = ShapeOfLiteral(*shape);
  TF_RETURN_IF_ERROR(WithContext(context, shape.status()));
  return shape;
}

}  // namespace xla::internal
