// Turns the functors of an operation into its loops, one for each lane.

#ifndef XLA_OPS_INTERNAL_LOOPS_H_
#define XLA_OPS_INTERNAL_LOOPS_H_

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

#include "xla/kernels/vectorized.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/unaligned.h"
#include "xla/ops/internal/complex_math.h"
#include "xla/ops/internal/kernel.h"

// The result may replace an operand, but element by element.
#ifdef __clang__
#define XLIT_INDEPENDENT_ITERATIONS
#else
#define XLIT_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif

namespace xla::ops::internal {

// The last parameter of a functor that must know how wide its type really is.
struct Width {
  int bits;
};

// Processors differ in the NaN that arithmetic gives, so all become one.
template <typename T>
T Canonical(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value;
  } else if constexpr (std::is_same_v<T, Complex128>) {
    return {Canonical(value.re), Canonical(value.im)};
  } else {
    return value;
  }
}

// A result whose NaN keeps its sign and payload.
template <typename T>
struct Verbatim {
  explicit Verbatim(T value) : value(value) {}
  T value;
};

template <typename T>
T Load(const char* run, int64_t i) {
  if constexpr (std::is_same_v<T, bool>) {
    return run[i] != 0;
  } else {
    return xla::internal::LoadUnaligned<T>(run, i);
  }
}

template <typename T, typename Functor>
constexpr int Arity() {
  using std::is_invocable;
  if constexpr (is_invocable<Functor, T>::value) {
    return 1;
  } else if constexpr (is_invocable<Functor, T, T>::value) {
    return 2;
  } else {
    return is_invocable<Functor, T, Width>::value ? 1 : 2;
  }
}

template <typename T, typename Functor>
auto Evaluate(Functor functor, const char* a, const char* b, int64_t i,
              Width width) {
  if constexpr (std::is_invocable_v<Functor, T>) {
    return functor(Load<T>(a, i));
  } else if constexpr (std::is_invocable_v<Functor, T, T>) {
    return functor(Load<T>(a, i), Load<T>(b, i));
  } else if constexpr (Arity<T, Functor>() == 1) {
    return functor(Load<T>(a, i), width);
  } else {
    return functor(Load<T>(a, i), Load<T>(b, i), width);
  }
}

template <typename T, typename Functor>
void RunFunctor(Functor functor, const Kernel& kernel, const Runs& runs) {
  const auto loop = [functor, runs,
                     bits = xla::internal::ElementTypeOf(kernel.operand).bits] {
    const auto [in, out, count] = runs;
    const char* const a = in[0];
    const char* const b = in[1];
    const Width width = {bits};
    XLIT_INDEPENDENT_ITERATIONS
    for (int64_t i = 0; i < count; ++i) {
      xla::internal::StoreUnaligned(
          Canonical(Evaluate<T>(functor, a, b, i, width)), out, i);
    }
  };
  if constexpr (std::is_same_v<T, Complex128>) {
    loop();
  } else {
    xla::internal::Vectorized(loop);
  }
}

// Marks a functor whose running totals are worth a loop of their own.
template <typename Functor>
struct Running : Functor {
  constexpr explicit Running(Functor functor) : Functor(functor) {}
};

template <typename Functor>
inline constexpr bool kIsRunning = false;
template <typename Functor>
inline constexpr bool kIsRunning<Running<Functor>> = true;

// `in` is the value to start from, and the elements.
template <typename T, typename Functor>
void ScanFunctor(Functor functor, const Kernel& kernel, const Runs& runs) {
  const auto next = [&, elements = runs.in[1]](T total, int64_t i) -> T {
    const auto result = functor(total, Load<T>(elements, i));
    if constexpr (std::is_class_v<decltype(result)>) {
      return result.value;
    } else {
      return result;
    }
  };
  const auto [in, out, count] = runs;
  T total = Load<T>(in[0], 0);
  if constexpr (std::is_same_v<T, float>) {
    if (kernel.operand != F32) {
      const auto format = xla::internal::ElementTypeOf(kernel.operand).format;
      for (int64_t i = 0; i < count; ++i) {
        total = DecodeNarrowFloat(
            format, EncodeNarrowFloat(format, Canonical(next(total, i))));
        xla::internal::StoreUnaligned(total, out, i);
      }
      return;
    }
  }
  for (int64_t i = 0; i < count; ++i) {
    total = next(total, i);
    xla::internal::StoreUnaligned(Canonical(total), out, i);
  }
}

// Runs `kQuick` on vectors, and then `kPrecise` where that gave NaN.
template <auto kQuick, auto kPrecise>
void QuickLoop(const Kernel&, const Runs& runs) {
  alignas(64) std::array<char, kBlock * sizeof(double)> spare;
  char* const out = runs.out == runs.in[0] ? spare.data() : runs.out;
  const char* const a = runs.in[0];
  const char* const b = runs.in[1];
  const int64_t count = runs.count;
  const int64_t nans = xla::internal::VectorizedWithFma([=] {
    int64_t found = 0;
    XLIT_INDEPENDENT_ITERATIONS
    for (int64_t i = 0; i < count; ++i) {
      double value = 0;
      if constexpr (Arity<double, decltype(kQuick)>() == 1) {
        value = kQuick(Load<double>(a, i));
      } else {
        value = kQuick(Load<double>(a, i), Load<double>(b, i));
      }
      found += std::isnan(value) ? 1 : 0;
      xla::internal::StoreUnaligned(value, out, i);
    }
    return found;
  });
  for (int64_t i = 0; nans > 0 && i < count; ++i) {
    if (!std::isnan(Load<double>(out, i))) continue;
    xla::internal::StoreUnaligned(
        Canonical(Evaluate<double>(kPrecise, a, b, i, {})), out, i);
  }
  if (out != runs.out) std::memcpy(runs.out, out, count * sizeof(double));
}

// A row of the table of operations. Each method takes the functor for a class
// of types, which has one or two operands and perhaps a Width.
struct Row {
  enum Lane { kPred, kU32, kU64, kS32, kS64, kF32, kF64, kFast, kC128, kLanes };
  enum Yields { kSame, kTruth, kPart, kPair };

  struct Entry {
    Loop loop = nullptr;
    Yields yields = kSame;
    int cost = 1;
    Loop scan = nullptr;
  };

  template <typename Functor>
  Row& Pred(Functor functor) {
    return Add<bool>(kPred, functor);
  }

  // Integers of either sign, as unsigned ones. A narrow signed value has its
  // sign in the bits above its Width.
  template <typename Functor>
  Row& Bits(Functor functor) {
    return Add<uint32_t>(kU32, functor).template Add<uint64_t>(kU64, functor);
  }

  // For signed integers, in place of Bits.
  template <typename Functor>
  Row& Signed(Functor functor) {
    return Add<int32_t>(kS32, functor).template Add<int64_t>(kS64, functor);
  }

  template <typename Functor>
  Row& Integer(Functor functor) {
    return Bits(functor).Signed(functor);
  }

  template <typename Functor>
  Row& Float(Functor functor) {
    return Add<float>(kF32, functor).template Add<double>(kF64, functor);
  }

  template <typename Functor>
  Row& Complex(Functor functor) {
    return Add<Complex128>(kC128, functor, 8);
  }

  template <typename Functor>
  Row& Any(Functor functor) {
    return Pred(functor).Integer(functor).Float(functor).Complex(functor);
  }

  // The functions of precise_math.h and complex_math.h, and before them those
  // of fast_math.h and fast_math_f64.h.
  template <auto kPrecise>
  Row& Precise() {
    return AddCall<double, kPrecise>(kF64);
  }
  template <auto kFunction>
  Row& Complex() {
    return AddCall<Complex128, kFunction>(kC128);
  }
  template <auto kQuick, auto kPrecise>
  Row& Fast() {
    entries[kFast] = {QuickLoop<kQuick, kPrecise>, kSame, 8};
    return Precise<kPrecise>();
  }
  template <auto kQuick, auto kQuickF64, auto kPrecise>
  Row& Fast() {
    arity = 1;
    entries[kFast] = {QuickLoop<kQuick, kPrecise>, kSame, 8};
    entries[kF64] = {QuickLoop<kQuickF64, kPrecise>, kSame, 16};
    return *this;
  }

  template <typename T, typename Functor>
  Row& Add(Lane lane, Functor functor, int cost = 1) {
    static const Functor kFunctor = functor;
    using Result = decltype(Evaluate<T>(functor, nullptr, nullptr, 0, {}));
    arity = Arity<T, Functor>();
    entries[lane] = {[](const Kernel& kernel, const Runs& runs) {
                       RunFunctor<T>(kFunctor, kernel, runs);
                     },
                     std::is_same_v<Result, bool> ? kTruth
                     : sizeof(Result) < sizeof(T) ? kPart
                     : sizeof(Result) > sizeof(T) ? kPair
                                                  : kSame,
                     cost};
    if constexpr (kIsRunning<Functor>) {
      entries[lane].scan = [](const Kernel& kernel, const Runs& runs) {
        ScanFunctor<T>(kFunctor, kernel, runs);
      };
    }
    return *this;
  }

  template <typename T, auto kFunction>
  Row& AddCall(Lane lane) {
    Add<T>(lane, kFunction, 256);
    entries[lane].loop = [](const Kernel& kernel, const Runs& runs) {
      RunFunctor<T>(kFunction, kernel, runs);
    };
    return *this;
  }

  Opcode opcode;
  const char* name;
  const char* hlo;
  int arity = 0;
  std::array<Entry, kLanes> entries = {};
};

// The two halves of the table, which compile side by side.
std::vector<Row> ArithmeticRows();
std::vector<Row> FunctionRows();

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_LOOPS_H_
