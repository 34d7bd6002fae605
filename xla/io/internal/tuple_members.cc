#include "xla/io/internal/tuple_members.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/io/internal/entry_source.h"

namespace xla::internal {

absl::StatusOr<std::vector<io::Entry>> EntriesFor(const Format& format,
                                                  const io::Entry& entry) {
  std::vector<io::Entry> members;
  if (format.Has(kManyEntries) && !format.Has(kTuples) && entry.shape().ok() &&
      entry.shape()->IsTuple()) {
    TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
    for (const auto& leaf : ShapeUtil::GetLeafShapes(values->shape())) {
      if (!leaf.shape.IsArray()) continue;
      members.push_back(MemberEntry(
          absl::StrCat(entry.name(), entry.name().empty() ? "" : "/",
                       absl::StrJoin(leaf.index, "/")),
          values, leaf.index));
    }
  }
  if (members.empty()) members.push_back(entry);
  return members;
}

}  // namespace xla::internal
