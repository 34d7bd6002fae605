#include "xla/comparison_util.h"

#include <array>

#include "xla/base/message.h"

namespace xla {
namespace {

using Direction = Comparison::Direction;
using Order = Comparison::Order;
using Type = Comparison::Type;

// Each table is in the order of its enum.
constexpr std::array<absl::string_view, 6> kDirections = {"EQ", "NE", "GE",
                                                          "GT", "LE", "LT"};
constexpr std::array<absl::string_view, 4> kTypes = {"FLOAT", "TOTALORDER",
                                                     "SIGNED", "UNSIGNED"};
constexpr std::array<PrimitiveType, 4> kUsualTypes = {F32, F32, S32, U32};
constexpr std::array kConverses = {Direction::kEq, Direction::kNe,
                                   Direction::kLe, Direction::kLt,
                                   Direction::kGe, Direction::kGt};
constexpr std::array kInverses = {Direction::kNe, Direction::kEq,
                                  Direction::kLt, Direction::kLe,
                                  Direction::kGt, Direction::kGe};

template <typename Enum>
absl::StatusOr<Enum> Named(absl::Span<const absl::string_view> names,
                           absl::string_view name) {
  const size_t index = FindIndex(names, name);
  if (index < names.size()) return static_cast<Enum>(index);
  return InvalidArgument("%s is none of %s", internal::Quoted(name),
                         CommaSeparatedString(names));
}

Order OrderOf(Type type) {
  return type == Type::kFloat ? Order::kPartial : Order::kTotal;
}

}  // namespace

Comparison::Comparison(Direction direction, PrimitiveType type)
    : Comparison(direction, type, OrderOf(DefaultComparisonType(type))) {}

Comparison::Comparison(Direction direction, Type type)
    : Comparison(direction, kUsualTypes[to_underlying(type)], OrderOf(type)) {}

Type Comparison::DefaultComparisonType(PrimitiveType type) {
  const internal::ElementType& row = internal::ElementTypeOf(type);
  if (row.is_float() || row.is_complex()) return Type::kFloat;
  return row.is_signed() ? Type::kSigned : Type::kUnsigned;
}

Type Comparison::GetType() const {
  const Type type = DefaultComparisonType(type_);
  return type == Type::kFloat && IsTotalOrder() ? Type::kFloatTotalOrder : type;
}

Comparison Comparison::Converse() const {
  return Comparison(kConverses[to_underlying(direction_)], type_, order_);
}

std::optional<Comparison> Comparison::Inverse() const {
  if (!IsTotalOrder()) return std::nullopt;
  return Comparison(kInverses[to_underlying(direction_)], type_, order_);
}

std::string Comparison::ToString(absl::string_view first,
                                 absl::string_view second,
                                 absl::string_view third) const {
  return absl::StrCat(first, kDirections[to_underlying(direction_)], second,
                      PrimitiveType_Name(type_), third,
                      ComparisonOrderToString(order_));
}

std::ostream& operator<<(std::ostream& out, const Comparison& comparison) {
  return out << comparison.ToString();
}

std::string ComparisonDirectionToString(Direction direction) {
  return std::string(kDirections[to_underlying(direction)]);
}

absl::string_view ComparisonOrderToString(Order order) {
  return order == Order::kTotal ? "TOTALORDER" : "PARTIALORDER";
}

std::string ComparisonTypeToString(Type type) {
  return std::string(kTypes[to_underlying(type)]);
}

absl::string_view ComparisonPrimitiveTypeToString(PrimitiveType type) {
  return PrimitiveType_Name(type);
}

absl::StatusOr<Direction> StringToComparisonDirection(absl::string_view name) {
  return Named<Direction>(kDirections, name);
}

absl::StatusOr<Type> StringToComparisonType(absl::string_view name) {
  return Named<Type>(kTypes, name);
}

}  // namespace xla
