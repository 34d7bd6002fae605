// The operations whose results are exact before they are rounded. Where the
// specification leaves the result of an integer operation open, it is XLA's.

#include <cmath>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <vector>

#include "absl/base/casts.h"
#include "absl/numeric/bits.h"
#include "xla/ops/internal/loops.h"

namespace xla::ops::internal {
namespace {

using ::xla::internal::UnsignedOfSize;

template <typename Word>
constexpr int kBitsOf = 8 * sizeof(Word);

template <typename Word>
Word LowBits(Word a, Width width) {
  return a & (~Word{0} >> (kBitsOf<Word> - width.bits));
}

template <typename Integer>
Integer Negated(Integer a) {
  return static_cast<Integer>(0 -
                              static_cast<std::make_unsigned_t<Integer>>(a));
}

// The lowest integer over -1 would trap.
template <typename Integer>
bool IsMinusOne(Integer b) {
  return std::is_signed_v<Integer> && b == static_cast<Integer>(-1);
}

constexpr auto kQuotient = [](auto a, auto b) -> decltype(a) {
  if (b == 0) return -1;
  return IsMinusOne(b) ? Negated(a) : a / b;
};

constexpr auto kRemainder = [](auto a, auto b) -> decltype(a) {
  if (b == 0) return a;
  return IsMinusOne(b) ? 0 : a % b;
};

constexpr auto kHighProduct = [](auto a, auto b, Width width) {
  using Product = std::conditional_t<std::is_signed_v<decltype(a)>, __int128,
                                     unsigned __int128>;
  return static_cast<decltype(a)>(Product{a} * b >> width.bits);
};

// A shift by the width or more, or by a negative amount, moves all bits out.
constexpr auto kShiftLeft = [](auto a, auto b, Width width) {
  b = LowBits(b, width);
  return b < static_cast<decltype(b)>(width.bits) ? a << b : 0;
};

constexpr auto kShiftRight = [](auto a, auto b, Width width) {
  b = LowBits(b, width);
  return b < static_cast<decltype(b)>(width.bits) ? LowBits(a, width) >> b : 0;
};

constexpr auto kShiftSignRight = [](auto a, auto b, Width width) {
  using Word = decltype(a);
  const int unused = kBitsOf<Word> - width.bits;
  const auto value = static_cast<std::make_signed_t<Word>>(a << unused);
  return static_cast<Word>(value >> unused >>
                           std::min<Word>(LowBits(b, width), width.bits - 1));
};

constexpr auto kLeadingZeros = [](auto a, Width width) -> decltype(a) {
  return width.bits - absl::bit_width(LowBits(a, width));
};

constexpr auto kOnes = [](auto a, Width width) -> decltype(a) {
  return absl::popcount(LowBits(a, width));
};

// The two picks differ only for 0 and -0, whose sign bits then decide.
template <bool kLarger>
constexpr auto kFloatExtreme = [](auto a, auto b) {
  using Float = decltype(a);
  using Word = UnsignedOfSize<sizeof(Float)>;
  const auto one = absl::bit_cast<Word>((kLarger ? a > b : a < b) ? a : b);
  const auto other = absl::bit_cast<Word>((kLarger ? b > a : b < a) ? b : a);
  const auto pick = absl::bit_cast<Float>(kLarger ? one & other : one | other);
  return Verbatim(
      std::isunordered(a, b) ? std::numeric_limits<Float>::quiet_NaN() : pick);
};

constexpr auto kRoundAway = [](auto a) {
  // Adding a half itself would carry the number just below it up to 1.
  using Float = decltype(a);
  constexpr Float kUnderHalf =
      Float{0.5} - std::numeric_limits<Float>::epsilon() / 4;
  return std::copysign(std::floor(std::abs(a) + kUnderHalf), a);
};

constexpr auto kSame = [](auto a) { return Verbatim(a); };
constexpr auto kLarger = [](auto a, auto b) { return a < b ? b : a; };
constexpr auto kSmaller = [](auto a, auto b) { return b < a ? b : a; };
constexpr auto kEither = [](bool a, bool b) -> bool { return a | b; };
constexpr auto kBoth = [](bool a, bool b) -> bool { return a & b; };
constexpr auto kGreater = [](auto a, auto b) { return b < a; };
constexpr auto kNotLess = [](auto a, auto b) { return b <= a; };
constexpr std::plus<> kPlus;
constexpr std::minus<> kMinus;
constexpr std::multiplies<> kTimes;
constexpr std::divides<> kOver;
constexpr std::equal_to<> kEqual;
constexpr std::not_equal_to<> kUnequal;

}  // namespace

std::vector<Row> ArithmeticRows() {
  // clang-format off
  return {
    Row{Opcode::kAbs, "Abs", "abs"}.Bits(kSame).Signed([](auto a) { return a < 0 ? Negated(a) : a; })
        .Float([](auto a) { return Verbatim(std::abs(a)); }).Complex<complex::Abs>(),
    Row{Opcode::kNeg, "Neg", "negate"}.Bits(std::negate<>())
        .Float([](auto a) { return Verbatim(-a); }).Complex([](auto a) { return Verbatim(-a); }),
    Row{Opcode::kSign, "Sign", "sign"}.Integer([](auto a) -> decltype(a) { return a > 0 ? 1 : a == 0 ? 0 : -1; })
        .Float([](auto a) { return a > 0 ? 1 : a < 0 ? -1 : a; }).Complex<complex::Sign>(),
    Row{Opcode::kFloor, "Floor", "floor"}.Float([](auto a) { return std::floor(a); }),
    Row{Opcode::kCeil, "Ceil", "ceil"}.Float([](auto a) { return std::ceil(a); }),
    Row{Opcode::kRound, "Round", "round-nearest-afz"}.Float(kRoundAway),
    Row{Opcode::kRoundNearestEven, "RoundNearestEven", "round-nearest-even"}.Float([](auto a) { return std::nearbyint(a); }),
    Row{Opcode::kIsFinite, "IsFinite", "is-finite"}.Float([](auto a) { return std::isfinite(a); }),
    Row{Opcode::kReal, "Real", "real"}.Float(kSame).Complex([](auto a) { return Verbatim(a.re); }),
    Row{Opcode::kImag, "Imag", "imag"}.Float([](auto a) { return decltype(a){0}; }).Complex([](auto a) { return Verbatim(a.im); }),
    Row{Opcode::kNot, "Not", "not"}.Pred(std::logical_not<>()).Bits(std::bit_not<>()),
    Row{Opcode::kClz, "Clz", "count-leading-zeros"}.Bits(kLeadingZeros),
    Row{Opcode::kPopulationCount, "PopulationCount", "popcnt"}.Bits(kOnes),
    Row{Opcode::kSqrt, "Sqrt", "sqrt"}.Float([](auto a) { return std::sqrt(a); }).Complex<complex::Sqrt>(),

    Row{Opcode::kAdd, "Add", "add"}.Pred(kEither).Bits(Running(kPlus)).Float(Running(kPlus)).Complex(kPlus),
    Row{Opcode::kSub, "Sub", "subtract"}.Bits(kMinus).Float(kMinus).Complex(kMinus),
    Row{Opcode::kMul, "Mul", "multiply"}.Pred(kBoth).Bits(Running(kTimes)).Float(Running(kTimes)).Complex(kTimes),
    Row{Opcode::kMulhi, "Mulhi", "mulhi"}.Integer(kHighProduct),
    Row{Opcode::kDiv, "Div", "divide"}.Integer(kQuotient).Float(kOver).Complex(kOver),
    Row{Opcode::kRem, "Rem", "remainder"}.Integer(kRemainder).Float([](auto a, auto b) { return std::fmod(a, b); }),
    Row{Opcode::kMax, "Max", "maximum"}.Pred(kEither).Integer(Running(kLarger)).Float(Running(kFloatExtreme<true>)).Complex(kLarger),
    Row{Opcode::kMin, "Min", "minimum"}.Pred(kBoth).Integer(Running(kSmaller)).Float(Running(kFloatExtreme<false>)).Complex(kSmaller),
    Row{Opcode::kComplex, "Complex", "complex"}.Float([](auto a, auto b) { return Verbatim(ComplexOf<decltype(a)>{a, b}); }),
    Row{Opcode::kAnd, "And", "and"}.Pred(kBoth).Bits(std::bit_and<>()),
    Row{Opcode::kOr, "Or", "or"}.Pred(kEither).Bits(std::bit_or<>()),
    Row{Opcode::kXor, "Xor", "xor"}.Pred(kUnequal).Bits(std::bit_xor<>()),
    Row{Opcode::kShiftLeft, "ShiftLeft", "shift-left"}.Bits(kShiftLeft),
    Row{Opcode::kShiftRightArithmetic, "ShiftRightArithmetic", "shift-right-arithmetic"}.Bits(kShiftSignRight),
    Row{Opcode::kShiftRightLogical, "ShiftRightLogical", "shift-right-logical"}.Bits(kShiftRight),

    Row{Opcode::kEq, "Eq", ""}.Pred(kEqual).Bits(kEqual).Float(kEqual).Complex(kEqual),
    Row{Opcode::kNe, "Ne", ""}.Pred(kUnequal).Bits(kUnequal).Float(kUnequal).Complex(kUnequal),
    Row{Opcode::kLt, "Lt", ""}.Any(std::less<>()),
    Row{Opcode::kLe, "Le", ""}.Any(std::less_equal<>()),
    Row{Opcode::kGt, "Gt", ""}.Any(kGreater),
    Row{Opcode::kGe, "Ge", ""}.Any(kNotLess),
  };
  // clang-format on
}

}  // namespace xla::ops::internal
