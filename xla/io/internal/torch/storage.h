// A saved object is a pickle and the storages that its tensors are views of.
// They lie in a zip archive, or one behind the other in the legacy format.

#ifndef XLA_IO_INTERNAL_TORCH_STORAGE_H_
#define XLA_IO_INTERNAL_TORCH_STORAGE_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/io/archive.h"
#include "xla/io/internal/reading.h"
#include "xla/io/internal/torch/pickle.h"

namespace xla::internal::torch {

// Errors of the two functions do not name the file.
struct Storage {
  int64_t size = 0;
  bool big_endian = false;
  std::function<absl::StatusOr<InputFile>()> open;
  // Null without a checksum. Checks what `open` gave, and meanwhile puts
  // `count` bytes from `offset` into `copy`, unless that is null.
  std::function<absl::Status(const InputFile& bytes, int64_t offset,
                             int64_t count, char* copy)>
      verify;
  std::atomic<bool> is_verified{false};
};

struct SavedObject {
  // What the names of its entries start with.
  std::string name;
  std::shared_ptr<const Pickle> pickle;
  std::map<std::string, std::shared_ptr<Storage>> storages;  // By key.
};

struct SavedFile {
  // One, but for the constants of TorchScript.
  std::vector<SavedObject> objects;
  std::vector<io::Entry> extras;
  bool is_compressed = false;
};

// The parts of a persistent value that names a storage, which is the tuple
// ("storage", class, key, device, elements), in the legacy format with a view.
enum StorageField {
  kStorageClass = 1,
  kStorageKey,
  kStorageElements = 4,
  kStorageView
};

inline bool IsStorage(const Value& value) {
  if (value.kind != Value::kPersistent) return false;
  const Value& id = *value.items[0];
  return id.kind == Value::kTuple && id.items.size() > kStorageKey &&
         id.items[0]->text == "storage";
}

// In zip_file.cc.
bool IsZipFile(const InputFile& file);
absl::StatusOr<SavedFile> OpenZipFile(const Source& source,
                                      const Reading& reading, Budget& budget);

// In legacy_file.cc.
bool IsLegacyFile(const InputFile& file);
absl::StatusOr<SavedFile> OpenLegacyFile(const InputFile& file,
                                         const Reading& reading,
                                         Budget& budget);

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_STORAGE_H_
