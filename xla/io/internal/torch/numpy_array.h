// NumPy's arrays and scalars, whose elements lie within the pickle.

#ifndef XLA_IO_INTERNAL_TORCH_NUMPY_ARRAY_H_
#define XLA_IO_INTERNAL_TORCH_NUMPY_ARRAY_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "xla/io/archive.h"
#include "xla/io/internal/torch/pickle.h"
#include "xla/io/options.h"

namespace xla::internal::torch {

struct NumpyArray {
  PrimitiveType type;
  bool big_endian;
  const Value* sizes;  // Null for a scalar.
  bool is_column_major;
  // Null, or how to transpose the array that `sizes` describes.
  const Value* axes;
  const Value* data;
  // Protocols 1 and 2 have no bytes, and write a character for each.
  bool is_latin1;
};

// Nothing for other values, and for an array of strings, records or objects.
std::optional<NumpyArray> NumpyArrayOf(const Value& value);

// Errors start with the file and the entry.
absl::StatusOr<io::Entry> NumpyEntry(const std::string& name,
                                     const NumpyArray& array,
                                     const Pickle& pickle,
                                     const io::ReadOptions& options);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_NUMPY_ARRAY_H_
