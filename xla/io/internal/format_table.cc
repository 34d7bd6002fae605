#include "xla/io/internal/format_table.h"

#include <fnmatch.h>

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/io/internal/basic/literal_proto.h"
#include "xla/io/internal/basic/raw.h"
#include "xla/io/internal/basic/text.h"
#include "xla/io/internal/dumps/hlo.h"
#include "xla/io/internal/dumps/hlo_proto.h"
#include "xla/io/internal/dumps/serialized.h"
#include "xla/io/internal/dumps/snapshot.h"
#include "xla/io/internal/mlir/mlir.h"
#include "xla/io/internal/numpy/npy.h"
#include "xla/io/internal/numpy/npz.h"
#include "xla/io/internal/onnx/onnx.h"
#include "xla/io/internal/safetensors/safetensors.h"
#include "xla/io/internal/tables/tables.h"
#include "xla/io/internal/tk/tk.h"
#include "xla/io/internal/torch/torch.h"
#include "xla/io/io.h"
#include "xla/tensorboard/internal/formats.h"
#include "xla/tensorflow/internal/formats.h"

namespace xla {
namespace internal {

absl::Span<const Format* const> AllFormats() {
  // clang-format off
  static constexpr const Format* kFormats[] = {
      &kTextFormat,
      &kNpyFormat,
      &kTorchFormat,  // Before npz, which takes any other zip archive.
      &kNpzFormat,
      &kSafetensorsFormat,
      &kProtoFormat,
      &kHloFormat,
      &kPbtxtFormat,
      &kRawFormat,
      &kSerializedFormat,
      &kSnapshotFormat,
      &kHloProtoFormat,
      &kOnnxFormat,
      &kOnnxTensorFormat,
      &kSafetensorsIndexFormat,
      &kTkFormat,
      &kTkMapFormat,
      &kMlirFormat,
      &kCsvFormat,
      &kTsvFormat,
      &kSavetxtFormat,
      &kCheckpointFormat,
      &kTensorProtoFormat,
      &kSummaryFormat,
      &kEventsFormat,
  };
  // clang-format on
  return kFormats;
}

absl::StatusOr<const Format*> FormatNamed(absl::string_view name) {
  for (const Format* format : AllFormats()) {
    if (absl::EqualsIgnoreCase(format->name, name)) return format;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("there is no format ", Quoted(name), "; the formats are ",
                   absl::StrJoin(io::FormatNames(), ", ")));
}

const Format* FormatOfPath(absl::string_view path) {
  const std::string name(absl::StripSuffix(
      absl::AsciiStrToLower(path.substr(path.rfind('/') + 1)), ".gz"));
  const Format* best = nullptr;
  size_t best_length = 0;
  for (const Format* format : AllFormats()) {
    for (const absl::string_view pattern :
         absl::StrSplit(format->patterns, ' ')) {
      // Any ending tells more than a word somewhere in the name.
      const size_t length = absl::EndsWith(pattern, "*") ? 1 : pattern.size();
      if (length > best_length &&
          fnmatch(std::string(pattern).c_str(), name.c_str(), 0) == 0) {
        best = format;
        best_length = length;
      }
    }
  }
  return best;
}

const Format* FormatOfContents(const InputFile& file) {
  for (const Format* format : AllFormats()) {
    if (format->sniff != nullptr && format->sniff(file)) return format;
  }
  return nullptr;
}

}  // namespace internal

std::vector<std::string> io::FormatNames() {
  std::vector<std::string> names;
  for (const internal::Format* format : internal::AllFormats()) {
    names.emplace_back(format->name);
  }
  return names;
}

}  // namespace xla
