// Makes entries of the tensors in an ONNX file, without reading their values.

#ifndef XLA_IO_INTERNAL_ONNX_TENSOR_READER_H_
#define XLA_IO_INTERNAL_ONNX_TENSOR_READER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/archive.h"
#include "xla/io/internal/containers/proto_wire.h"
#include "xla/io/internal/onnx/external_data.h"
#include "xla/io/internal/reading.h"

namespace xla::internal::onnx {

// The StoredForm::encoding of the fields of a TensorProto that hold its values,
// with its dimensions and type as the description. Without a description, the
// data is a whole message.
inline constexpr absl::string_view kEncoding = "onnx_tensor";

// A TensorProto, but for its values.
struct Tensor {
  WireRange message;
  std::string name;
  std::vector<int64_t> dims;
  uint64_t data_type = 0;
  WireRange raw_data;
  unsigned typed_fields = 0;  // A bit for the number of each that has values.
  bool is_segment = false;
  bool is_external = false;
  ExternalPlace place;
  // Notes, and fields that ONNX did not have when this was written.
  std::vector<WireField> others;
};

struct SparseTensor {
  Tensor values;  // Whose name is that of the whole.
  Tensor indices;
  std::vector<int64_t> dims;
};

// Errors name the file.
class TensorReader {
 public:
  TensorReader(const Source& source, const Reading& reading)
      : wire_(source.file),
        external_(source.path, reading),
        reading_(reading) {}

  WireReader& wire() { return wire_; }

  absl::StatusOr<Tensor> Parse(WireRange message);
  absl::StatusOr<SparseTensor> ParseSparse(WireRange message);

  // Strings and unknown types give an opaque entry, and external data that
  // cannot be had a damaged one with its shape.
  absl::StatusOr<io::Entry> EntryOf(const std::string& name,
                                    const Tensor& tensor);

  // A dense array, with zeros between the values.
  absl::StatusOr<io::Entry> EntryOf(const std::string& name,
                                    const SparseTensor& sparse);

 private:
  absl::Status AddDims(const WireField& field, std::vector<int64_t>& dims);
  absl::Status AddExternalKey(WireRange pair, ExternalPlace& place);
  absl::Status AddField(const WireField& field, Tensor& tensor);
  absl::StatusOr<io::Entry> OpaqueEntryOf(const std::string& name,
                                          const Tensor& tensor);

  WireReader wire_;
  ExternalData external_;
  const Reading& reading_;
};

// The first fields of a TensorProto.
std::string DimsAndType(absl::Span<const int64_t> dims, uint64_t data_type);

}  // namespace xla::internal::onnx

#endif  // XLA_IO_INTERNAL_ONNX_TENSOR_READER_H_
