// Tells whether an archive's entries are in an order of its own, such as that
// of a model's layers, or only sorted by their names.

#ifndef XLA_DIFF_INTERNAL_ENTRY_ORDER_H_
#define XLA_DIFF_INTERNAL_ENTRY_ORDER_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "xla/io/archive.h"

namespace xla::internal::diffing {

struct EntryOrder {
  std::vector<const io::Entry*> entries;  // As the file stores them.
  bool is_only_sorted;
};

EntryOrder OrderOf(const io::Archive& archive);

// Sorts as the best guess at an order from names alone: "layers.2" comes before
// "layers.10", and names with a number before those such as "lm_head".
std::string NameOrderKey(absl::string_view name);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_ENTRY_ORDER_H_
