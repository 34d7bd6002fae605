// Copies a variable of any dtype, such as strings, into a new checkpoint.

#ifndef XLA_TENSORFLOW_INTERNAL_STORED_VARIABLE_H_
#define XLA_TENSORFLOW_INTERNAL_STORED_VARIABLE_H_

#include <string>

#include "absl/status/status.h"
#include "xla/base/input_file.h"
#include "xla/tensorflow/checkpoint_writer.h"

namespace xla::internal {

struct StoredVariable {
  // Its BundleEntryProto, which has no slices. The checksum is kept, so damage
  // stays as visible as it was.
  std::string entry;
  InputFile bytes;

  absl::Status AddTo(tf::CheckpointWriter& writer,
                     const std::string& name) const;
};

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_STORED_VARIABLE_H_
