// The format before PyTorch 1.6: five pickles, of which the fourth is the
// object and the fifth lists the keys of the storages that follow. Each of
// those is a count of elements and the elements, always little-endian.

#include <array>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/torch/dtype.h"
#include "xla/io/internal/torch/python_value.h"
#include "xla/io/internal/torch/storage.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::torch {
namespace {

enum Part { kMagic, kVersion, kSystem, kObject, kKeys, kParts };

constexpr int64_t kOnlyVersion = 1001;
constexpr int64_t kCountBytes = 8;

// What the object says of a storage.
struct Declared {
  int element_bytes = 0;
  int64_t elements = 0;
};

// By key.
std::map<absl::string_view, Declared> DeclaredStorages(const Pickle& pickle) {
  std::map<absl::string_view, Declared> storages;
  for (const Value& value : pickle.values) {
    if (!IsStorage(value)) continue;
    const Value& id = *value.items[0];
    storages.emplace(ItemOf(id, kStorageKey).text,
                     Declared{BytesPerElement(ItemOf(id, kStorageClass).text),
                              ItemOf(id, kStorageElements).number});
  }
  return storages;
}

// Removes one storage from the front of `rest`.
absl::StatusOr<InputFile> TakeStorage(absl::string_view key,
                                      const Declared& declared,
                                      InputFile& rest) {
  const auto [element_bytes, elements] = declared;
  if (element_bytes == 0) {
    return absl::DataLossError(absl::StrCat(rest.name(), ": the storage ",
                                            Quoted(key), " has no known type"));
  }
  TF_ASSIGN_OR_RETURN(const std::string count, rest.Peek(kCountBytes));
  std::optional<int64_t> size;
  if (count.size() == kCountBytes) {
    if (LoadUnaligned<int64_t>(count.data()) != elements) {
      return absl::DataLossError(absl::StrCat(
          rest.name(), ": the storage ", Quoted(key), " does not have the ",
          Counted(elements, "element"), " that the pickle gives it"));
    }
    size = CheckedMultiply(elements, element_bytes);
  }
  if (!size || *size < 0 || *size > rest.size() - kCountBytes) {
    return absl::DataLossError(
        absl::StrCat(rest.name(), ": the file is cut short: it ends within ",
                     "the storage ", Quoted(key)));
  }
  InputFile bytes = rest.Part(kCountBytes, *size);
  rest = rest.Part(kCountBytes + *size);
  return bytes;
}

}  // namespace

bool IsLegacyFile(const InputFile& file) {
  // One number, in the spellings of protocol 1 and of the later ones.
  const std::string front = file.Peek(32).value_or("");
  return absl::StartsWith(front, "L119547037146038801333356L") ||
         (absl::StartsWith(front, "\x80") &&
          absl::StrContains(
              front, "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"));
}

absl::StatusOr<SavedFile> OpenLegacyFile(const InputFile& file,
                                         const Reading& reading,
                                         Budget& budget) {
  std::array<std::shared_ptr<const Pickle>, kParts> parts;
  InputFile rest = file;
  for (auto& part : parts) {
    TF_ASSIGN_OR_RETURN(part, Pickle::Read(rest, file.name(), budget));
    rest = rest.Part(part->file.size());
  }
  const Value& keys = *parts[kKeys]->root;
  if (parts[kVersion]->root->number != kOnlyVersion || !keys.is_sequence()) {
    return Invalid(file.name(), ": an unknown version of PyTorch's format");
  }
  SavedObject object = {"", parts[kObject]};
  auto declared = DeclaredStorages(*object.pickle);
  for (const Value* key : keys.items) {
    TF_ASSIGN_OR_RETURN(const InputFile bytes,
                        TakeStorage(key->text, declared[key->text], rest));
    const auto storage = std::make_shared<Storage>();
    storage->size = bytes.size();
    storage->open = DataIn(bytes);
    object.storages[std::string(key->text)] = storage;
  }
  if (rest.size() > 0) {
    Warn(reading.options.on_warning,
         absl::StrCat(file.name(), ": the ", Counted(rest.size(), "byte"),
                      " after the first saved object are ignored"));
  }
  return SavedFile{{std::move(object)}};
}

}  // namespace xla::internal::torch
