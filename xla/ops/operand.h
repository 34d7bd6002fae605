// What an operation takes. Callers seldom name it, since these convert to one:
//
// - A literal, which is borrowed. If it is moved, the result may take its
// memory.
// - A number, which takes the type of the arrays beside it.
// - The result of another operation, whose error is passed on.
// - A shape.
//
//   ops::Add(ops::Neg(matrix), 1).value();
//   ops::Dot(matrix.shape(), bias.shape())->shape();  // f32[8]
//
// If any operand lacks values, as a shape does, the operation checks all else
// and computes nothing. Its result has a shape, and IsKnown() is false.

#ifndef XLA_OPS_OPERAND_H_
#define XLA_OPS_OPERAND_H_

#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/shape.h"
#include "xla/view/array_view.h"

namespace xla::ops {

namespace internal {
struct OperandAccess;
}  // namespace internal

// Sizes, or numbers of dimensions.
using Dimensions = absl::Span<const int64_t>;

// A read-only view of an array, or an error. Copies share the elements. A
// borrowed literal must neither move nor end while a view of it is in use. A
// dynamic array counts as a static one of its current sizes.
class Operand {
 public:
  // No array. It can only be assigned to.
  Operand();

  Operand(const Operand& other);
  Operand(Operand&& other) noexcept;
  Operand& operator=(const Operand& other);
  Operand& operator=(Operand&& other) noexcept;
  ~Operand();

  // NOLINTBEGIN(google-explicit-constructor)
  Operand(const LiteralBase& literal);
  Operand(Literal&& literal);
  Operand(const absl::StatusOr<Literal>& result);
  Operand(absl::StatusOr<Literal>&& result);
  Operand(const Shape& shape);
  Operand(absl::Status error);

  // A scalar that takes the type of the arrays beside it. It is rounded to a
  // float; an overflow, or a fraction for an integer, is an error.
  template <typename Number,
            typename = std::enable_if_t<std::is_arithmetic_v<Number> &&
                                        sizeof(Number) <= sizeof(double)>>
  Operand(Number number) : Operand(TypeOf<Number>(), &number) {}
  // NOLINTEND(google-explicit-constructor)

  const absl::Status& status() const { return status_; }

  // These need an OK status.
  PrimitiveType element_type() const { return view_.type; }
  Dimensions dimensions() const { return view_.extents; }
  int64_t rank() const { return static_cast<int64_t>(view_.extents.size()); }
  int64_t element_count() const { return view_.count(); }
  Shape shape() const;
  bool has_values() const { return view_.data != nullptr; }

  // The array, row-major. The second form takes over memory that no other view
  // shares.
  absl::StatusOr<Literal> ToLiteral() const&;
  absl::StatusOr<Literal> ToLiteral() &&;

 private:
  friend struct internal::OperandAccess;

  template <typename Number>
  static constexpr PrimitiveType TypeOf() {
    constexpr int kBits = 8 * sizeof(Number);
    if (std::is_same_v<Number, bool>) return PRED;
    if (std::is_floating_point_v<Number>) return kBits == 32 ? F32 : F64;
    return std::is_signed_v<Number>
               ? primitive_util::SignedIntegralTypeForBitWidth(kBits)
               : primitive_util::UnsignedIntegralTypeForBitWidth(kBits);
  }

  Operand(PrimitiveType type, const void* number);
  explicit Operand(std::shared_ptr<Literal> owner);

  absl::Status status_;
  xla::internal::ArrayView view_ = {};
  std::shared_ptr<Literal> owner_;
  bool is_number_ = false;
};

using Operands = std::vector<Operand>;

}  // namespace xla::ops

#endif  // XLA_OPS_OPERAND_H_
