// The elementary functions.

#include <type_traits>
#include <vector>

#include "xla/ops/internal/complex_math.h"
#include "xla/ops/internal/fast_math.h"
#include "xla/ops/internal/fast_math_f64.h"
#include "xla/ops/internal/loops.h"
#include "xla/ops/internal/precise_math.h"

namespace xla::ops::internal {
namespace {

// With a negative exponent, only the powers of 1 and -1 are not cut to zero.
constexpr auto kIntegerPower = [](auto base, auto exponent) {
  using Integer = decltype(base);
  using Word = std::make_unsigned_t<Integer>;
  if constexpr (std::is_signed_v<Integer>) {
    if (exponent < 0 && base != 1 && base != -1) return Integer{0};
  }
  Word power = 1;
  auto factor = static_cast<Word>(base);
  for (auto rest = static_cast<Word>(exponent); rest != 0; rest /= 2) {
    if (rest % 2 != 0) power *= factor;
    factor *= factor;
  }
  return static_cast<Integer>(power);
};

}  // namespace

std::vector<Row> FunctionRows() {
  // clang-format off
  return {
    Row{Opcode::kRsqrt, "Rsqrt", "rsqrt"}.Fast<fast::Rsqrt, fast_f64::Rsqrt, precise::Rsqrt>().Complex<complex::Rsqrt>(),
    Row{Opcode::kCbrt, "Cbrt", "cbrt"}.Fast<fast::Cbrt, precise::Cbrt>().Complex<complex::Cbrt>(),
    Row{Opcode::kExp, "Exp", "exponential"}.Fast<fast::Exp, fast_f64::Exp, precise::Exp>().Complex<complex::Exp>(),
    Row{Opcode::kExpm1, "Expm1", "exponential-minus-one"}.Fast<fast::Expm1, fast_f64::Expm1, precise::Expm1>().Complex<complex::Expm1>(),
    Row{Opcode::kLog, "Log", "log"}.Fast<fast::Log, fast_f64::Log, precise::Log>().Complex<complex::Log>(),
    Row{Opcode::kLog1p, "Log1p", "log-plus-one"}.Fast<fast::Log1p, fast_f64::Log1p, precise::Log1p>().Complex<complex::Log1p>(),
    Row{Opcode::kLogistic, "Logistic", "logistic"}.Fast<fast::Logistic, fast_f64::Logistic, precise::Logistic>().Complex<complex::Logistic>(),
    Row{Opcode::kErf, "Erf", "erf"}.Fast<fast::Erf, precise::Erf>(),
    Row{Opcode::kSin, "Sin", "sine"}.Fast<fast::Sin, fast_f64::Sin, precise::Sin>().Complex<complex::Sin>(),
    Row{Opcode::kCos, "Cos", "cosine"}.Fast<fast::Cos, fast_f64::Cos, precise::Cos>().Complex<complex::Cos>(),
    Row{Opcode::kTan, "Tan", "tan"}.Fast<fast::Tan, precise::Tan>().Complex<complex::Tan>(),
    Row{Opcode::kAsin, "Asin", "asin"}.Precise<precise::Asin>().Complex<complex::Asin>(),
    Row{Opcode::kAcos, "Acos", "acos"}.Precise<precise::Acos>().Complex<complex::Acos>(),
    Row{Opcode::kSinh, "Sinh", "sinh"}.Precise<precise::Sinh>().Complex<complex::Sinh>(),
    Row{Opcode::kCosh, "Cosh", "cosh"}.Precise<precise::Cosh>().Complex<complex::Cosh>(),
    Row{Opcode::kTanh, "Tanh", "tanh"}.Fast<fast::Tanh, fast_f64::Tanh, precise::Tanh>().Complex<complex::Tanh>(),
    Row{Opcode::kAsinh, "Asinh", "asinh"}.Precise<precise::Asinh>().Complex<complex::Asinh>(),
    Row{Opcode::kAcosh, "Acosh", "acosh"}.Precise<precise::Acosh>().Complex<complex::Acosh>(),
    Row{Opcode::kAtanh, "Atanh", "atanh"}.Precise<precise::Atanh>().Complex<complex::Atanh>(),
    Row{Opcode::kPow, "Pow", "power"}.Integer(kIntegerPower).Fast<fast::Pow, precise::Pow>().Complex<complex::Pow>(),
    Row{Opcode::kAtan2, "Atan2", "atan2"}.Precise<precise::Atan2>().Complex<complex::Atan2>(),
  };
  // clang-format on
}

}  // namespace xla::ops::internal
