// Tells the protobuf messages apart that XLA, ONNX and TensorFlow all keep in
// files named *.pb and *.pbtxt. A message does not say what it is, but the
// numbers and wire types of its fields, or their names, give it away.

#ifndef XLA_IO_INTERNAL_CONTAINERS_MESSAGE_KIND_H_
#define XLA_IO_INTERNAL_CONTAINERS_MESSAGE_KIND_H_

#include <cstdint>
#include <vector>

#include "absl/algorithm/container.h"
#include "xla/base/input_file.h"
#include "xla/io/internal/containers/proto_wire.h"

namespace xla::internal {

enum class MessageKind : uint8_t {
  // XLA's.
  kLiteral,
  kModule,
  kHloProto,
  kSnapshot,
  kUnoptimizedSnapshot,
  // A length, an HloUnoptimizedSnapshot of that length, and its arguments.
  kLargeSnapshot,
  kIteration,
  kIterations,
  // ONNX's. A sequence or an optional counts as a tensor.
  kOnnxModel,
  kOnnxTensor,
  // TensorFlow's.
  kTensor,
  kSummary,
  kSavedModel,
  kMetaGraph,
  kGraph,
};

struct MessageGuess {
  // All that the file could be.
  std::vector<MessageKind> kinds;
  bool is_text = false;
  // False if it only starts as they do.
  bool is_whole = false;

  bool Has(MessageKind kind) const {
    return absl::c_linear_search(kinds, kind);
  }
};

// Of a binary file, this reads the headers of a few thousand fields at most.
MessageGuess GuessMessage(const InputFile& file);

// Where the message of a kLargeSnapshot lies. Empty if it has no such length.
WireRange MessageAfterLength(const InputFile& file);

// Whether the message is an ONNX SequenceProto or OptionalProto. These start as
// a TensorProto with packed dimensions does.
bool IsOnnxSequence(WireReader& reader, WireRange message);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_MESSAGE_KIND_H_
