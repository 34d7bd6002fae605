// Makes an archive into one that a format can write.

#ifndef XLA_IO_INTERNAL_FIT_H_
#define XLA_IO_INTERNAL_FIT_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// Fails if the format cannot hold the values. All else that it cannot hold is
// left out, with a warning. `on_loss` is set if the archive's own file is being
// replaced, and then hears of every part of it that is left out.
absl::StatusOr<io::Archive> FitToFormat(io::Archive archive,
                                        const Format& format,
                                        const std::string& file_name,
                                        const io::WriteOptions& options,
                                        const WarningCallback& on_loss);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_FIT_H_
