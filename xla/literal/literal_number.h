// The exact value of one element of any type. It lets a template hand its
// argument to code that is compiled once.

#ifndef XLA_LITERAL_LITERAL_NUMBER_H_
#define XLA_LITERAL_LITERAL_NUMBER_H_

#include <cstdint>
#include <cstring>
#include <limits>

#include "xla/types.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

class Number {
 public:
  template <typename T>
  explicit Number(T value) {
    if constexpr (is_complex_v<T>) {
      Hold(C128, complex128(value));
    } else if constexpr (!std::numeric_limits<T>::is_integer) {
      Hold(F64, static_cast<double>(value));
    } else if constexpr (std::numeric_limits<T>::is_signed) {
      Hold(S64, static_cast<int64_t>(value));
    } else {
      Hold(U64, static_cast<uint64_t>(value));
    }
  }

  // The element of `type` at `element`.
  Number(PrimitiveType type, const void* element);

  // Which of s64, u64, f64 and c128 holds every value of `type`.
  static PrimitiveType Widest(PrimitiveType type);

  // One of those four.
  PrimitiveType type() const { return type_; }

  // These convert as Literal::Convert does. Only a complex type can receive a
  // complex number.
  void StoreAs(PrimitiveType type, void* element) const;
  int64_t ToInt64() const;
  double ToDouble() const;
  complex128 ToComplex() const;

  // Whether `type` has a place for it, if need be after rounding.
  bool Fits(PrimitiveType type) const;

  // Mathematical equality: exact across types, and false for NaN.
  bool operator==(const Number& other) const;

 private:
  template <typename T>
  void Hold(PrimitiveType type, T value) {
    type_ = type;
    std::memcpy(bytes_, &value, sizeof(value));
  }

  PrimitiveType type_;
  char bytes_[sizeof(complex128)] = {};
};

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_NUMBER_H_
