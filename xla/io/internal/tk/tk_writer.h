// Writes the two tk formats.

#ifndef XLA_IO_INTERNAL_TK_TK_WRITER_H_
#define XLA_IO_INTERNAL_TK_TK_WRITER_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/io/internal/format.h"

namespace xla::internal {

// A Tensor has no field for dimensions. Those of an array that is no vector go
// on a last line of its `info`, as in "xlit:f32[2,3]".
inline constexpr absl::string_view kTkShapeMark = "xlit:";

absl::Status WriteTkTensor(const io::Archive& archive, OutputFile& file,
                           const io::WriteOptions& options);
absl::Status WriteTkMap(const io::Archive& archive, OutputFile& file,
                        const io::WriteOptions& options);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TK_TK_WRITER_H_
