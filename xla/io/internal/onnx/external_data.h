// The files beside a model that hold the bytes of its tensors.

#ifndef XLA_IO_INTERNAL_ONNX_EXTERNAL_DATA_H_
#define XLA_IO_INTERNAL_ONNX_EXTERNAL_DATA_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/io/internal/reading.h"

namespace xla::internal::onnx {

// As the tensor spells them. The last two may be empty.
struct ExternalPlace {
  std::string location;
  std::string offset;
  std::string length;
};

class ExternalData {
 public:
  ExternalData(std::string model_path, const Reading& reading)
      : model_path_(std::move(model_path)), reading_(reading) {}

  // The bytes of a tensor, which must be `needed` many if that is known. Only
  // files in or below the model's folder are opened, each once. Errors do not
  // name the model.
  absl::StatusOr<InputFile> Find(const ExternalPlace& place,
                                 std::optional<int64_t> needed);

 private:
  absl::StatusOr<InputFile> Open(const std::string& location) const;

  const std::string model_path_;
  const Reading& reading_;
  std::map<std::string, absl::StatusOr<InputFile>> files_;
};

}  // namespace xla::internal::onnx

#endif  // XLA_IO_INTERNAL_ONNX_EXTERNAL_DATA_H_
