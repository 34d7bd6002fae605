// Turns a saved object into entries.

#ifndef XLA_IO_INTERNAL_TORCH_ENTRIES_H_
#define XLA_IO_INTERNAL_TORCH_ENTRIES_H_

#include "absl/status/status.h"
#include "xla/io/archive.h"
#include "xla/io/internal/reading.h"
#include "xla/io/internal/torch/storage.h"

namespace xla::internal::torch {

// Adds an entry for each leaf of the object's dictionaries and lists. Their
// names may repeat.
absl::Status AddEntries(const SavedObject& object, const Reading& reading,
                        Budget& budget, io::Archive& archive);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_ENTRIES_H_
