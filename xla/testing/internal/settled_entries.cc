#include "xla/testing/internal/settled_entries.h"

#include <filesystem>
#include <functional>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/io/internal/entry_source.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

constexpr std::hash<std::string> kHash;

// The same in any layout, and whether or not a format keeps dynamic bounds.
absl::StatusOr<size_t> HashOf(const io::Entry& entry) {
  if (!entry.shape().ok()) {
    TF_ASSIGN_OR_RETURN(const std::string bytes, entry.StoredBytes());
    return kHash(bytes);
  }
  TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
  std::string parts;
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachSubshapeWithStatus(
      values->shape(),
      [&](const Shape& shape, const ShapeIndex& index) -> absl::Status {
        if (!shape.IsArray()) return absl::OkStatus();
        const LiteralSlice array(*values, index);
        TF_ASSIGN_OR_RETURN(const std::string bytes,
                            io::Entry::Borrow("", array).StoredBytes());
        absl::StrAppend(&parts, index.ToString(), shape.element_type(), "[",
                        absl::StrJoin(ViewOf(array).extents, ","), "]",
                        kHash(bytes));
        return absl::OkStatus();
      }));
  return kHash(parts);
}

// The same in any order.
size_t HashOfNames(const io::Archive& archive) {
  size_t sum = 0;
  for (const io::Entry& entry : archive.entries) sum += kHash(entry.name());
  return sum;
}

}  // namespace

SettledEntries& SettledEntries::Of(const std::string& path) {
  static std::mutex mutex;
  static auto& files = *new std::map<std::string, SettledEntries>;
  std::error_code ignored;
  const std::string whole_path = std::filesystem::weakly_canonical(
      std::filesystem::absolute(path, ignored), ignored);
  const std::lock_guard<std::mutex> lock(mutex);
  return files[whole_path];
}

absl::Status SettledEntries::Settle(const io::Entry& entry) {
  TF_ASSIGN_OR_RETURN(value_hashes_[entry.name()], HashOf(entry));
  return absl::OkStatus();
}

bool SettledEntries::IsSettled(const io::Entry& entry) const {
  const auto settled = value_hashes_.find(entry.name());
  return settled != value_hashes_.end() &&
         HashOf(entry) == absl::StatusOr<size_t>(settled->second);
}

void SettledEntries::SettleNames(const io::Archive& golden) {
  names_hash_ = HashOfNames(golden);
}

bool SettledEntries::AreNamesSettled(const io::Archive& golden) const {
  return names_hash_ && names_hash_ == HashOfNames(golden);
}

}  // namespace xla::internal
