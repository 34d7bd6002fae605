#include "xla/tensorflow/internal/message_file.h"

#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/io/internal/format.h"
#include "xla/io/internal/proto_file.h"

namespace xla::internal {
namespace {

// In binary, each kind of value has a field whose key is a control character.
absl::StatusOr<bool> LooksLikeText(const InputFile& file) {
  // UTF-16 and UTF-32 start in ways that no valid message does.
  TF_ASSIGN_OR_RETURN(const std::string start, file.Peek(2));
  if (start == "\xff\xfe" || start == "\xfe\xff" ||
      absl::StrContains(start, '\0')) {
    return true;
  }
  const absl::Status scanned = file.ForEachBlock([](absl::string_view block) {
    const bool is_binary = absl::c_any_of(block, [](char byte) {
      return absl::ascii_iscntrl(byte) && !absl::ascii_isspace(byte);
    });
    return is_binary ? absl::CancelledError() : absl::OkStatus();
  });
  if (absl::IsCancelled(scanned)) return false;
  TF_RETURN_IF_ERROR(scanned);
  return file.size() > 0;
}

}  // namespace

absl::Status ReadEitherProto(const InputFile& file,
                             google::protobuf::Message& message) {
  TF_ASSIGN_OR_RETURN(const bool is_text, LooksLikeText(file));
  return is_text ? ReadTextProto(file, message)
                 : ReadBinaryProto(file, message);
}

absl::StatusOr<std::string> TitleOfEitherProto(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const bool is_text, LooksLikeText(file));
  if (!is_text) return "";
  TF_ASSIGN_OR_RETURN(std::string title, TitleOfTextProto(file));
  if (title.empty() || IsTextProtoName(file.name())) return title;
  return WouldLose("its comments, as the name stands for the binary form");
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
