// Views of the arrays in a literal.

#ifndef XLA_LITERAL_LITERAL_VIEW_H_
#define XLA_LITERAL_LITERAL_VIEW_H_

#include "xla/literal/literal_piece.h"
#include "xla/shape_index.h"
#include "xla/view/array_view.h"  // IWYU pragma: export

namespace xla {
class LiteralBase;
class MutableLiteralBase;
}  // namespace xla

namespace xla::internal {

// An array within its dynamic sizes. Aborts if it has no values.
ArrayView ViewOf(const LiteralBase& literal, const ShapeIndex& index = {});
ArrayView ViewOf(const LiteralPiece& array);
MutableArrayView MutableViewOf(MutableLiteralBase& literal,
                               const ShapeIndex& index = {});

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_VIEW_H_
