// Splits `PATH:NAME`. Both parts may have colons of their own.

#ifndef XLA_IO_INTERNAL_LOCATION_H_
#define XLA_IO_INTERNAL_LOCATION_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace xla::internal {

struct Location {
  std::string path;
  std::optional<std::string> entry;
};

// The path is the longest part that exists. If none does, it is the shortest
// that is named like a file of some format. Failing that, it is the shortest of
// all if the format is known to have names, or else the whole.
Location ParseLocation(absl::string_view text, bool has_names = false);

// `path` if it exists, or else the first file of the set that it stands for,
// such as the index of a checkpoint. Such a set also wins over a folder of the
// same name. Nothing if there is neither.
std::optional<std::string> FindFile(const std::string& path);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_LOCATION_H_
