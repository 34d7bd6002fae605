// The header of indexed text: its shape, below any title and comments.

#ifndef XLA_TEXT_TEXT_HEADER_H_
#define XLA_TEXT_TEXT_HEADER_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/shape.h"

namespace xla::internal {

struct TextHeader {
  // A valid dense array with a layout and a bound on each dimension.
  Shape shape;
  // The size of each dimension, or empty if all are at their bounds.
  DimensionVector sizes;
  // Where in the file the header's line starts, and the line after it.
  int64_t position = 0;
  int64_t body = 0;
};

// The header is the first line that is a shape and nothing else. If a cell or
// the end comes first, the error is that of the last line that resembled one.
absl::StatusOr<TextHeader> ReadTextHeader(const InputFile& file);

}  // namespace xla::internal

#endif  // XLA_TEXT_TEXT_HEADER_H_
