// Elements and nothing else. They are written row-major and little-endian, with
// a byte for each narrower one. On reading, the layout of the given shape says
// how they lie: its order, tiles, tail padding and element size.

#ifndef XLA_IO_INTERNAL_BASIC_RAW_H_
#define XLA_IO_INTERNAL_BASIC_RAW_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kRawFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_BASIC_RAW_H_
