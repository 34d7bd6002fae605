#include "xla/diff/internal/entry_order.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "xla/io/internal/natural_order.h"

namespace xla::internal::diffing {
namespace {

// Some writers sort by the element type first.
bool IsSortedWithinTypes(const std::vector<io::Entry>& entries,
                         std::string (*key)(absl::string_view)) {
  const auto type_of = [](const io::Entry& entry) {
    return entry.shape().ok() ? entry.shape()->element_type()
                              : PRIMITIVE_TYPE_INVALID;
  };
  const auto by_name = [&](const io::Entry& a, const io::Entry& b) {
    return key(a.name()) < key(b.name());
  };
  if (absl::c_is_sorted(entries, by_name)) return true;
  std::set<PrimitiveType> finished;
  for (size_t i = 1; i < entries.size(); ++i) {
    if (type_of(entries[i]) != type_of(entries[i - 1])) {
      finished.insert(type_of(entries[i - 1]));
      if (finished.count(type_of(entries[i])) != 0) return false;
    } else if (by_name(entries[i], entries[i - 1])) {
      return false;
    }
  }
  // With few entries of each type, any order passes.
  return entries.size() > 3 * (finished.size() + 1);
}

}  // namespace

bool IsOnlySortedByName(const io::Archive& archive) {
  if (archive.entries.size() < 2) return false;
  const bool by_bytes = IsSortedWithinTypes(
      archive.entries,
      [](absl::string_view name) { return std::string(name); });
  const bool by_numbers = IsSortedWithinTypes(archive.entries, NaturalKey);
  // These keep the order in which they were filled, so "a", "b" may be meant.
  // Nobody means "10" before "2".
  const bool keeps_order = archive.format.empty() || archive.format == "npz";
  return keeps_order ? by_bytes && !by_numbers : by_bytes || by_numbers;
}

std::string NameOrderKey(absl::string_view name) {
  return (absl::c_any_of(name, absl::ascii_isdigit) ? "0" : "1") +
         NaturalKey(name);
}

}  // namespace xla::internal::diffing
