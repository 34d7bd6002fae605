// The values of a constant: lists, a splat, hex, or the blob of a resource.

#ifndef XLA_MLIR_INTERNAL_ATTRIBUTE_READER_H_
#define XLA_MLIR_INTERNAL_ATTRIBUTE_READER_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/mlir/internal/module.h"

namespace xla::internal::mlir_text {

// Errors start with "FILE:LINE:". Only a splat counts toward the limit.
absl::StatusOr<Literal> ReadValues(const Module& module,
                                   const Constant& constant,
                                   int64_t max_expansion_bytes);

}  // namespace xla::internal::mlir_text

#endif  // XLA_MLIR_INTERNAL_ATTRIBUTE_READER_H_
