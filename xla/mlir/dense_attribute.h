// Literals to and from the text of MLIR's `dense<>` attributes, with no need to
// link MLIR:
//
//   Literal pair = ParseMlirAttribute("dense<[1, 2]> : tensor<2xi32>").value();
//   std::string text = ToMlirAttribute(pair).value();
//
// A pass gets such text by printing an attribute, and gives it back to
// mlir::parseAttribute. Values keep their bits both ways. docs/mlir.md has the
// table of types. To read the constants of a module, use io::Open.

#ifndef XLA_MLIR_DENSE_ATTRIBUTE_H_
#define XLA_MLIR_DENSE_ATTRIBUTE_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/input_options.h"
#include "xla/literal.h"
#include "xla/shape.h"

namespace xla {

// One attribute with its type: `dense<>` as lists, hex or a splat, or
// `dense_resource<>` followed by the section with its data. An elided constant
// is an error, and so is a splat of more than `max_expansion_bytes`.
absl::StatusOr<Literal> ParseMlirAttribute(
    absl::string_view text,
    int64_t max_expansion_bytes = InputOptions().max_expansion_bytes);

// As MLIR prints it: a splat if all elements have the same bits, hex for more
// than `most_listed` elements, and otherwise lists. Types of one bit are never
// hex, which versions of MLIR read differently. A dynamic array is cut to its
// sizes. Tuples and tokens are errors.
absl::StatusOr<std::string> ToMlirAttribute(const LiteralBase& array,
                                            int64_t most_listed = 100);

// Between "tensor<2x3xf32>" and a static array's shape, whose layout is not
// kept. Vectors and memrefs are read too.
absl::StatusOr<Shape> ParseMlirType(absl::string_view text);
absl::StatusOr<std::string> ToMlirType(const Shape& shape);

}  // namespace xla

#endif  // XLA_MLIR_DENSE_ATTRIBUTE_H_
