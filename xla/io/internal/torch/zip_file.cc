// The format since PyTorch 1.6: a zip archive of one folder, in which X.pkl is
// a pickle and X/KEY are its storages.

#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/base/checked_math.h"
#include "xla/io/internal/containers/zip_reader.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/torch/python_value.h"
#include "xla/io/internal/torch/storage.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::torch {
namespace {

constexpr absl::string_view kMainPickle = "data.pkl";

// These describe the file, and not what was saved.
constexpr absl::string_view kBookkeeping[] = {
    "version",         "byteorder",          ".data/version",
    ".format_version", ".storage_alignment", ".data/serialization_id"};

// With its slash.
std::optional<std::string> FolderOf(const ZipReader& zip) {
  for (const ZipMember& member : zip.members()) {
    const size_t length = member.name.find('/') + 1;
    if (length > 0 && member.name.substr(length) == kMainPickle) {
      return member.name.substr(0, length);
    }
  }
  return std::nullopt;
}

// Gives the bytes of members. PyTorch stores them, but an archive that another
// program has packed again may be compressed.
class Members {
 public:
  Members(std::shared_ptr<ZipReader> zip, const Source& source,
          const Reading& reading)
      : zip_(std::move(zip)),
        ordinary_ratio_(
            DivideRoundingUp(kOrdinaryCompressionRatio, source.gzip_ratio)),
        limit_(reading.options.max_expansion_bytes) {}

  // A stored member is left for the caller to verify.
  absl::StatusOr<InputFile> Open(const ZipMember& member) {
    if (member.is_stored) return zip_->Locate(member);
    if (member.size > limit_ &&
        member.size / ordinary_ratio_ > member.compressed_size) {
      return ExpansionError("the compressed data", limit_);
    }
    // The views of one storage tend to be read in a row.
    const std::lock_guard<std::mutex> lock(mutex_);
    if (last_ != &member) {
      TF_ASSIGN_OR_RETURN(last_bytes_, zip_->Extract(member));
      last_ = &member;
    }
    return *last_bytes_;
  }

  // Unpacking checks the others, and PyTorch can be told to write no checksum.
  static bool NeedsVerifying(const ZipMember& member) {
    return member.is_stored && member.crc != 0;
  }

  absl::StatusOr<InputFile> OpenVerified(const ZipMember& member) {
    absl::StatusOr<InputFile> bytes = Open(member);
    absl::Status status = bytes.status();
    if (status.ok() && NeedsVerifying(member)) {
      status = ZipReader::Verify(member, *bytes);
    }
    TF_RETURN_IF_ERROR(WithContext(ContextOf(member), status));
    return bytes;
  }

  std::string ContextOf(const ZipMember& member) const {
    return absl::StrCat(zip_->file().name(), ": ", Quoted(member.name));
  }

 private:
  const std::shared_ptr<ZipReader> zip_;
  const int64_t ordinary_ratio_;
  const int64_t limit_;
  std::mutex mutex_;
  const ZipMember* last_ = nullptr;
  std::optional<InputFile> last_bytes_;
};

// `members` keeps `member` alive.
std::shared_ptr<Storage> StorageOf(const std::shared_ptr<Members>& members,
                                   const ZipMember& member, bool big_endian) {
  auto storage = std::make_shared<Storage>();
  storage->size = member.size;
  storage->big_endian = big_endian;
  storage->open = [members, &member] { return members->Open(member); };
  if (Members::NeedsVerifying(member)) {
    storage->verify = [&member](const InputFile& bytes, int64_t offset,
                                int64_t count, char* copy) {
      return ZipReader::Verify(member, bytes, offset, count, copy);
    };
  }
  return storage;
}

// By their names within the folder.
using Directory = std::map<std::string, const ZipMember*>;

absl::StatusOr<bool> IsBigEndian(const Directory& directory, Members& members) {
  const auto found = directory.find("byteorder");
  if (found == directory.end()) return false;
  TF_ASSIGN_OR_RETURN(const InputFile bytes,
                      members.OpenVerified(*found->second));
  TF_ASSIGN_OR_RETURN(const std::string order, bytes.Peek(16));
  if (order == "big" || order == "little") return order == "big";
  return Invalid(bytes.name(), ": the byte order ", Quoted(order),
                 " is neither little nor big");
}

// Removes the members that it uses from `directory`.
absl::StatusOr<SavedObject> TakeObject(const std::string& stem, bool big_endian,
                                       const std::shared_ptr<Members>& members,
                                       Directory& directory, Budget& budget) {
  const ZipMember& member = *directory.extract(stem + ".pkl").mapped();
  TF_ASSIGN_OR_RETURN(const InputFile bytes, members->OpenVerified(member));
  SavedObject object;
  TF_ASSIGN_OR_RETURN(object.pickle,
                      Pickle::Read(bytes, members->ContextOf(member), budget));
  for (const Value& value : object.pickle->values) {
    if (!IsStorage(value)) continue;
    const std::string key(ItemOf(*value.items[0], kStorageKey).text);
    if (const auto found = directory.extract(absl::StrCat(stem, "/", key))) {
      object.storages[key] = StorageOf(members, *found.mapped(), big_endian);
    }
  }
  return object;
}

}  // namespace

bool IsZipFile(const InputFile& file) {
  // The name of the first member spares an .npz a second reading of its list.
  constexpr size_t kNameLengthAt = 26;
  constexpr size_t kNameAt = 30;
  const std::string front = file.Peek(512).value_or("");
  if (!absl::StartsWith(front, "PK\3\4") || front.size() < kNameAt) {
    return false;
  }
  const std::string first =
      front.substr(kNameAt, LoadUnaligned<uint16_t>(&front[kNameLengthAt]));
  if (absl::EndsWith(first, ".npy")) return false;
  if (absl::EndsWith(first, absl::StrCat("/", kMainPickle))) return true;
  const auto zip = ZipReader::Open(file);
  return zip.ok() && FolderOf(**zip).has_value();
}

absl::StatusOr<SavedFile> OpenZipFile(const Source& source,
                                      const Reading& reading, Budget& budget) {
  const std::string& file_name = source.file.name();
  const auto zip = ZipReader::Open(source.file);
  TF_RETURN_IF_ERROR(WithContext(file_name, zip.status()));
  const std::optional<std::string> folder = FolderOf(**zip);
  if (!folder) {
    return Invalid(file_name, ": a zip archive, but not from torch.save: its ",
                   "folder has no ", kMainPickle);
  }
  const auto warn = [&](absl::string_view what) {
    Warn(reading.options.on_warning, absl::StrCat(file_name, ": ", what));
  };
  TF_ASSIGN_OR_RETURN(const bool fills_the_file, (*zip)->FillsTheFile());
  if (!fills_the_file) warn("the bytes outside the zip archive are ignored");

  SavedFile saved;
  Directory directory;
  for (const ZipMember& member : (*zip)->members()) {
    if (absl::EndsWith(member.name, "/") && member.size == 0) continue;
    saved.is_compressed |= !member.is_stored;
    const std::string name(absl::StripPrefix(member.name, *folder));
    if (!directory.emplace(name, &member).second) {
      warn("two members are named " + Quoted(name) + "; the first counts");
    }
  }
  const auto members = std::make_shared<Members>(*zip, source, reading);
  TF_ASSIGN_OR_RETURN(const bool big_endian, IsBigEndian(directory, *members));
  for (const std::string stem : {"data", "constants"}) {
    if (directory.count(stem + ".pkl") == 0) continue;
    TF_ASSIGN_OR_RETURN(
        SavedObject object,
        TakeObject(stem, big_endian, members, directory, budget));
    if (stem != "data") object.name = stem;
    // Most programs in TorchScript have no constants.
    if (stem == "data" || !object.pickle->root->items.empty()) {
      saved.objects.push_back(std::move(object));
    }
  }
  for (const auto& [name, member] : directory) {
    if (absl::c_linear_search(kBookkeeping, name)) continue;
    const auto open = [members, member = member] {
      return members->OpenVerified(*member);
    };
    saved.extras.push_back(
        ExtraEntry(file_name, "member " + name, {"torch_member", open}));
  }
  return saved;
}

}  // namespace xla::internal::torch
