// MLIR's text: the constants of a module, or one bare attribute.

#ifndef XLA_IO_INTERNAL_MLIR_MLIR_H_
#define XLA_IO_INTERNAL_MLIR_MLIR_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kMlirFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_MLIR_MLIR_H_
