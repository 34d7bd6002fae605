// Reads the values of one variable of a checkpoint from its data files.

#ifndef XLA_TENSORFLOW_INTERNAL_CHECKPOINT_VARIABLE_H_
#define XLA_TENSORFLOW_INTERNAL_CHECKPOINT_VARIABLE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"
#include "xla/tensorflow/tensor.pb.h"

namespace xla::internal {

// Row-major elements within a data file.
struct StoredTensor {
  InputFile bytes;
  int64_t offset = 0;  // In the data file.
  uint32_t masked_crc = 0;
};

// A slice of a variable, or all of it. One that is lost spoils only the reads
// that touch it.
struct VariablePiece {
  Box box;
  absl::StatusOr<StoredTensor> stored;
};

struct Variable {
  // What messages call it.
  std::string context;
  Shape shape;
  // They lie within the shape and do not overlap, but may leave gaps.
  std::vector<VariablePiece> pieces;
  tf::DataType dtype = tf::DT_INVALID;
};

// A read verifies the checksum of each piece that it touches, and of no other.
io::Entry VariableEntry(std::string name, Variable variable,
                        const WarningCallback& on_warning);

}  // namespace xla::internal

#endif  // XLA_TENSORFLOW_INTERNAL_CHECKPOINT_VARIABLE_H_
