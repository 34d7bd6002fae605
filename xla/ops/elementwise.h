// Operations on each element, or on the elements at one index of several
// arrays:
//
//   ops::Add(matrix, bias, /*broadcast_dimensions=*/{1}).value();
//   ops::Select(ops::Lt(matrix, 0), 0, matrix).value();
//
// Operands have one type and one rank. A scalar, or a dimension of size 1, is
// repeated to match the others. A float is rounded once, and an integer wraps.
// docs/operations.md lists the types that each operation takes.

#ifndef XLA_OPS_ELEMENTWISE_H_
#define XLA_OPS_ELEMENTWISE_H_

#include "absl/status/statusor.h"
#include "xla/comparison_util.h"
#include "xla/literal.h"
#include "xla/ops/opcode.h"
#include "xla/ops/operand.h"

namespace xla::ops {

// Most operations are objects that are called like functions. So one can also
// be chosen at run time, or be passed on: `ops::Reduce(x, 1, ops::Mul, {0})`.
struct Unary {
  absl::StatusOr<Literal> operator()(Operand operand) const;

  Opcode opcode;
};

struct Binary {
  // If one operand has fewer dimensions, `broadcast_dimensions` says to which
  // of the other's they belong.
  absl::StatusOr<Literal> operator()(
      Operand lhs, Operand rhs, Dimensions broadcast_dimensions = {}) const;

  Opcode opcode;
  bool total_order = false;
};

inline constexpr Unary Abs{Opcode::kAbs};  // Of a complex number it is real.
inline constexpr Unary Neg{Opcode::kNeg};
inline constexpr Unary Sign{Opcode::kSign};
inline constexpr Unary Floor{Opcode::kFloor};
inline constexpr Unary Ceil{Opcode::kCeil};
inline constexpr Unary Round{Opcode::kRound};  // Ties go away from zero.
inline constexpr Unary RoundNearestEven{Opcode::kRoundNearestEven};
inline constexpr Unary IsFinite{Opcode::kIsFinite};
inline constexpr Unary Real{Opcode::kReal};
inline constexpr Unary Imag{Opcode::kImag};
inline constexpr Unary Not{Opcode::kNot};
inline constexpr Unary Clz{Opcode::kClz};  // Counts leading zero bits.
inline constexpr Unary PopulationCount{Opcode::kPopulationCount};

inline constexpr Unary Sqrt{Opcode::kSqrt};
inline constexpr Unary Rsqrt{Opcode::kRsqrt};
inline constexpr Unary Cbrt{Opcode::kCbrt};
inline constexpr Unary Exp{Opcode::kExp};
inline constexpr Unary Expm1{Opcode::kExpm1};
inline constexpr Unary Log{Opcode::kLog};
inline constexpr Unary Log1p{Opcode::kLog1p};
inline constexpr Unary Logistic{Opcode::kLogistic};
inline constexpr Unary Erf{Opcode::kErf};
inline constexpr Unary Sin{Opcode::kSin};
inline constexpr Unary Cos{Opcode::kCos};
inline constexpr Unary Tan{Opcode::kTan};
inline constexpr Unary Asin{Opcode::kAsin};
inline constexpr Unary Acos{Opcode::kAcos};
inline constexpr Unary Sinh{Opcode::kSinh};
inline constexpr Unary Cosh{Opcode::kCosh};
inline constexpr Unary Tanh{Opcode::kTanh};
inline constexpr Unary Asinh{Opcode::kAsinh};
inline constexpr Unary Acosh{Opcode::kAcosh};
inline constexpr Unary Atanh{Opcode::kAtanh};

inline constexpr Binary Add{Opcode::kAdd};
inline constexpr Binary Sub{Opcode::kSub};
inline constexpr Binary Mul{Opcode::kMul};
inline constexpr Binary Mulhi{
    Opcode::kMulhi};  // The high half of an integer product.
inline constexpr Binary Div{
    Opcode::kDiv};  // An integer over 0 has all bits set.
inline constexpr Binary Rem{Opcode::kRem};  // It has the sign of the dividend.
inline constexpr Binary Pow{Opcode::kPow};
inline constexpr Binary Max{Opcode::kMax};  // NaN wins, and 0 is above -0.
inline constexpr Binary Min{Opcode::kMin};
inline constexpr Binary Atan2{Opcode::kAtan2};
inline constexpr Binary Complex{Opcode::kComplex};
inline constexpr Binary And{Opcode::kAnd};
inline constexpr Binary Or{Opcode::kOr};
inline constexpr Binary Xor{Opcode::kXor};
inline constexpr Binary ShiftLeft{Opcode::kShiftLeft};
inline constexpr Binary ShiftRightArithmetic{Opcode::kShiftRightArithmetic};
inline constexpr Binary ShiftRightLogical{Opcode::kShiftRightLogical};

// Comparisons give pred. A NaN is unequal to everything, and -0 equals 0.
inline constexpr Binary Eq{Opcode::kEq};
inline constexpr Binary Ne{Opcode::kNe};
inline constexpr Binary Lt{Opcode::kLt};
inline constexpr Binary Le{Opcode::kLe};
inline constexpr Binary Gt{Opcode::kGt};
inline constexpr Binary Ge{Opcode::kGe};

// In the order -NaN < -inf < -1 < -0 < 0 < 1 < inf < NaN.
inline constexpr Binary EqTotalOrder{Opcode::kEq, true};
inline constexpr Binary NeTotalOrder{Opcode::kNe, true};
inline constexpr Binary LtTotalOrder{Opcode::kLt, true};
inline constexpr Binary LeTotalOrder{Opcode::kLe, true};
inline constexpr Binary GtTotalOrder{Opcode::kGt, true};
inline constexpr Binary GeTotalOrder{Opcode::kGe, true};

// One of those twelve.
Binary Comparator(Comparison::Direction direction,
                  Comparison::Order order = Comparison::Order::kPartial);

absl::StatusOr<Literal> Compare(
    Operand lhs, Operand rhs, Comparison::Direction direction,
    Comparison::Order order = Comparison::Order::kPartial);

absl::StatusOr<Literal> Select(Operand pred, Operand on_true, Operand on_false);

absl::StatusOr<Literal> Clamp(Operand min, Operand operand, Operand max);

// As Literal::Convert, but a complex number that becomes real loses its
// imaginary part.
absl::StatusOr<Literal> ConvertElementType(Operand operand, PrimitiveType type);

// For quantizing: the value of `type` that is nearest, with ties to even. So a
// value beyond its range becomes the largest or lowest finite one. NaN stays
// NaN, or is 0 in a type without it.
absl::StatusOr<Literal> ConvertSaturating(Operand operand, PrimitiveType type);

// Rounds to a float format with these fields and no subnormals. The type stays.
absl::StatusOr<Literal> ReducePrecision(Operand operand, int exponent_bits,
                                        int mantissa_bits);

}  // namespace xla::ops

#endif  // XLA_OPS_ELEMENTWISE_H_
