// Changes an entry on its way from one file to another:
//
//   io::Transformation to_bf16;
//   to_bf16.type = BF16;
//   TF_ASSIGN_OR_RETURN(io::Archive small, io::Transform(model, to_bf16));
//   return io::Save(small, "small.safetensors");

#ifndef XLA_IO_TRANSFORM_H_
#define XLA_IO_TRANSFORM_H_

#include <optional>

#include "absl/status/statusor.h"
#include "xla/io/archive.h"
#include "xla/layout.h"
#include "xla/tensor_slice.h"

namespace xla::io {

// The steps, in their order. Each is optional.
struct Transformation {
  std::optional<TensorSlice> slice;

  // Converts every array as Literal::Convert does. A value that would overflow,
  // wrap or saturate, or a NaN or infinity that the type lacks, is an error
  // unless `lossy`. The integers and preds of an archive or a tuple, such as a
  // model's token ids and masks, are not converted to a float unless they were
  // picked.
  std::optional<PrimitiveType> type;
  bool lossy = false;

  std::optional<Layout> layout;
};

// Checks the steps against the shape of every entry. An opaque one cannot be
// sliced or laid out, and becomes unreadable. Values are read and
// changed only when an entry of the result is.
absl::StatusOr<Archive> Transform(Archive archive, const Transformation& steps);

}  // namespace xla::io

#endif  // XLA_IO_TRANSFORM_H_
