// A comparison of two elements: its direction, their type, and its order.
//
//   const Comparison less(Comparison::Direction::kLt, F32,
//                         Comparison::Order::kTotal);
//   less.Compare(-0.0F, 0.0F);  // true
//   less.ToString();            // ".LT.F32.TOTALORDER"

#ifndef XLA_COMPARISON_UTIL_H_
#define XLA_COMPARISON_UTIL_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/primitive_util.h"
#include "xla/util.h"  // IWYU pragma: export

namespace xla {

class Comparison {
 public:
  enum class Direction : uint8_t { kEq, kNe, kGe, kGt, kLe, kLt };

  // In the partial order of IEEE 754, a NaN is unequal to everything and -0
  // equals 0. The total order is that of ToSignMagnitude.
  enum class Order : uint8_t { kTotal, kPartial };

  // How HLO text gives the order and the kind of the type.
  enum class Type : uint8_t { kFloat, kFloatTotalOrder, kSigned, kUnsigned };

  // By default the order is total for integers and pred only.
  explicit Comparison(Direction direction, PrimitiveType type);
  explicit Comparison(Direction direction, PrimitiveType type, Order order)
      : direction_(direction), type_(type), order_(order) {}
  // Of f32, s32 or u32.
  explicit Comparison(Direction direction, Type type);

  static Type DefaultComparisonType(PrimitiveType type);

  Direction GetDirection() const { return direction_; }
  PrimitiveType GetPrimitiveType() const { return type_; }
  Order GetOrder() const { return order_; }
  Type GetType() const;

  bool IsEq() const { return direction_ == Direction::kEq; }
  bool IsNe() const { return direction_ == Direction::kNe; }
  bool IsGe() const { return direction_ == Direction::kGe; }
  bool IsGt() const { return direction_ == Direction::kGt; }
  bool IsLe() const { return direction_ == Direction::kLe; }
  bool IsLt() const { return direction_ == Direction::kLt; }
  bool IsTotalOrder() const { return order_ == Order::kTotal; }
  bool IsPartialOrder() const { return !IsTotalOrder(); }
  bool IsF32TotalOrder() const { return IsTotalOrder() && type_ == F32; }
  bool IsStandardF32() const { return IsPartialOrder() && type_ == F32; }
  bool IsStandardS32() const { return IsTotalOrder() && type_ == S32; }
  bool IsStandardU32() const { return IsTotalOrder() && type_ == U32; }
  bool IsIntegralPrimitiveType() const {
    return primitive_util::IsIntegralType(type_);
  }
  bool IsFloatingPointPrimitiveType() const {
    return primitive_util::IsFloatingPointType(type_);
  }

  // Whether comparing a value with itself always holds, or never does.
  bool IsReflexive() const {
    return IsTotalOrder() && (IsEq() || IsGe() || IsLe());
  }
  bool IsAntireflexive() const {
    return IsGt() || IsLt() || (IsNe() && IsTotalOrder());
  }

  // The comparison for swapped operands, and the one that holds where this one
  // does not. A partial order has no inverse.
  Comparison Converse() const;
  std::optional<Comparison> Inverse() const;

  // The direction, the type and the order, each after its prefix.
  std::string ToString(absl::string_view first = ".",
                       absl::string_view second = ".",
                       absl::string_view third = ".") const;

  template <typename T>
  bool Compare(T a, T b) const {
    if constexpr (is_specialized_floating_point_v<T>) {
      if (IsTotalOrder()) return Holds(ToSignMagnitude(a), ToSignMagnitude(b));
    }
    return Holds(a, b);
  }

  // The direction as a function, which takes no account of the order.
  template <typename T>
  std::function<bool(T, T)> GetComparator() const {
    return [self = *this](T a, T b) { return self.Holds(a, b); };
  }

  bool operator==(const Comparison& other) const {
    return direction_ == other.direction_ && type_ == other.type_ &&
           order_ == other.order_;
  }
  bool operator!=(const Comparison& other) const { return !(*this == other); }

 private:
  template <typename T>
  bool Holds(T a, T b) const {
    if (IsEq() || IsNe()) return (a == b) == IsEq();
    if (IsGe() || IsGt()) std::swap(a, b);
    return IsGe() || IsLe() ? a <= b : a < b;
  }

  Direction direction_;
  PrimitiveType type_;
  Order order_;
};

using ComparisonDirection = Comparison::Direction;
using ComparisonOrder = Comparison::Order;

std::ostream& operator<<(std::ostream& out, const Comparison& comparison);

// Names as HLO text has them: "LT", "TOTALORDER", "SIGNED", "F32".
std::string ComparisonDirectionToString(Comparison::Direction direction);
absl::string_view ComparisonOrderToString(Comparison::Order order);
std::string ComparisonTypeToString(Comparison::Type type);
absl::string_view ComparisonPrimitiveTypeToString(PrimitiveType type);
absl::StatusOr<Comparison::Direction> StringToComparisonDirection(
    absl::string_view name);
absl::StatusOr<Comparison::Type> StringToComparisonType(absl::string_view name);

// For absl::StrCat.
template <typename Sink>
void AbslStringify(Sink& sink, Comparison::Direction direction) {
  sink.Append(ComparisonDirectionToString(direction));
}
template <typename Sink>
void AbslStringify(Sink& sink, Comparison::Order order) {
  sink.Append(ComparisonOrderToString(order));
}

// A function that orders two values by their `key`.
template <typename Key>
auto LessThanByKey(Key key) {
  return [key](const auto& x, const auto& y) { return key(x) < key(y); };
}

}  // namespace xla

#endif  // XLA_COMPARISON_UTIL_H_
