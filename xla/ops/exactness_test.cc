// Every input of the narrow types, and samples of the wide ones, against the C
// library in long double and against 128-bit integers.

#include <cfloat>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <optional>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/kernels/test_support.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"
#include "xla/ops/ops.h"

namespace xla::ops {
namespace {

using xla::internal::ElementType;
using xla::internal::ElementTypeOf;
using xla::internal::kArrayElementTypes;
using Long = long double;
using Int128 = __int128;
using Patterns = std::vector<uint64_t>;

Literal FromPatterns(const ElementType& type, const Patterns& patterns) {
  Literal literal(
      ShapeUtil::MakeShape(type.type, {static_cast<int64_t>(patterns.size())}));
  char* out = static_cast<char*>(literal.untyped_data());
  for (const uint64_t pattern : patterns) {
    std::memcpy(out, &pattern, type.bytes);
    out += type.bytes;
  }
  return literal;
}

Patterns PatternsOf(const Literal& literal) {
  const int bytes = ElementTypeOf(literal.shape().element_type()).bytes;
  const char* in = static_cast<const char*>(literal.untyped_data());
  Patterns patterns(literal.element_count());
  for (uint64_t& pattern : patterns) {
    std::memcpy(&pattern, in, bytes);
    in += bytes;
  }
  return patterns;
}

// All patterns if there are at most `count`. Else the edges of the type, and
// random ones: for a float, half of them of an ordinary size.
Patterns Inputs(const ElementType& type, size_t count) {
  Patterns patterns;
  if (type.value_mask() < count) {
    for (uint64_t i = 0; i <= type.value_mask(); ++i) patterns.push_back(i);
    return patterns;
  }
  const uint64_t sign = uint64_t{1} << (type.bits - 1);
  Patterns edges = {0,        1,        2,
                    sign - 1, sign - 2, static_cast<uint64_t>(type.bits)};
  for (const double value : {0.5, 1.0, 2.0, 3.0, M_PI, 709.9, 1e22, HUGE_VAL}) {
    if (type.is_float()) edges.push_back(EncodeFloat(type.format, value));
  }
  for (const uint64_t edge : edges) {
    patterns.insert(patterns.end(), {edge, edge | sign});
  }
  std::mt19937_64 random(type.type);
  while (patterns.size() < count) {
    const uint64_t bits = random();
    const double ordinary =
        std::ldexp(static_cast<int64_t>(bits), -58 - bits % 8);
    patterns.push_back(type.is_float() && bits % 32 < 16
                           ? EncodeFloat(type.format, ordinary)
                           : bits >> (bits % 4 == 0 ? 58 : 0) &
                                 type.value_mask());
  }
  return patterns;
}

struct Cases {
  Cases(const ElementType& type, bool is_binary) {
    const Patterns each =
        Inputs(type, !is_binary      ? (type.bits > 16 ? 1 << 14 : 1 << 16)
                     : type.bits > 8 ? 128
                                     : 256);
    for (const uint64_t one : each) {
      for (size_t j = 0; j < (is_binary ? each.size() : 1); ++j) {
        a.push_back(one);
        b.push_back(each[j]);
      }
    }
    lhs = FromPatterns(type, a);
    rhs = FromPatterns(type, b);
  }

  // On every instruction set, which must agree.
  Patterns Results(Opcode opcode, bool is_binary) const {
    std::optional<Literal> first;
    for (const auto* loops : xla::internal::SupportedLoops()) {
      SetActiveLoopsForTest(*loops);
      Literal result =
          (is_binary ? Binary{opcode}(lhs, rhs) : Unary{opcode}(lhs)).value();
      EXPECT_TRUE(!first || result == *first) << loops->name;
      first = std::move(result);
    }
    return PatternsOf(*first);
  }

  Patterns a, b;
  Literal lhs, rhs;
};

// ---- Floats ----

struct FloatRow {
  const char* name;
  Opcode opcode;
  Long (*exact)(Long a, Long b);
  // Whether it is correctly rounded in the wide types too.
  bool is_arithmetic = false;
};

#define ROW(name, value, ...)                                              \
  {                                                                        \
#name, Opcode::k##name,                                                \
        [](Long a,                                                         \
           [[maybe_unused]] Long b) -> Long { return value; }, __VA_ARGS__ \
  }

const std::vector<FloatRow> kUnaryFloats = {
    ROW(Abs, std::abs(a), true),
    ROW(Neg, -a, true),
    ROW(Sign, a == 0 || std::isnan(a) ? a : std::copysign(1.0L, a), true),
    ROW(Floor, std::floor(a), true),
    ROW(Ceil, std::ceil(a), true),
    ROW(Round, std::round(a), true),
    ROW(RoundNearestEven, std::nearbyint(a), true),
    ROW(IsFinite, std::isfinite(a), true),
    ROW(Real, a, true),
    ROW(Imag, std::imag(a), true),
    ROW(Sqrt, std::sqrt(a), true),
    ROW(Rsqrt, 1 / std::sqrt(a), false),
    ROW(Cbrt, std::cbrt(a), false),
    ROW(Exp, std::exp(a), false),
    ROW(Expm1, std::expm1(a), false),
    ROW(Log, std::log(a), false),
    ROW(Log1p, std::log1p(a), false),
    ROW(Logistic, 1 / (1 + std::exp(-a)), false),
    ROW(Erf, std::erf(a), false),
    ROW(Sin, std::sin(a), false),
    ROW(Cos, std::cos(a), false),
    ROW(Tan, std::tan(a), false),
    ROW(Asin, std::asin(a), false),
    ROW(Acos, std::acos(a), false),
    ROW(Sinh, std::sinh(a), false),
    ROW(Cosh, std::cosh(a), false),
    ROW(Tanh, std::tanh(a), false),
    ROW(Asinh, std::asinh(a), false),
    ROW(Acosh, std::acosh(a), false),
    ROW(Atanh, std::atanh(a), false),
};

Long Larger(Long a, Long b) {
  if (std::isunordered(a, b)) return NAN;
  return a > b || (a == b && std::signbit(b)) ? a : b;
}

const std::vector<FloatRow> kBinaryFloats = {
    ROW(Add, a + b, true),
    ROW(Sub, a - b, true),
    ROW(Mul, a* b, true),
    ROW(Div, a / b, true),
    ROW(Rem, std::fmod(a, b), true),
    ROW(Max, Larger(a, b), true),
    ROW(Min, -Larger(-a, -b), true),
    ROW(Pow, std::pow(a, b), false),
    ROW(Atan2, std::atan2(a, b), false),
    ROW(Eq, a == b, true),
    ROW(Ne, a != b, true),
    ROW(Lt, a < b, true),
    ROW(Le, a <= b, true),
    ROW(Gt, a > b, true),
    ROW(Ge, a >= b, true),
};
#undef ROW

bool GivesPred(Opcode opcode) {
  return opcode == Opcode::kIsFinite || opcode >= Opcode::kEq;
}

// Whether `result` is `exact` rounded, or if `may_miss` the float on its other
// side.
bool IsRounded(const ElementType& type, uint64_t result, Long exact,
               bool may_miss) {
  const xla::internal::FloatFormat& format = type.format;
  const double close = type.bits == 64 ? static_cast<double>(exact)
                                       : xla::internal::RoundToOdd(exact);
  const uint64_t nearest = EncodeFloat(format, close);
  if (result == nearest) return true;
  if (format.IsNan(nearest)) return format.IsNan(result);
  if (std::isnan(exact)) return (result & format.magnitude_mask()) == 0;
  if (!may_miss) return false;
  const Long rounded = type.bits == 64   ? close
                       : type.bits == 32 ? static_cast<float>(close)
                                         : DecodeNarrowFloat(format, nearest);
  return rounded != exact &&
         result ==
             (std::abs(rounded) < std::abs(exact) ? nearest + 1 : nearest - 1);
}

void CheckFloats(const std::vector<FloatRow>& rows, bool is_binary) {
  for (const ElementType& type : kArrayElementTypes) {
    if (!type.is_float() || (type.bits == 64 && LDBL_MANT_DIG < 64)) continue;
    const Cases cases(type, is_binary);
    const Literal a = cases.lhs.Convert(F64).value();
    const Literal b = cases.rhs.Convert(F64).value();
    const double* x = a.data<double>().data();
    const double* y = b.data<double>().data();
    for (const FloatRow& row : rows) {
      const Patterns results = cases.Results(row.opcode, is_binary);
      const bool is_exhaustive = type.bits <= (is_binary ? 8 : 16);
      // A long double is too short to round f64 arithmetic only once.
      const bool may_miss =
          type.bits == 64 || !(is_exhaustive || row.is_arithmetic);
      for (size_t i = 0; i < results.size(); ++i) {
        Long exact = row.exact(x[i], y[i]);
        // A power of a positive number is positive, though it may underflow.
        if (row.opcode == Opcode::kPow && !type.format.has_zero()) {
          exact = std::max<Long>(exact, DBL_MIN);
        }
        if (GivesPred(row.opcode)
                ? results[i] == exact
                : IsRounded(type, results[i], exact, may_miss)) {
          continue;
        }
        ADD_FAILURE() << row.name << " of " << type.name << " " << std::hexfloat
                      << x[i] << " and " << y[i] << " is " << exact
                      << ", not the bits " << std::hex << results[i];
        break;
      }
    }
  }
}

TEST(ExactnessTest, UnaryFloatOperations) { CheckFloats(kUnaryFloats, false); }
TEST(ExactnessTest, BinaryFloatOperations) { CheckFloats(kBinaryFloats, true); }

// ---- Integers ----

struct IntegerRow {
  const char* name;
  Opcode opcode;
  Int128 (*exact)(Int128 a, Int128 b, int bits);
};

uint64_t Unsigned(Int128 a, int bits) {
  return static_cast<uint64_t>(a) << (64 - bits) >> (64 - bits);
}

int Shift(Int128 b, int bits) {
  return std::min<uint64_t>(Unsigned(b, bits), bits);
}

Int128 Times(Int128 a, Int128 b) {
  return static_cast<unsigned __int128>(a) * b;
}

Int128 Power(Int128 a, Int128 b) {
  if (b < 0) return a == 1 || a == -1 ? Power(a, -b) : 0;
  return b == 0 ? 1 : Times(Power(Times(a, a), b / 2), b % 2 == 0 ? 1 : a);
}

#define ROW(name, value)                                          \
  {                                                               \
#name, Opcode::k##name,                                       \
        [](Int128 a, [[maybe_unused]] Int128 b,                   \
           [[maybe_unused]] int bits) -> Int128 { return value; } \
  }

const std::vector<IntegerRow> kUnaryIntegers = {
    ROW(Abs, a < 0 ? -a : a),
    ROW(Neg, -a),
    ROW(Sign, (a > 0) - (a < 0)),
    ROW(Not, ~a),
    ROW(Clz, a == 0 ? bits : __builtin_clzll(Unsigned(a, bits)) - (64 - bits)),
    ROW(PopulationCount, __builtin_popcountll(Unsigned(a, bits))),
};

const std::vector<IntegerRow> kBinaryIntegers = {
    ROW(Add, a + b),
    ROW(Sub, a - b),
    ROW(Mul, Times(a, b)),
    ROW(Mulhi, Times(a, b) >> bits),
    ROW(Div, b == 0 ? -1 : a / b),
    ROW(Rem, b == 0 ? a : a % b),
    ROW(Pow, Power(a, b)),
    ROW(Max, std::max(a, b)),
    ROW(Min, std::min(a, b)),
    ROW(And, a& b),
    ROW(Or, a | b),
    ROW(Xor, a ^ b),
    ROW(ShiftLeft, Times(a, Int128{1} << Shift(b, bits))),
    ROW(ShiftRightLogical, Int128{Unsigned(a, bits)} >> Shift(b, bits)),
    ROW(ShiftRightArithmetic,
        Int128{xla::internal::SignExtend(a, bits)} >> Shift(b, bits)),
    ROW(Eq, a == b),
    ROW(Ne, a != b),
    ROW(Lt, a < b),
    ROW(Le, a <= b),
    ROW(Gt, a > b),
    ROW(Ge, a >= b),
};
#undef ROW

void CheckIntegers(const std::vector<IntegerRow>& rows, bool is_binary) {
  for (const ElementType& type : kArrayElementTypes) {
    if (!type.is_integer()) continue;
    const Cases cases(type, is_binary);
    const auto value = [&](uint64_t pattern) -> Int128 {
      if (!type.is_signed()) return pattern;
      return xla::internal::SignExtend(pattern, type.bits);
    };
    for (const IntegerRow& row : rows) {
      const Patterns results = cases.Results(row.opcode, is_binary);
      for (size_t i = 0; i < results.size(); ++i) {
        const Int128 exact =
            row.exact(value(cases.a[i]), value(cases.b[i]), type.bits);
        if (results[i] == Unsigned(exact, type.bits)) continue;
        ADD_FAILURE() << row.name << " of " << type.name << " " << cases.a[i]
                      << " and " << cases.b[i] << " is not " << results[i];
        break;
      }
    }
  }
}

TEST(ExactnessTest, UnaryIntegerOperations) {
  CheckIntegers(kUnaryIntegers, false);
}
TEST(ExactnessTest, BinaryIntegerOperations) {
  CheckIntegers(kBinaryIntegers, true);
}

// ---- Complex numbers ----

TEST(ExactnessTest, ComplexFunctionsAreWithinAFewUlpOfTheirMagnitude) {
  using Z = std::complex<Long>;
  struct Row {
    const char* name;
    Opcode opcode;
    Z (*exact)(Z a, Z b);
  };
#define ROW(name, value)                                     \
  {                                                          \
#name, Opcode::k##name,                                  \
        [](Z a, [[maybe_unused]] Z b) -> Z { return value; } \
  }
  const Row rows[] = {
      ROW(Abs, std::abs(a)),
      ROW(Sign, a / std::abs(a)),
      ROW(Sqrt, std::sqrt(a)),
      ROW(Rsqrt, Z(1) / std::sqrt(a)),
      ROW(Cbrt, std::exp(std::log(a) / Z(3))),
      ROW(Exp, std::exp(a)),
      ROW(Expm1, Z(2) * std::exp(a / Z(2)) * std::sinh(a / Z(2))),
      ROW(Log, std::log(a)),
      ROW(Log1p, std::abs(a) < 1 ? Z(2) * std::atanh(a / (Z(2) + a))
                                 : std::log(1.0L + a)),
      ROW(Logistic, Z(1) / (Z(1) + std::exp(-a))),
      ROW(Sin, std::sin(a)),
      ROW(Cos, std::cos(a)),
      ROW(Tan, std::tan(a)),
      ROW(Asin, std::asin(a)),
      ROW(Acos, std::acos(a)),
      ROW(Sinh, std::sinh(a)),
      ROW(Cosh, std::cosh(a)),
      ROW(Tanh, std::tanh(a)),
      ROW(Asinh, std::asinh(a)),
      ROW(Acosh, std::acosh(a)),
      ROW(Atanh, std::atanh(a)),
      ROW(Mul, a * b),
      ROW(Div, a / b),
      ROW(Pow, std::pow(a, b)),
  };
#undef ROW
  std::vector<complex128> as, bs;
  for (const double re :
       {-30.0, -2.0, -0.75, -1e-9, 0.0, 3e-5, 0.5, 1.25, 7.0}) {
    for (const double im : {-1e12, -3.0, -0.3, -0.0, 0.0, 1e-7, 0.9, 40.0}) {
      if (re == 0 && im == 0) continue;
      as.emplace_back(re, im);
      bs.emplace_back(as.size() % 5 * 0.25 - 0.6, as.size() % 3 * 0.1);
    }
  }
  const Literal a = LiteralUtil::CreateR1<complex128>(as);
  const Literal b = LiteralUtil::CreateR1<complex128>(bs);
  for (const Row& row : rows) {
    const Literal results =
        ConvertElementType(row.opcode >= Opcode::kAdd ? Binary{row.opcode}(a, b)
                                                      : Unary{row.opcode}(a),
                           C128)
            .value();
    for (size_t i = 0; i < as.size(); ++i) {
      const Z exact = row.exact(as[i], bs[i]);
      if (!(std::abs(exact) < DBL_MAX)) continue;
      EXPECT_LE(std::abs(Z(results.data<complex128>()[i]) - exact),
                16 * DBL_EPSILON * std::abs(exact))
          << row.name << as[i] << bs[i];
    }
  }
}

}  // namespace
}  // namespace xla::ops
