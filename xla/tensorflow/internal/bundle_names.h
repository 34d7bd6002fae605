// What the files of a checkpoint, and the slices in its index, are called.

#ifndef XLA_TENSORFLOW_INTERNAL_BUNDLE_NAMES_H_
#define XLA_TENSORFLOW_INTERNAL_BUNDLE_NAMES_H_

#include <string>

#include "absl/strings/string_view.h"
#include "xla/tensor_slice.h"

namespace xla::internal {

// The only version of the format that there is.
inline constexpr int kBundleVersion = 1;

std::string IndexPath(absl::string_view prefix);
std::string ShardPath(absl::string_view prefix, int shard, int shard_count);

// The prefix behind either of those paths; any other path is a prefix itself.
std::string CheckpointPrefix(absl::string_view path);

// The key under which the index has `slice` of the variable `name`.
std::string SliceKey(absl::string_view name, const TensorSlice& slice);

inline bool IsSliceKey(absl::string_view key) {
  return !key.empty() && key.front() == '\0';
}

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_BUNDLE_NAMES_H_
