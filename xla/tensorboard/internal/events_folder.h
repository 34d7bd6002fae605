// Which files of a folder make up the log of a run.

#ifndef XLA_TENSORBOARD_INTERNAL_EVENTS_FOLDER_H_
#define XLA_TENSORBOARD_INTERNAL_EVENTS_FOLDER_H_

#include <string>
#include <vector>

#include "xla/io/internal/format.h"

namespace xla::internal {

// Those with "tfevents" in their names, as in TensorBoard. They come in the
// order of their names, which start with the time that each was begun.
std::vector<std::string> EventFilesIn(const std::string& folder);

// Whether one of them is something else, such as notes or an export. Both its
// name and its contents must say so, since damage can leave any bytes in a log
// and a log can be given any name.
absl::StatusOr<bool> IsStrayAmongEventFiles(const Source& source);

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_EVENTS_FOLDER_H_
