#include "xla/diff/internal/entry_order.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "xla/io/internal/natural_order.h"

namespace xla::internal::diffing {
namespace {

constexpr absl::string_view kFormatsThatSort[] = {"checkpoint", "folder",
                                                  "safetensors_index"};

using Entries = std::vector<const io::Entry*>;

PrimitiveType TypeOf(const io::Entry* entry) {
  return entry->shape().ok() ? entry->shape()->element_type()
                             : PRIMITIVE_TYPE_INVALID;
}

// Some writers sort by the element type first.
bool IsSortedWithinTypes(const Entries& entries,
                         std::string (*key)(absl::string_view)) {
  const auto by_name = [&](const io::Entry* a, const io::Entry* b) {
    return key(a->name()) < key(b->name());
  };
  if (absl::c_is_sorted(entries, by_name)) return true;
  std::set<PrimitiveType> finished;
  for (size_t i = 1; i < entries.size(); ++i) {
    if (TypeOf(entries[i]) != TypeOf(entries[i - 1])) {
      finished.insert(TypeOf(entries[i - 1]));
      if (finished.count(TypeOf(entries[i])) != 0) return false;
    } else if (by_name(entries[i], entries[i - 1])) {
      return false;
    }
  }
  return true;
}

Entries InStoredOrder(const io::Archive& archive) {
  std::map<absl::string_view, size_t> places;
  for (const std::string& name : archive.stored_order) {
    places.emplace(name, places.size());
  }
  std::vector<std::pair<size_t, const io::Entry*>> placed;
  for (const io::Entry& entry : archive.entries) {
    const auto found = places.find(entry.name());
    placed.emplace_back(found == places.end() ? places.size() : found->second,
                        &entry);
  }
  absl::c_sort(placed);
  Entries entries;
  for (const auto& [place, entry] : placed) entries.push_back(entry);
  return entries;
}

}  // namespace

EntryOrder OrderOf(const io::Archive& archive) {
  const Entries entries = InStoredOrder(archive);
  if (entries.size() < 2) return {entries, false};
  const bool by_bytes = IsSortedWithinTypes(
      entries, [](absl::string_view name) { return std::string(name); });
  const bool by_numbers = IsSortedWithinTypes(entries, NaturalKey);
  // Most formats keep the order in which they were filled, so "a", "b" may be
  // meant. Nobody means "10" before "2".
  const bool may_sort = !archive.stored_order.empty() ||
                        absl::c_linear_search(kFormatsThatSort, archive.format);
  return {entries, may_sort ? by_bytes || by_numbers : by_bytes && !by_numbers};
}

std::string NameOrderKey(absl::string_view name) {
  return (absl::c_any_of(name, absl::ascii_isdigit) ? "0" : "1") +
         NaturalKey(name);
}

}  // namespace xla::internal::diffing
