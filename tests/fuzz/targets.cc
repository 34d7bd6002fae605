#include "tests/fuzz/targets.h"

#include <string>
#include <utility>

#include "tests/fuzz/checks.h"
#include "tests/fuzz/containers.h"
#include "tests/fuzz/program_checks.h"
#include "tests/fuzz/text_checks.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/io/io.h"
#include "xla/layout_util.h"
#include "xla/shape_util.h"

namespace xla::fuzz {
namespace {

// Where the option is the number of an element type, that is given as `as`.
io::ReadOptions OptionsWithType(const Input& input) {
  io::ReadOptions options = CheckedOptions();
  if (PrimitiveType_IsValid(input.option) && input.option != 0) {
    options.as = static_cast<PrimitiveType>(input.option);
  }
  return options;
}

// A shape, and the bytes of a raw file that it describes. Without any, the file
// gets the size of a dense array, or a multiple that may suit its padding.
void FuzzRaw(const Input& input) {
  constexpr int64_t kLargestFile = 4096;
  const Parts parts = SplitParts(input.bytes);
  absl::StatusOr<Shape> shape = ParseShape(parts[0]);
  if (!shape.ok()) return;
  std::string bytes(parts.back());
  if (parts.size() == 1 && LayoutUtil::IsDenseArray(*shape) &&
      shape->is_static()) {
    const int64_t size = ShapeUtil::ByteSizeOf(*shape);
    if (size <= kLargestFile) bytes.resize(size * (input.option % 4 + 1), 1);
  }
  io::ReadOptions options = CheckedOptions();
  options.shape = *std::move(shape);
  CheckFormat("raw", bytes, options);
}

void FuzzShape(const Input& input) {
  if (input.variant == 0) CheckShapeText(input.bytes);
  if (input.variant == 1) CheckLayoutText(input.bytes);
  if (input.variant == 2) CheckSliceText(input.bytes);
  if (input.variant == 3) FuzzRaw(input);
}

void FuzzText(const Input& input) {
  if (input.variant == 0) CheckFormat("text", input.bytes);
  if (input.variant == 1) CheckScannerAgrees(input.bytes);
  if (input.variant == 2) CheckNumberText(input.bytes);
  if (input.variant == 3) {
    CheckPoliciesAgree(input.option == 1 ? Gzipped(input.bytes) : input.bytes);
  }
}

void FuzzHlo(const Input& input) {
  io::ReadOptions options = CheckedOptions();
  const Parts parts = SplitParts(input.bytes);
  if (parts.size() > 1) {
    const absl::StatusOr<Shape> shape = ParseShape(parts[0]);
    if (shape.ok()) options.shape = *shape;
  }
  CheckFormat("hlo", parts.back(), options);
}

void FuzzProgram(const Input& input) { CheckProgram(input.bytes); }

void FuzzLiteral(const Input& input) {
  constexpr const char* kFormats[] = {"proto", "pbtxt", "serialized",
                                      "snapshot"};
  CheckFormat(kFormats[input.variant], input.bytes);
}

void FuzzNumpy(const Input& input) {
  const io::ReadOptions options = OptionsWithType(input);
  if (input.variant < 2) {
    CheckFormat(input.variant == 0 ? "npy" : "npz", input.bytes, options);
    return;
  }
  const bool compress = input.variant == 3;
  CheckFormat("npz", ZipArchive(SplitParts(input.bytes), compress), options);
}

void FuzzSafetensors(const Input& input) {
  const Parts parts = SplitParts(input.bytes);
  if (input.variant == 0) {
    CheckFormat("safetensors", input.bytes, OptionsWithType(input));
  } else if (input.variant == 1) {
    WriteScratch("shard", parts.back());
    CheckFormat("safetensors_index", parts[0]);
  } else {
    CheckFormat("safetensors", SafetensorsFile(parts[0], parts.back()),
                OptionsWithType(input));
  }
}

// A pickle's share of the usual limit would be a few dozen values.
void FuzzTorch(const Input& input) {
  io::ReadOptions options = CheckedOptions();
  options.max_expansion_bytes = 4 << 20;
  const std::string zipped =
      input.variant < 2
          ? ""
          : ZipArchive(SplitParts(input.bytes), input.variant == 3);
  CheckFormat("torch", input.variant < 2 ? input.bytes : zipped, options);
}

void FuzzMlir(const Input& input) { CheckFormat("mlir", input.bytes); }

// A shape may stand before the table.
void FuzzTables(const Input& input) {
  constexpr const char* kFormats[] = {"csv", "tsv", "savetxt", "csv"};
  io::ReadOptions options = OptionsWithType(input);
  if (input.variant == 3) options.fill = "0";
  const Parts parts = SplitParts(input.bytes);
  const absl::StatusOr<Shape> shape = ParseShape(parts[0]);
  if (parts.size() > 1 && shape.ok()) options.shape = *shape;
  CheckFormat(kFormats[input.variant], parts.back(), options);
}

void FuzzTk(const Input& input) {
  CheckFormat(input.variant % 2 == 0 ? "tk" : "tk_map", input.bytes);
}

void FuzzTensorProto(const Input& input) {
  CheckFormat(input.variant % 2 == 0 ? "tensor_proto" : "summary", input.bytes);
}

void FuzzEvents(const Input& input) {
  CheckFormat("events", input.variant == 0
                            ? input.bytes
                            : EventFile(SplitParts(input.bytes)));
}

void FuzzCheckpoint(const Input& input) {
  const Parts parts = SplitParts(input.bytes);
  WriteScratch("input.data-00000-of-00001", parts[0]);
  CheckFormat("checkpoint", input.variant == 0
                                ? WithBlockChecksums(parts.back())
                                : CheckpointIndex(parts));
}

void FuzzOnnx(const Input& input) {
  const Parts parts = SplitParts(input.bytes);
  WriteScratch("data", parts.back());
  CheckFormat(input.variant % 2 == 0 ? "onnx_tensor" : "onnx", parts[0]);
}

// The last two variants leave it to the file to tell its format.
void FuzzMessages(const Input& input) {
  if (input.variant < 2) {
    CheckFormat(input.variant == 0 ? "hlo_proto" : "snapshot", input.bytes);
    return;
  }
  const char* name = input.variant == 2 ? "input.pb" : "input";
  WriteScratch(name, input.bytes);
  CheckFileError(io::Open(ScratchPath(name), CheckedOptions()).status());
}

constexpr std::pair<absl::string_view, Target> kTargets[] = {
    {"shape", FuzzShape},
    {"text", FuzzText},
    {"hlo", FuzzHlo},
    {"literal", FuzzLiteral},
    {"numpy", FuzzNumpy},
    {"safetensors", FuzzSafetensors},
    {"torch", FuzzTorch},
    {"mlir", FuzzMlir},
    {"tables", FuzzTables},
    {"tk", FuzzTk},
    {"tensor_proto", FuzzTensorProto},
    {"events", FuzzEvents},
    {"checkpoint", FuzzCheckpoint},
    {"program", FuzzProgram},
    {"onnx", FuzzOnnx},
    {"messages", FuzzMessages},
};

}  // namespace

Target TargetNamed(absl::string_view name) {
  for (const auto& [target_name, target] : kTargets) {
    if (target_name == name) return target;
  }
  return nullptr;
}

}  // namespace xla::fuzz
