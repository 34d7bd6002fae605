// The bytes of Literal::Serialize.

#ifndef XLA_IO_INTERNAL_DUMPS_SERIALIZED_H_
#define XLA_IO_INTERNAL_DUMPS_SERIALIZED_H_

#include <string>

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kSerializedFormat;

// For such bytes within another file. Only their shape is read now.
absl::StatusOr<io::Entry> SerializedEntry(const std::string& name,
                                          const InputFile& bytes);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_SERIALIZED_H_
