// The C++ types of array elements that the language lacks, under the names that
// XLA gives them, and traits that treat them like the built-in ones.
//
//   xla::bfloat16 x(0.3);
//   tsl::float8_e4m3fn y(x);
//   xla::s4 z(-3);
//
// Each has arithmetic, comparisons, streaming, hashing and std::numeric_limits.
// Conversions to them are explicit and round once.
//
// Code written for XLA also says Eigen::half and Eigen::bfloat16, so those are
// aliases here. Define XLIT_NO_EIGEN_NAMES in a file that includes Eigen
// itself.

#ifndef XLA_TYPES_H_
#define XLA_TYPES_H_

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "absl/base/casts.h"
#include "xla/numeric/float_format.h"
#include "xla/numeric/narrow_float.h"  // IWYU pragma: export
#include "xla/numeric/narrow_int.h"    // IWYU pragma: export

// NOLINTBEGIN(readability-identifier-naming): XLA's names.
namespace xla {

using half = internal::NarrowFloat<internal::kF16Format>;
using bfloat16 = internal::NarrowFloat<internal::kBF16Format>;
using complex64 = std::complex<float>;
using complex128 = std::complex<double>;

using s1 = internal::NarrowInt<1, int8_t>;
using s2 = internal::NarrowInt<2, int8_t>;
using s4 = internal::NarrowInt<4, int8_t>;
using u1 = internal::NarrowInt<1, uint8_t>;
using u2 = internal::NarrowInt<2, uint8_t>;
using u4 = internal::NarrowInt<4, uint8_t>;

// Whether T is a std::complex.
template <typename T>
inline constexpr bool is_complex_v = false;
template <typename Part>
inline constexpr bool is_complex_v<std::complex<Part>> = true;
template <typename T>
struct is_complex : std::bool_constant<is_complex_v<T>> {};

// Whether T is one of s1 to u4.
template <typename T>
inline constexpr bool is_intN_v = false;
template <int kBits, typename Underlying>
inline constexpr bool is_intN_v<internal::NarrowInt<kBits, Underlying>> = true;
template <typename T>
struct is_intN : std::bool_constant<is_intN_v<T>> {};

// std::is_integral and std::is_floating_point, with the narrow types added.
template <typename T>
inline constexpr bool is_specialized_integral_v =
    std::is_integral_v<T> || is_intN_v<std::remove_cv_t<T>>;
template <typename T>
struct is_specialized_integral
    : std::bool_constant<is_specialized_integral_v<T>> {};

template <typename T>
inline constexpr bool is_specialized_floating_point_v =
    std::is_floating_point_v<T> ||
    internal::kIsNarrowFloat<std::remove_cv_t<T>>;
template <typename T>
struct is_specialized_floating_point
    : std::bool_constant<is_specialized_floating_point_v<T>> {};

// std::make_signed and std::make_unsigned, with the narrow types added.
template <typename T>
struct make_specialized_signed : std::make_signed<T> {};
template <int kBits, typename Underlying>
struct make_specialized_signed<internal::NarrowInt<kBits, Underlying>> {
  using type = internal::NarrowInt<kBits, int8_t>;
};
template <typename T>
using make_specialized_signed_t = typename make_specialized_signed<T>::type;

template <typename T>
struct make_specialized_unsigned : std::make_unsigned<T> {};
template <int kBits, typename Underlying>
struct make_specialized_unsigned<internal::NarrowInt<kBits, Underlying>> {
  using type = internal::NarrowInt<kBits, uint8_t>;
};
template <typename T>
using make_specialized_unsigned_t = typename make_specialized_unsigned<T>::type;

// Whether T can hold 0, and whether it tells -0 from it.
template <typename T>
inline constexpr bool has_zero_v = true;
template <const internal::FloatFormat& kFormat>
inline constexpr bool has_zero_v<internal::NarrowFloat<kFormat>> =
    kFormat.has_zero();
template <typename T>
struct has_zero : std::bool_constant<has_zero_v<T>> {};

template <typename T>
inline constexpr bool has_negative_zero_v = std::is_floating_point_v<T>;
template <const internal::FloatFormat& kFormat>
inline constexpr bool has_negative_zero_v<internal::NarrowFloat<kFormat>> =
    kFormat.has_negative_zero();
template <typename T>
struct has_negative_zero : std::bool_constant<has_negative_zero_v<T>> {};

// Whether T is a floating-point type that can hold 0.
template <typename T>
inline constexpr bool has_positive_zero_v =
    is_specialized_floating_point_v<T>&& has_zero_v<T>;
template <typename T>
struct has_positive_zero : std::bool_constant<has_positive_zero_v<T>> {};
template <typename T>
inline constexpr bool has_positive_or_negative_zero_v = has_positive_zero_v<T>;
template <typename T>
struct has_positive_or_negative_zero : has_positive_zero<T> {};

// What a floating-point type adds to an exponent to store it.
template <typename T>
inline constexpr int exponent_bias_v =
    (has_zero_v<T> ? 2 : 1) - std::numeric_limits<T>::min_exponent;
template <typename T>
struct exponent_bias : std::integral_constant<int, exponent_bias_v<T>> {};

}  // namespace xla

namespace tsl {

using bfloat16 = xla::bfloat16;
// clang-format off
using float4_e2m1fn      = xla::internal::NarrowFloat<xla::internal::kF4E2M1FNFormat>;
using float6_e2m3fn      = xla::internal::NarrowFloat<xla::internal::kF6E2M3FNFormat>;
using float6_e3m2fn      = xla::internal::NarrowFloat<xla::internal::kF6E3M2FNFormat>;
using float8_e3m4        = xla::internal::NarrowFloat<xla::internal::kF8E3M4Format>;
using float8_e4m3        = xla::internal::NarrowFloat<xla::internal::kF8E4M3Format>;
using float8_e4m3fn      = xla::internal::NarrowFloat<xla::internal::kF8E4M3FNFormat>;
using float8_e4m3fnuz    = xla::internal::NarrowFloat<xla::internal::kF8E4M3FNUZFormat>;
using float8_e4m3b11fnuz = xla::internal::NarrowFloat<xla::internal::kF8E4M3B11FNUZFormat>;
using float8_e5m2        = xla::internal::NarrowFloat<xla::internal::kF8E5M2Format>;
using float8_e5m2fnuz    = xla::internal::NarrowFloat<xla::internal::kF8E5M2FNUZFormat>;
using float8_e8m0fnu     = xla::internal::NarrowFloat<xla::internal::kF8E8M0FNUFormat>;
// clang-format on

using int1 = xla::s1;
using int2 = xla::s2;
using int4 = xla::s4;
using uint1 = xla::u1;
using uint2 = xla::u2;
using uint4 = xla::u4;

}  // namespace tsl

#ifndef XLIT_NO_EIGEN_NAMES
namespace Eigen {

using half = xla::half;
using bfloat16 = xla::bfloat16;

template <typename T>
struct NumTraits : std::numeric_limits<T> {
  static constexpr T highest() { return std::numeric_limits<T>::max(); }
};

namespace numext {

using absl::bit_cast;  // NOLINT(misc-unused-using-decls)
using std::isfinite;   // NOLINT(misc-unused-using-decls)
using std::isinf;      // NOLINT(misc-unused-using-decls)
using std::isnan;      // NOLINT(misc-unused-using-decls)

template <typename T>
auto abs(T value) {
  using std::abs;
  return abs(value);
}

}  // namespace numext
}  // namespace Eigen
#endif  // XLIT_NO_EIGEN_NAMES
// NOLINTEND(readability-identifier-naming)

#endif  // XLA_TYPES_H_
