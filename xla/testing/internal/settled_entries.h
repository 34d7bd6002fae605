// Remembers which entries of a golden file this run has written or found right,
// so that a second test cannot quietly overwrite what the first one needs.

#ifndef XLA_TESTING_INTERNAL_SETTLED_ENTRIES_H_
#define XLA_TESTING_INTERNAL_SETTLED_ENTRIES_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "xla/io/archive.h"

namespace xla::internal {

// The caller holds the file's lock. What something else has changed in the file
// since is no longer settled.
class SettledEntries {
 public:
  // Those of the file at `path`, which live as long as the process.
  static SettledEntries& Of(const std::string& path);

  absl::Status Settle(const io::Entry& entry);
  bool IsSettled(const io::Entry& entry) const;

  // The same for the set of all names.
  void SettleNames(const io::Archive& golden);
  bool AreNamesSettled(const io::Archive& golden) const;

 private:
  std::map<std::string, size_t> value_hashes_;
  std::optional<size_t> names_hash_;
};

}  // namespace xla::internal

#endif  // XLA_TESTING_INTERNAL_SETTLED_ENTRIES_H_
