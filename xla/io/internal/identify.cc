#include "xla/io/internal/identify.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/message.h"
#include "xla/io/internal/basic/literal_proto.h"
#include "xla/io/internal/basic/raw.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/containers/message_kind.h"
#include "xla/io/internal/dumps/hlo.h"
#include "xla/io/internal/foreign_files.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/tables/tables.h"

namespace xla::internal {
namespace {

using Kind = MessageKind;

// A refusal tries the formats without magic on a file up to this size.
constexpr int64_t kLargestTried = int64_t{16} << 20;

struct Message {
  Kind kind;
  absl::string_view what;
  absl::string_view format;  // Empty if none reads it.
  absl::string_view advice = {};
};

constexpr Message kMessages[] = {
    {Kind::kLiteral, "a LiteralProto", "proto"},
    {Kind::kModule, "an HloModuleProto", "hlo_proto"},
    {Kind::kHloProto, "an HloProto", "hlo_proto"},
    {Kind::kSnapshot, "an HloSnapshot", "snapshot"},
    {Kind::kUnoptimizedSnapshot, "an HloUnoptimizedSnapshot", "snapshot"},
    {Kind::kLargeSnapshot, "an HloUnoptimizedSnapshot", "snapshot"},
    {Kind::kIteration, "the literals of run_hlo_module", "snapshot"},
    {Kind::kIterations, "the literals of run_hlo_module", "snapshot"},
    {Kind::kOnnxModel, "an ONNX model", "onnx"},
    {Kind::kOnnxTensor, "an ONNX tensor", "onnx_tensor"},
    {Kind::kTensor, "a TensorFlow tensor", "tensor_proto"},
    {Kind::kSummary, "a TensorBoard summary", "summary"},
    {Kind::kSavedModel, "the graph of a SavedModel", "",
     "for its variables, name its folder"},
    {Kind::kMetaGraph, "a TensorFlow MetaGraph", "",
     "for its variables, name the .index file beside it"},
    {Kind::kGraph, "a TensorFlow GraphDef", "",
     "save its constants as a checkpoint or as npz"},
};

// Those that a format reads, one for each format; or else the first other one.
std::vector<Message> MessagesIn(const MessageGuess& guess) {
  std::vector<Message> found;
  for (Message message : kMessages) {
    if (!guess.Has(message.kind)) continue;
    if (message.kind == Kind::kLiteral && guess.is_text) {
      message.format = kPbtxtFormat.name;
    }
    if (found.empty() ||
        (!message.format.empty() && message.format != found.back().format)) {
      found.push_back(message);
    }
  }
  return found;
}

bool IsNamedAsMessage(const Format* format) {
  return format == &kProtoFormat || format == &kPbtxtFormat;
}

// Under a name that promises no message, only a whole one counts.
absl::Status IdentifyMessage(Identified& file) {
  const InputFile& bytes = file.source.file;
  const MessageGuess guess = GuessMessage(bytes);
  if (!IsNamedAsMessage(file.format) &&
      (!guess.is_whole || !(guess.is_text || IsBinary(bytes)))) {
    return absl::OkStatus();
  }
  const std::vector<Message> messages = MessagesIn(guess);
  if (messages.empty() || messages[0].format.empty()) return absl::OkStatus();
  if (messages.size() > 1) {
    const auto describe = [](std::string* out, const Message& message) {
      absl::StrAppend(out, message.what, " (", message.format, ")");
    };
    return WithRemedy(
        Remedy::kInputFormat,
        Invalid(bytes.name(), ": the message is ambiguous: it could be ",
                absl::StrJoin(messages, " or ", describe),
                "; name its format"));
  }
  TF_ASSIGN_OR_RETURN(file.format, FormatNamed(messages[0].format));
  file.evidence = Evidence::kContents;
  return absl::OkStatus();
}

// Whether all of the file reads as that format, without a warning.
bool ReadsAs(absl::string_view format, const Source& source) {
  io::ReadOptions options;
  options.max_expansion_bytes = kLargestTried;
  options.on_warning = [](const std::string&) {};
  Reading reading(options);
  const auto archive = (*FormatNamed(format))->open(source, reading);
  return archive.ok() && !archive->entries.empty() &&
         archive->entries[0].shape().ok() && reading.origin->doubt().empty();
}

absl::Status ExplainBinary(const Source& source) {
  const std::string& name = source.file.name();
  const bool is_tried = source.file.size() <= kLargestTried;
  for (const absl::string_view format : {"serialized", "tk", "tk_map"}) {
    if (!is_tried || !ReadsAs(format, source)) continue;
    return WithRemedy(Remedy::kInputFormat,
                      Invalid(name, ": the file reads as ", format,
                              ", which has no magic number; name that format"));
  }
  return WithRemedy(
      Remedy::kShape,
      Invalid(name, ": a binary file of no known format",
              is_tried ? "" : ", unless it is serialized, tk or tk_map",
              "; if its ", Counted(source.file.size(), "byte"),
              " are raw elements, give their shape, such as f32[2,3]"));
}

}  // namespace

bool HasCommonEnding(const Format& format) {
  return &format == &kTextFormat || IsNamedAsMessage(&format);
}

absl::StatusOr<Identified> Identify(const std::string& path,
                                    const Reading& reading) {
  const io::ReadOptions& options = reading.options;
  const Format* format = FormatOfPath(path);
  // A name that no format claims may still be a known file, whatever `shape`.
  const bool may_sniff =
      options.format.empty() && (format == nullptr || !format->is_headerless);
  const bool is_named = !options.format.empty() ||
                        (format != nullptr && !HasCommonEnding(*format));
  if (!options.format.empty()) {
    TF_ASSIGN_OR_RETURN(format, FormatNamed(options.format));
  } else if (format == nullptr) {
    format = options.shape ? &kRawFormat : &kTextFormat;
  }
  TF_ASSIGN_OR_RETURN(Source source,
                      reading.OpenSource(path, format->is_headerless));
  TF_RETURN_IF_ERROR(CheckIsNoPointer(source.file));
  if (const Format* sniffed =
          may_sniff ? FormatOfContents(source.file) : nullptr) {
    return Identified{std::move(source), sniffed, Evidence::kContents};
  }
  Identified file = {std::move(source), format,
                     is_named ? Evidence::kName : Evidence::kNone};
  // XLA's tests also keep protos as text under the ending .hlo.
  if (may_sniff &&
      (is_named ? format == &kHloFormat : !format->is_headerless)) {
    TF_RETURN_IF_ERROR(IdentifyMessage(file));
  }
  if (may_sniff) {
    file.format = TextOrTable(*file.format, file.source.file, options);
  }
  return file;
}

absl::StatusOr<io::Archive> OpenIdentified(const Identified& file,
                                           Reading& reading) {
  TF_ASSIGN_OR_RETURN(io::Archive archive,
                      file.format->open(file.source, reading));
  archive.name = file.source.file.name();
  archive.format = std::string(file.format->name);
  return archive;
}

absl::Status ExplainRefusal(const Identified& file, const absl::Status& error) {
  const InputFile& bytes = file.source.file;
  if (file.evidence == Evidence::kContents ||
      absl::IsResourceExhausted(error)) {
    return error;
  }
  TF_RETURN_IF_ERROR(CheckIsNotForeign(bytes));
  // With a shape, its header would be read as elements.
  if (const Format* real =
          file.format->is_headerless ? FormatOfContents(bytes) : nullptr) {
    return WithRemedy(
        Remedy::kInputFormat,
        Invalid(bytes.name(), ": the file starts as ", real->name,
                " does, not with raw elements; name that format"));
  }
  const MessageGuess guess = GuessMessage(bytes);
  const std::vector<Message> messages = MessagesIn(guess);
  if (messages.size() == 1 && guess.is_whole &&
      (guess.is_text || IsBinary(bytes)) &&
      messages[0].format != file.format->name) {
    const Message& message = messages[0];
    if (message.format.empty()) {
      return Invalid(bytes.name(), ": this is ", message.what,
                     ", which xlit does not read; ", message.advice);
    }
    return WithRemedy(Remedy::kInputFormat,
                      Invalid(bytes.name(), ": not ", file.format->name,
                              " but another kind of message: ", message.what,
                              "; name the format ", message.format));
  }
  const bool is_unclaimed = file.evidence == Evidence::kNone &&
                            file.format == &kTextFormat &&
                            FormatOfPath(file.source.path) == nullptr;
  return is_unclaimed && IsBinary(bytes) && !HasTextHeader(bytes)
             ? ExplainBinary(file.source)
             : error;
}

}  // namespace xla::internal
