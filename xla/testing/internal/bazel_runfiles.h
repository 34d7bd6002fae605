// Reads what Bazel says about a test's runfiles: the folder that has them, the
// manifest that stands in for it, and the names that modules give each other.

#ifndef XLA_TESTING_INTERNAL_BAZEL_RUNFILES_H_
#define XLA_TESTING_INTERNAL_BAZEL_RUNFILES_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace xla::internal {

// The value of an environment variable, or "".
std::string Environment(const char* name);

// The canonical name of the test's repository, as in "@@NAME//folder:test". It
// is empty for the main one.
std::string OwnRepository();

// The folders of runfiles that exist.
std::vector<std::string> RunfilesRoots();

// What a fixture's location may be, counted from such a folder, in the order to
// try: in the test's own repository, in the main one, and with its first part
// taken for a repository.
std::vector<std::string> RunfilesNamesOf(absl::string_view location);

// Where the manifest, if there is one, may put the location `name`. More than
// one line can suit a folder or the prefix of a checkpoint.
std::vector<std::string> PlacesInManifest(absl::string_view name);

}  // namespace xla::internal

#endif  // XLA_TESTING_INTERNAL_BAZEL_RUNFILES_H_
