// Indexed text, read strictly.

#ifndef XLA_IO_INTERNAL_BASIC_TEXT_H_
#define XLA_IO_INTERNAL_BASIC_TEXT_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kTextFormat;

// Whether `file` starts as indexed text does, whatever follows.
bool HasTextHeader(const InputFile& file);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_BASIC_TEXT_H_
