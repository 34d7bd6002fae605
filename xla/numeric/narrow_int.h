// The one template behind the integers of 1, 2 and 4 bits. Use it through the
// names in xla/types.h:
//
//   s4 x(-3);                         // One byte: 0x0d.
//   int y = static_cast<int>(x * x);  // -7, since arithmetic wraps.

#ifndef XLA_NUMERIC_NARROW_INT_H_
#define XLA_NUMERIC_NARROW_INT_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace xla::internal {

// `Underlying` is int8_t or uint8_t, and gives the signedness.
template <int kBits, typename Underlying>
class NarrowInt {
 public:
  // NOLINTBEGIN(readability-identifier-naming): XLA's names.
  using underlying_type = Underlying;
  static constexpr int bits = kBits;
  static constexpr int digits = std::is_signed_v<Underlying> ? bits - 1 : bits;
  // NOLINTEND(readability-identifier-naming)

  constexpr NarrowInt() = default;

  // Keeps the low bits of any number, cut toward zero.
  template <typename T,
            typename = decltype(static_cast<int64_t>(std::declval<const T&>()))>
  explicit constexpr NarrowInt(const T& value)
      : low_bits_(static_cast<uint8_t>(static_cast<int64_t>(value) & kMask)) {}

  static constexpr NarrowInt highest() { return NarrowInt((1 << digits) - 1); }
  static constexpr NarrowInt lowest() { return NarrowInt(kSignBit); }

  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  explicit constexpr operator T() const {
    return static_cast<T>(value());
  }
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr operator std::optional<int64_t>() const { return value(); }

  constexpr NarrowInt operator+() const { return *this; }
  constexpr NarrowInt operator-() const { return NarrowInt(-value()); }
  constexpr NarrowInt operator~() const { return NarrowInt(~value()); }

#define XLA_NARROW_INT_ARITHMETIC(op)                                \
  friend constexpr NarrowInt operator op(NarrowInt a, NarrowInt b) { \
    return NarrowInt(a.value() op b.value());                        \
  }                                                                  \
  constexpr NarrowInt& operator op##=(NarrowInt other) {             \
    return *this = *this op other;                                   \
  }
  XLA_NARROW_INT_ARITHMETIC(+)
  XLA_NARROW_INT_ARITHMETIC(-)
  XLA_NARROW_INT_ARITHMETIC(*)
  XLA_NARROW_INT_ARITHMETIC(/)
  XLA_NARROW_INT_ARITHMETIC(%)
  XLA_NARROW_INT_ARITHMETIC(&)
  XLA_NARROW_INT_ARITHMETIC(|)
  XLA_NARROW_INT_ARITHMETIC(^)
#undef XLA_NARROW_INT_ARITHMETIC

#define XLA_NARROW_INT_COMPARISON(op)                           \
  friend constexpr bool operator op(NarrowInt a, NarrowInt b) { \
    return a.value() op b.value();                              \
  }                                                             \
  friend constexpr bool operator op(NarrowInt a, int64_t b) {   \
    return a.value() op b;                                      \
  }                                                             \
  friend constexpr bool operator op(int64_t a, NarrowInt b) {   \
    return a op b.value();                                      \
  }
  XLA_NARROW_INT_COMPARISON(==)
  XLA_NARROW_INT_COMPARISON(!=)
  XLA_NARROW_INT_COMPARISON(<)
  XLA_NARROW_INT_COMPARISON(<=)
  XLA_NARROW_INT_COMPARISON(>)
  XLA_NARROW_INT_COMPARISON(>=)
#undef XLA_NARROW_INT_COMPARISON

  constexpr NarrowInt operator<<(int shift) const {
    return NarrowInt(low_bits_ << shift);
  }
  constexpr NarrowInt operator>>(int shift) const {
    return NarrowInt(value() >> shift);
  }
  constexpr NarrowInt& operator<<=(int shift) { return *this = *this << shift; }
  constexpr NarrowInt& operator>>=(int shift) { return *this = *this >> shift; }
  constexpr NarrowInt& operator++() { return *this += NarrowInt(1); }
  constexpr NarrowInt& operator--() { return *this -= NarrowInt(1); }
  constexpr NarrowInt operator++(int) { return ++*this - NarrowInt(1); }
  constexpr NarrowInt operator--(int) { return --*this + NarrowInt(1); }

  std::string ToString() const { return std::to_string(value()); }

  template <typename Char, typename Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(
      std::basic_ostream<Char, Traits>& stream, NarrowInt x) {
    return stream << x.value();
  }

  template <typename Sink>
  friend void AbslStringify(Sink& sink, NarrowInt x) {
    sink.Append(x.ToString());
  }

  template <typename State>
  friend State AbslHashValue(State state, NarrowInt x) {
    return State::combine(std::move(state), x.value());
  }

 private:
  static constexpr int kMask = (1 << kBits) - 1;
  static constexpr int kSignBit = (1 << digits) & kMask;

  // Ignores the high bits, which a bitcast may have set.
  constexpr int value() const {
    return ((low_bits_ & kMask) ^ kSignBit) - kSignBit;
  }

  uint8_t low_bits_ = 0;
};

}  // namespace xla::internal

// Whatever does not depend on the width is as for the underlying type.
// NOLINTBEGIN(readability-identifier-naming): the standard's names.
template <int kBits, typename Underlying>
struct std::numeric_limits<xla::internal::NarrowInt<kBits, Underlying>>
    : std::numeric_limits<Underlying> {
 private:
  using T = xla::internal::NarrowInt<kBits, Underlying>;

 public:
  static constexpr int digits = T::digits;
  static constexpr int digits10 = digits < 4 ? 0 : 1;

  static constexpr T min() { return T::lowest(); }
  static constexpr T lowest() { return T::lowest(); }
  static constexpr T max() { return T::highest(); }
  static constexpr T denorm_min() { return T(); }
  static constexpr T epsilon() { return T(); }
  static constexpr T round_error() { return T(); }
  static constexpr T infinity() { return T(); }
  static constexpr T quiet_NaN() { return T(); }
  static constexpr T signaling_NaN() { return T(); }
};
// NOLINTEND(readability-identifier-naming)

template <int kBits, typename Underlying>
struct std::hash<xla::internal::NarrowInt<kBits, Underlying>> {
  size_t operator()(xla::internal::NarrowInt<kBits, Underlying> x) const {
    return static_cast<size_t>(x);
  }
};

#endif  // XLA_NUMERIC_NARROW_INT_H_
