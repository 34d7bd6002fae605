// Between a PrimitiveType and the C++ type of its elements. Part of
// xla/primitive_util.h.
//
//   static_assert(NativeToPrimitiveType<float>() == F32);
//   NativeTypeOf<F32> x = 1.5F;
//
//   // From a type known only at run time:
//   size_t size = ArrayTypeSwitch(
//       [](auto type) { return sizeof(NativeTypeOf<type>); }, BF16);

#ifndef XLA_PRIMITIVE_UTIL_NATIVE_H_
#define XLA_PRIMITIVE_UTIL_NATIVE_H_

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "xla/numeric/element_type.h"
#include "xla/types.h"
#include "xla/xla_data.pb.h"

// Expands X(PrimitiveType, C++ type) for each type that an array can have.
// clang-format off
#define XLA_ARRAY_TYPES(X)                                                    \
  X(PRED, bool)                                                               \
  X(S1, s1) X(S2, s2) X(S4, s4)                                               \
  X(S8, int8_t) X(S16, int16_t) X(S32, int32_t) X(S64, int64_t)               \
  X(U1, u1) X(U2, u2) X(U4, u4)                                               \
  X(U8, uint8_t) X(U16, uint16_t) X(U32, uint32_t) X(U64, uint64_t)           \
  X(F4E2M1FN, tsl::float4_e2m1fn) X(F8E8M0FNU, tsl::float8_e8m0fnu)           \
  X(F6E2M3FN, tsl::float6_e2m3fn) X(F6E3M2FN, tsl::float6_e3m2fn)             \
  X(F8E3M4, tsl::float8_e3m4) X(F8E4M3, tsl::float8_e4m3)                     \
  X(F8E4M3FN, tsl::float8_e4m3fn) X(F8E4M3FNUZ, tsl::float8_e4m3fnuz)         \
  X(F8E4M3B11FNUZ, tsl::float8_e4m3b11fnuz)                                   \
  X(F8E5M2, tsl::float8_e5m2) X(F8E5M2FNUZ, tsl::float8_e5m2fnuz)             \
  X(F16, half) X(BF16, bfloat16) X(F32, float) X(F64, double)                 \
  X(C64, complex64) X(C128, complex128)
// clang-format on

namespace xla::primitive_util {

template <typename NativeT>
constexpr PrimitiveType NativeToPrimitiveType() {
  static_assert(sizeof(NativeT) == 0, "this is not the type of any element");
  return PRIMITIVE_TYPE_INVALID;
}

template <PrimitiveType kType>
struct PrimitiveTypeToNative;

template <>
struct PrimitiveTypeToNative<TOKEN> {
  using type = void;
};

#define XLA_PAIR_TYPES(kType, Native)                       \
  template <>                                               \
  constexpr PrimitiveType NativeToPrimitiveType<Native>() { \
    return kType;                                           \
  }                                                         \
  template <>                                               \
  struct PrimitiveTypeToNative<kType> {                     \
    using type = Native;                                    \
  };
XLA_ARRAY_TYPES(XLA_PAIR_TYPES)
#undef XLA_PAIR_TYPES

template <PrimitiveType kType>
using NativeTypeOf = typename PrimitiveTypeToNative<kType>::type;

template <PrimitiveType kType>
using PrimitiveTypeConstant = std::integral_constant<PrimitiveType, kType>;

}  // namespace xla::primitive_util

namespace xla::internal {

// Aborts, saying that `caller` is not defined for `type`.
[[noreturn, gnu::cold]] void DieOnType(const char* caller, PrimitiveType type);

// A set of ElementKinds.
template <ElementKind... kKinds>
struct Kinds {
  static constexpr bool Has(PrimitiveType type) {
    return ((ElementTypeOf(type).kind == kKinds) || ...);
  }
};

using IntegralKinds = Kinds<ElementKind::kSigned, ElementKind::kUnsigned>;
using FloatKinds = Kinds<ElementKind::kFloat>;
using ArrayTypeRows = std::make_index_sequence<kArrayElementTypes.size()>;

// R, or if that is Deduced, what F returns for the type kSample.
struct Deduced {};
template <typename R, typename F, PrimitiveType kSample>
using SwitchResult = typename std::conditional_t<
    std::is_same_v<R, Deduced>,
    std::invoke_result<F&, primitive_util::PrimitiveTypeConstant<kSample>>,
    std::enable_if<true, R>>::type;

template <typename Accepted, typename F, size_t... kRows>
constexpr void ForEachType(F& f, std::index_sequence<kRows...> /*rows*/) {
  const auto visit = [&f](auto type) {
    if constexpr (Accepted::Has(type)) f(type);
  };
  (visit(
       primitive_util::PrimitiveTypeConstant<kArrayElementTypes[kRows].type>()),
   ...);
}

// `f` is instantiated only for the types that `Accepted` has.
template <typename R, typename Accepted, typename F>
constexpr R TypeSwitch(const char* caller, F& f, PrimitiveType type) {
#define XLA_CASE(kType, Native)                                 \
  case kType:                                                   \
    if constexpr (Accepted::Has(kType)) {                       \
      return f(primitive_util::PrimitiveTypeConstant<kType>()); \
    }                                                           \
    break;
  switch (type) {
    XLA_ARRAY_TYPES(XLA_CASE)
    XLA_CASE(TUPLE, void)
    XLA_CASE(TOKEN, void)
    XLA_CASE(BUFFER, void)
    XLA_CASE(OPAQUE_TYPE, void)
    default:
      break;
  }
#undef XLA_CASE
  DieOnType(caller, type);
}

}  // namespace xla::internal

#undef XLA_ARRAY_TYPES

namespace xla::primitive_util {

// Each returns `f(PrimitiveTypeConstant<type>())`, and aborts if `type` is not
// of the kind that its name gives. The result's type R may be left out.

template <typename R = internal::Deduced, typename F>
constexpr decltype(auto) IntegralTypeSwitch(F&& f, PrimitiveType type) {
  return internal::TypeSwitch<internal::SwitchResult<R, F, S32>,
                              internal::IntegralKinds>("IntegralTypeSwitch", f,
                                                       type);
}

template <typename R = internal::Deduced, typename F>
constexpr decltype(auto) FloatingPointTypeSwitch(F&& f, PrimitiveType type) {
  return internal::TypeSwitch<internal::SwitchResult<R, F, F32>,
                              internal::FloatKinds>("FloatingPointTypeSwitch",
                                                    f, type);
}

template <typename R = internal::Deduced, typename F>
constexpr decltype(auto) ComplexTypeSwitch(F&& f, PrimitiveType type) {
  using Accepted = internal::Kinds<internal::ElementKind::kComplex>;
  return internal::TypeSwitch<internal::SwitchResult<R, F, C64>, Accepted>(
      "ComplexTypeSwitch", f, type);
}

template <typename R = internal::Deduced, typename F>
constexpr decltype(auto) ArrayTypeSwitch(F&& f, PrimitiveType type) {
  using Kind = internal::ElementKind;
  using Accepted = internal::Kinds<Kind::kPred, Kind::kSigned, Kind::kUnsigned,
                                   Kind::kFloat, Kind::kComplex>;
  return internal::TypeSwitch<internal::SwitchResult<R, F, F32>, Accepted>(
      "ArrayTypeSwitch", f, type);
}

template <typename R = internal::Deduced, typename F>
constexpr decltype(auto) PrimitiveTypeSwitch(F&& f, PrimitiveType type) {
  using Result = internal::SwitchResult<R, F, F32>;
  if (internal::ElementTypeOf(type).is_array()) {
    return ArrayTypeSwitch<Result>(f, type);
  }
  using Accepted = internal::Kinds<internal::ElementKind::kNone>;
  return internal::TypeSwitch<Result, Accepted>("PrimitiveTypeSwitch", f, type);
}

// Each calls `f(PrimitiveTypeConstant<type>())` for every type of its kind.

template <typename F>
constexpr void IntegralTypeForEach(F&& f) {
  internal::ForEachType<internal::IntegralKinds>(f, internal::ArrayTypeRows());
}

template <typename F>
constexpr void FloatingPointTypeForEach(F&& f) {
  internal::ForEachType<internal::FloatKinds>(f, internal::ArrayTypeRows());
}

}  // namespace xla::primitive_util

#endif  // XLA_PRIMITIVE_UTIL_NATIVE_H_
