// Reads the event files of a run as one archive. Its entries are the values
// that TensorBoard shows, named TAG@STEP. Its extras are all else: graphs,
// session notes, and values that a later one or a restart has replaced.

#ifndef XLA_TENSORBOARD_INTERNAL_EVENTS_READER_H_
#define XLA_TENSORBOARD_INTERNAL_EVENTS_READER_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// The StoredForm::encoding of an extra. Its data is an Event, and its header is
// the wall time. For a replaced value, the description is the name of the entry
// that replaces it.
inline constexpr absl::string_view kEventEncoding = "event";

// In the metadata of an entry.
inline constexpr char kWallTimeKey[] = "wall_time";

struct TagAndStep {
  absl::string_view tag;
  int64_t step = 0;
};

// A name that does not end in a step is a tag at step 0.
TagAndStep SplitEventName(absl::string_view name);

// `name` is what messages call the log. If one entry is wanted, only that is
// made, and a bare tag stands for its last step.
absl::StatusOr<io::Archive> ReadEvents(const std::string& name,
                                       absl::Span<const InputFile> files,
                                       Reading& reading);

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_EVENTS_READER_H_
