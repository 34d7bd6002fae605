// The bits and the text of a float of any width. Part of xla/util.h.

#ifndef XLA_UTIL_FLOAT_H_
#define XLA_UTIL_FLOAT_H_

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "absl/base/casts.h"
#include "xla/primitive_util_native.h"
#include "xla/util_math.h"

namespace xla {
namespace internal {

template <typename T>
inline constexpr FloatFormat kFormatOf =
    ElementTypeOf(primitive_util::NativeToPrimitiveType<T>()).format;

std::string FloatText(PrimitiveType type, const void* value);

}  // namespace internal

// The text that a literal prints, which reads back to the same bits.
template <typename T>
std::string RoundTripFpToString(T value) {
  return internal::FloatText(primitive_util::NativeToPrimitiveType<T>(),
                             &value);
}

// All ones for a negative number or else zero, and the bits without the sign.
// A NaN that takes the place of -0 is negative, and beyond every number.
template <typename T>
auto SignAndMagnitude(T value) {
  using Bits = UnsignedIntegerTypeForSizeType<sizeof(T)>;
  constexpr internal::FloatFormat kFormat = internal::kFormatOf<T>;
  const auto bits = absl::bit_cast<Bits>(value);
  const bool is_lone_nan = !kFormat.has_negative_zero() && kFormat.IsNan(bits);
  return std::pair<Bits, Bits>(
      kFormat.IsNegative(bits) ? ~Bits{0} : 0,
      is_lone_nan ? bits : bits & kFormat.magnitude_mask());
}

template <typename Bits>
auto SignAndMagnitudeToTwosComplement(Bits sign, Bits magnitude) {
  return static_cast<std::make_signed_t<Bits>>(sign ? Bits{0} - magnitude
                                                    : magnitude);
}

// An integer whose order is the total order of floats:
// -NaN < -inf < -0 < 0 < inf < NaN.
template <typename T>
auto ToSignMagnitude(T value) {
  constexpr internal::FloatFormat kFormat = internal::kFormatOf<T>;
  const auto [sign, magnitude] = SignAndMagnitude(value);
  if constexpr (kFormat.has_sign()) {
    auto key = SignAndMagnitudeToTwosComplement(sign, magnitude);
    if (sign != 0 && kFormat.has_negative_zero()) --key;
    return key;
  } else {
    return magnitude;
  }
}

// The mantissa of a NaN, in a type that has several. Otherwise these give 0.
template <typename T>
constexpr int NanPayloadBits() {
  constexpr internal::FloatFormat kFormat = internal::kFormatOf<T>;
  return kFormat.has_infinity() ? kFormat.mantissa_bits : 0;
}
template <typename T>
constexpr uint64_t NanPayloadBitMask() {
  return LsbMask<uint64_t>(NanPayloadBits<T>());
}
template <typename T>
constexpr uint64_t QuietNanWithoutPayload() {
  return (NanPayloadBitMask<T>() + 1) / 2;
}

// `payload` is the whole mantissa, and must not be 0.
template <typename T>
T NanWithSignAndPayload(bool negative, uint64_t payload) {
  constexpr internal::FloatFormat kFormat = internal::kFormatOf<T>;
  static_assert(kFormat.has_nan());
  constexpr uint64_t kMask = NanPayloadBitMask<T>();
  return absl::bit_cast<T>(
      static_cast<UnsignedIntegerTypeForSizeType<sizeof(T)>>(
          (kFormat.quiet_nan() & ~kMask) | (payload & kMask) |
          (negative ? kFormat.sign_mask() : 0)));
}

}  // namespace xla

#endif  // XLA_UTIL_FLOAT_H_
