// Applies the options that a format has left unused, or says why they do not
// apply.

#ifndef XLA_IO_INTERNAL_READ_OPTIONS_H_
#define XLA_IO_INTERNAL_READ_OPTIONS_H_

#include "xla/io/archive.h"
#include "xla/io/internal/open.h"
#include "xla/io/internal/reading.h"

namespace xla::internal {

OptionUse ApplyReadOptions(const Reading& reading, io::Archive& archive);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_READ_OPTIONS_H_
