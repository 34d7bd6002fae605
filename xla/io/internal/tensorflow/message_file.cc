#include "xla/io/internal/tensorflow/message_file.h"

#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/io/internal/proto_file.h"

namespace xla::internal {
namespace {

// In binary, each kind of value has a field whose key is a control character.
bool LooksLikeText(absl::string_view bytes) {
  // UTF-16 and UTF-32 start in ways that no valid message does.
  const absl::string_view start = bytes.substr(0, 2);
  if (start == "\xff\xfe" || start == "\xfe\xff" ||
      absl::StrContains(start, '\0')) {
    return true;
  }
  return !bytes.empty() && absl::c_none_of(bytes, [](char byte) {
    return absl::ascii_iscntrl(byte) && !absl::ascii_isspace(byte);
  });
}

}  // namespace

absl::Status ReadEitherProto(const InputFile& file,
                             google::protobuf::Message& message) {
  return LooksLikeText(file.bytes()) ? ReadTextProto(file, message)
                                     : ReadBinaryProto(file, message);
}

bool IsTextProtoName(absl::string_view name) {
  const std::string lower = absl::AsciiStrToLower(name);
  name = absl::StripSuffix(lower, ".gz");
  return absl::EndsWith(name, ".pbtxt") || absl::EndsWith(name, ".txtpb") ||
         absl::EndsWith(name, ".textproto");
}

InputOptions WithWarningContext(absl::string_view context,
                                const InputOptions& options) {
  InputOptions result = options;
  result.on_warning = [context = std::string(context),
                       warn = options.on_warning](const std::string& message) {
    Warn(warn, absl::StrCat(context, ": ", message));
  };
  return result;
}

}  // namespace xla::internal
