// Protobuf messages as whole files, for the formats that are made of them.

#ifndef XLA_IO_INTERNAL_PROTO_FILE_H_
#define XLA_IO_INTERNAL_PROTO_FILE_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"
#include "xla/base/input_file.h"
#include "xla/base/output_file.h"
#include "xla/input_options.h"
#include "xla/io/archive.h"
#include "xla/literal.h"

namespace xla::internal {

// Errors start with the name of the file, and for text with the line. Binary
// data is refused if it has a field of the message under another wire type, as
// another kind of message does. Text is refused if a number overflows.
absl::Status ReadBinaryProto(const InputFile& file,
                             google::protobuf::Message& message);
absl::Status ReadTextProto(const InputFile& file,
                           google::protobuf::Message& message);

// Format::title_to_keep for the text form: the comments above the first field.
absl::StatusOr<std::string> TitleOfTextProto(const InputFile& file);

// Warns if `message` itself has a field that its type does not know.
void WarnOfUnknownField(const google::protobuf::Message& message,
                        absl::string_view context,
                        const WarningCallback& on_warning);

// Fails if the values alone are too large for a message.
absl::Status CheckFitsLiteralProto(const Shape& shape, const OutputFile& file);

absl::Status WriteBinaryProto(const google::protobuf::Message& message,
                              OutputFile& file);
absl::Status WriteTextProto(const google::protobuf::Message& message,
                            OutputFile& file);

// Literal::CreateFromProto, with a warning for data that it would pass over.
// Messages start with `context`.
absl::StatusOr<Literal> LiteralFromProto(const LiteralProto& proto,
                                         absl::string_view context,
                                         const WarningCallback& on_warning);

// The same as an entry, which is damaged if the message is no literal.
io::Entry EntryFromProto(const std::string& name, const LiteralProto& proto,
                         absl::string_view file_name,
                         const WarningCallback& on_warning);

// ShapeOfLiteral for a binary ShapeProto. Errors start with `context`.
absl::StatusOr<Shape> ShapeFromBytes(const std::string& message,
                                     absl::string_view context);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_PROTO_FILE_H_
