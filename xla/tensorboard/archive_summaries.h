// Shows everything in a data file in TensorBoard:
//
//   TF_ASSIGN_OR_RETURN(io::Archive model, io::Open("model.safetensors"));
//   return tensorboard::LogArchive("logs/model", model, /*step=*/0);

#ifndef XLA_TENSORBOARD_ARCHIVE_SUMMARIES_H_
#define XLA_TENSORBOARD_ARCHIVE_SUMMARIES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/input_options.h"
#include "xla/io/archive.h"
#include "xla/tensorboard/summary.h"  // IWYU pragma: export

namespace xla::tensorboard {

struct SummarizeOptions {
  // The tag of an only entry, or what the tags of several start with, as in
  // TAG/NAME. Without it an entry has its name, or else that of its file.
  std::string tag;

  // Hears of what is left out: strings, complex numbers, NaN and infinities.
  WarningCallback on_warning;
};

// A scalar for each entry of rank 0, and a histogram for each other. A matrix,
// or an array [height,width,channels] of 1, 3 or 4 channels, also gives an
// image TAG/image, unless a side is above 8192. Pixels of u8, and floats within
// 0 to 1, are shown as they are; others are stretched from black to white. The
// members of a tuple count one by one. Fails if nothing can be shown.
absl::StatusOr<std::vector<Summary>> SummarizeArchive(
    const io::Archive& archive, const SummarizeOptions& options = {});

// Adds one file with those summaries to `folder`, or none if that fails. Only
// one of them is in memory at a time.
absl::Status LogArchive(const std::string& folder, const io::Archive& archive,
                        int64_t step, const SummarizeOptions& options = {});

}  // namespace xla::tensorboard

#endif  // XLA_TENSORBOARD_ARCHIVE_SUMMARIES_H_
