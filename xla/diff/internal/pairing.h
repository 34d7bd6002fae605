// Decides which entries of two archives are compared with each other.

#ifndef XLA_DIFF_INTERNAL_PAIRING_H_
#define XLA_DIFF_INTERNAL_PAIRING_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/diff/diff.h"
#include "xla/io/archive.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace xla::internal::diffing {

struct EntryPair {
  std::string name;
  // Null on the side that lacks the name.
  const io::Entry* expected = nullptr;
  const io::Entry* actual = nullptr;

  bool has_both() const { return expected != nullptr && actual != nullptr; }

  bool is_opaque() const {
    return has_both() && expected->kind() == io::EntryKind::kOpaque &&
           actual->kind() == io::EntryKind::kOpaque;
  }
};

struct Pairing {
  std::vector<EntryPair> pairs;
  bool is_in_name_order;  // As in diff::Report.
};

// The pairs of entries and of extras that `options` choose. An error unless one
// has both sides, and all that have are readable or opaque.
absl::StatusOr<Pairing> PairEntries(const io::Archive& expected,
                                    const io::Archive& actual,
                                    const diff::Options& options);

// An error if `expression` is none, or else the means to match it.
absl::StatusOr<std::unique_ptr<re2::RE2>> CompileNames(
    const std::string& expression);

// For an archive that is one entry picked with FILE:NAME. Makes that entry pair
// with the only one of `other`, whatever its name, or else with its namesake
// alone.
void FollowPick(const io::Archive& picked, io::Archive& other);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_PAIRING_H_
