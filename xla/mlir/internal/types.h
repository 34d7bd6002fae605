// MLIR's names for shapes and element types.

#ifndef XLA_MLIR_INTERNAL_TYPES_H_
#define XLA_MLIR_INTERNAL_TYPES_H_

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/shape.h"

namespace xla::internal::mlir_text {

// From "!name" to the text of its type.
using TypeAliases = std::map<absl::string_view, absl::string_view>;

// Whether `token` starts a type with dimensions, as "tensor" does.
bool IsShapedType(absl::string_view token);

// A shaped type, or an element type for a scalar. The error is Unimplemented
// for a proper type that no literal has.
absl::StatusOr<Shape> ParseType(absl::string_view text,
                                const TypeAliases& aliases);

// Whether the elements of that type, which has been parsed, are integers
// without a sign of their own, such as i8. They may be spelled either way.
bool IsSignless(absl::string_view text, const TypeAliases& aliases);

std::string TensorTypeOf(PrimitiveType type, absl::Span<const int64_t> sizes);

}  // namespace xla::internal::mlir_text

#endif  // XLA_MLIR_INTERNAL_TYPES_H_
