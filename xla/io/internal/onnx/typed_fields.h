// The values of a tensor that lie in `float_data`, `int32_data` or another of
// the repeated fields, and not in `raw_data`.

#ifndef XLA_IO_INTERNAL_ONNX_TYPED_FIELDS_H_
#define XLA_IO_INTERNAL_ONNX_TYPED_FIELDS_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/input_options.h"
#include "xla/io/archive.h"
#include "xla/io/internal/containers/proto_wire.h"

namespace xla::internal::onnx {

// `message` is a TensorProto of `shape`. Fails if it is too short for that;
// varints are counted when they are read.
absl::StatusOr<io::Entry> TypedFieldsEntry(const std::string& name,
                                           const Shape& shape,
                                           WireReader& reader,
                                           WireRange message,
                                           const WarningCallback& on_warning);

// How many bits an element of `type` takes in `raw_data`; 0 for whole bytes.
int PackedBitsOf(PrimitiveType type);

// The bytes of `raw_data` for an array of `shape`.
int64_t RawSizeOf(const Shape& shape);

}  // namespace xla::internal::onnx

#endif  // XLA_IO_INTERNAL_ONNX_TYPED_FIELDS_H_
