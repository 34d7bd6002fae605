// The text file named `checkpoint`, in which TensorFlow lists the checkpoints
// of a folder.

#ifndef XLA_TENSORFLOW_INTERNAL_CHECKPOINT_LIST_H_
#define XLA_TENSORFLOW_INTERNAL_CHECKPOINT_LIST_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

inline constexpr char kCheckpointListName[] = "checkpoint";

// Whether `path` is a file of that name.
bool IsCheckpointList(const std::string& path);

// Whether the first line that is no comment has the field that TensorFlow
// writes first.
bool StartsAsCheckpointList(const InputFile& file);

// The prefix of the latest checkpoint, which lies in or below the list's
// folder.
absl::StatusOr<std::string> LatestPrefix(const Source& list);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_CHECKPOINT_LIST_H_
