// An array as a `dense<>` attribute with its type.

#ifndef XLA_MLIR_INTERNAL_ATTRIBUTE_WRITER_H_
#define XLA_MLIR_INTERNAL_ATTRIBUTE_WRITER_H_

#include <cstdint>

#include "absl/status/status.h"
#include "xla/base/ordered_output.h"
#include "xla/literal.h"

namespace xla::internal::mlir_text {

// ToMlirAttribute, a piece at a time.
absl::Status WriteAttribute(const LiteralBase& array, int64_t most_listed,
                            ByteSink sink);

}  // namespace xla::internal::mlir_text

#endif  // XLA_MLIR_INTERNAL_ATTRIBUTE_WRITER_H_
