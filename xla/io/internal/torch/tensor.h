// Tensors: strided views of a storage, which is read when their values are.

#ifndef XLA_IO_INTERNAL_TORCH_TENSOR_H_
#define XLA_IO_INTERNAL_TORCH_TENSOR_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/io/archive.h"
#include "xla/io/internal/torch/storage.h"
#include "xla/io/options.h"

namespace xla::internal::torch {

// What a pickle says of a tensor. None of it has been checked.
struct TensorFields {
  const Value* storage;
  // All null for the whole storage as a vector.
  const Value* offset = nullptr;
  const Value* sizes = nullptr;
  const Value* strides = nullptr;
  // Null for the type of the storage.
  const Value* dtype = nullptr;
  // Null, or a dictionary that may set "conj" and "neg".
  const Value* flags = nullptr;
};

// An opaque entry if no literal has the element type. Errors start with the
// file and the entry.
absl::StatusOr<io::Entry> TensorEntry(const std::string& name,
                                      const TensorFields& fields,
                                      const SavedObject& object,
                                      const io::ReadOptions& options);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_TENSOR_H_
