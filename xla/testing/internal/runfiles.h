// Finds a test's data files, among its runfiles and in the source tree.

#ifndef XLA_TESTING_INTERNAL_RUNFILES_H_
#define XLA_TESTING_INTERNAL_RUNFILES_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/options.h"
#include "xla/testing/internal/bazel_runfiles.h"  // IWYU pragma: export

namespace xla::internal {

// `location` with a path that exists. The error lists the folders searched.
absl::StatusOr<std::string> FindRunfile(absl::string_view location);

// `location` in the source tree, where it need not exist yet. An error under
// `bazel test`, which keeps the tree out of reach.
absl::StatusOr<std::string> FindInSourceTree(absl::string_view location);

// Whether the options, or else the name, make `location` a raw file.
bool IsRaw(absl::string_view location, const io::ReadOptions& options);

}  // namespace xla::internal

#endif  // XLA_TESTING_INTERNAL_RUNFILES_H_
