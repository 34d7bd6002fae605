// A file of one message, in protobuf's binary or text form.

#ifndef XLA_TENSORFLOW_INTERNAL_MESSAGE_FILE_H_
#define XLA_TENSORFLOW_INTERNAL_MESSAGE_FILE_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"
#include "xla/base/input_file.h"
#include "xla/input_options.h"

namespace xla::internal {

// The contents tell the form.
absl::Status ReadEitherProto(const InputFile& file,
                             google::protobuf::Message& message);

// For Format::title_to_keep.
absl::StatusOr<std::string> TitleOfEitherProto(const InputFile& file);

// Whether a file of this name is to be written as text.
bool IsTextProtoName(absl::string_view name);

// `options`, with "CONTEXT: " before each warning.
InputOptions WithWarningContext(absl::string_view context,
                                const InputOptions& options);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_MESSAGE_FILE_H_
