// The way between literals and their pieces, for the code that implements them.

#ifndef XLA_LITERAL_LITERAL_ACCESS_H_
#define XLA_LITERAL_LITERAL_ACCESS_H_

#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"
#include "xla/literal/literal_piece.h"
#include "xla/shape.h"

namespace xla::internal {

struct LiteralAccess {
  static const LiteralPiece& Root(const LiteralBase& literal) {
    return *literal.root_;
  }
  static LiteralPiece& MutableRoot(MutableLiteralBase& literal) {
    return literal.piece_;
  }
  static Literal Scalar(PrimitiveType type) { return Literal(type); }
  static Literal Wrap(LiteralPiece root) { return Literal(std::move(root)); }

  // Literal::Make, for a shape that passes CheckLiteralShape or is derived from
  // one that does. It checks only where the size could have overflowed.
  static absl::StatusOr<Literal> Allocate(const Shape& shape);

  // Literal::Serialize, a run of bytes at a time.
  static absl::Status SerializeInParts(
      const LiteralBase& literal,
      absl::FunctionRef<void(absl::string_view)> write) {
    return literal.SerializeInParts(write);
  }
};

// Copies the elements, up to the bounds, and the dynamic sizes between trees of
// equal types and dimensions. Arrays of `to` gain or lose their storage as
// those of `from` have values or not.
absl::Status CopyPiece(const LiteralPiece& from, LiteralPiece& to);

// Gives the dimensions that are dynamic in the array `to` the sizes that they
// have in `from`, unless `from` is static.
void CopyDynamicSizes(const LiteralPiece& from, LiteralPiece& to);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_ACCESS_H_
