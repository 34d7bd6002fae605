// The elementwise operations by name. xla/ops/elementwise.h describes them.

#ifndef XLA_OPS_OPCODE_H_
#define XLA_OPS_OPCODE_H_

#include <cstdint>

namespace xla::ops {

// clang-format off
enum class Opcode : uint8_t {
  kAbs, kNeg, kSign, kFloor, kCeil, kRound, kRoundNearestEven, kIsFinite, kReal,
  kImag, kNot, kClz, kPopulationCount,

  kSqrt, kRsqrt, kCbrt, kExp, kExpm1, kLog, kLog1p, kLogistic, kErf, kSin, kCos,
  kTan, kAsin, kAcos, kSinh, kCosh, kTanh, kAsinh, kAcosh, kAtanh,

  kAdd, kSub, kMul, kMulhi, kDiv, kRem, kPow, kMax, kMin, kAtan2, kComplex,
  kAnd, kOr, kXor, kShiftLeft, kShiftRightArithmetic, kShiftRightLogical,

  kEq, kNe, kLt, kLe, kGt, kGe,

  // No Unary or Binary stands for these.
  kSelect, kClamp, kConvert, kBitcastConvert, kReducePrecision, kOrderKey,
};
// clang-format on

}  // namespace xla::ops

#endif  // XLA_OPS_OPCODE_H_
