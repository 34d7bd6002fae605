#include "xla/ops/elementwise.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/function.h"
#include "xla/ops/internal/map.h"
#include "xla/ops/view.h"

namespace xla::ops {
namespace internal {
namespace {

Operand Compute(const Elementwise& operation, absl::Span<Operand> operands) {
  // Plain numbers take the type of an array, which is not the pred of a Select.
  const auto values = operands.subspan(operation.opcode == Opcode::kSelect);
  const auto array = absl::c_find_if_not(values, OperandAccess::IsNumber);
  const PrimitiveType type =
      (array == values.end() ? values[0] : *array).element_type();
  for (Operand& value : values) value = Adopt(std::move(value), type);
  TF_RETURN_IF_ERROR(FirstError(operands));

  Function function;
  Registers parameters;
  for (const Operand& operand : operands) {
    parameters.push_back(function.Parameter(operand.element_type()));
  }
  TF_RETURN_IF_ERROR(function.Return({function.Apply(operation, parameters)}));
  return MapFunction(function, operands);
}

template <typename... Arguments>
absl::StatusOr<Literal> Call(const Elementwise& operation,
                             Arguments&... arguments) {
  Operand operands[] = {std::move(arguments)...};
  TF_RETURN_IF_ERROR(FirstError(operands));
  Operand result = Compute(operation, absl::MakeSpan(operands));
  return Finish(NameOf(operation.opcode), std::move(result));
}

// The kernel, if the operands are scalars that need no more than that. A number
// gets the type of the other operand.
std::optional<Kernel> KernelForScalars(Opcode opcode, int arity, Operand& a,
                                       Operand& b) {
  if (a.rank() > 0 || b.rank() > 0 || !a.has_values() || !b.has_values())
    return std::nullopt;
  if (a.element_type() != b.element_type()) {
    if (OperandAccess::IsNumber(a) == OperandAccess::IsNumber(b))
      return std::nullopt;
    Operand& number = OperandAccess::IsNumber(a) ? a : b;
    Operand adopted = Adopt(number, (&number == &a ? b : a).element_type());
    if (!adopted.has_values()) return std::nullopt;
    number = std::move(adopted);
  }
  const absl::StatusOr<Kernel> kernel = KernelFor({opcode}, a.element_type());
  if (kernel.ok() && kernel->arity == arity) return *kernel;
  return std::nullopt;
}

Literal RunOnScalars(const Kernel& kernel, const Operand& a, const Operand& b) {
  Literal result = NewScalar(kernel.result);
  kernel.Run({{ViewOf(a).data, ViewOf(b).data},
              static_cast<char*>(result.untyped_data()),
              1});
  return result;
}

// The values of `number`'s type that `to` can hold without overflowing.
int ClampForConversion(Function& function, int number, const ElementType& to) {
  const ElementType& from = ElementTypeOf(function.type(number));
  const auto clamp = [&](auto low, auto high) {
    const int bounds[] = {function.Constant(Adopt(low, from.type)),
                          function.Constant(Adopt(high, from.type))};
    return function.Apply({Opcode::kClamp}, {bounds[0], number, bounds[1]});
  };
  uint64_t high = from.is_float() ? 0 : from.max_integer();
  if (to.is_integer()) {
    const int64_t low = std::max(from.min_integer(), to.min_integer());
    high = std::min(high, to.max_integer());
    return from.is_signed() ? clamp(low, static_cast<int64_t>(high))
                            : clamp(uint64_t{0}, high);
  }
  const double largest = xla::internal::LargestFinite(to.format);
  if (!to.format.has_sign()) {
    return clamp(std::ldexp(1, to.format.min_exponent()), largest);
  }
  return clamp(-largest, largest);
}

Operand Saturate(Operand operand, PrimitiveType type) {
  const ElementType& from = ElementTypeOf(operand.element_type());
  const ElementType& to = ElementTypeOf(type);
  if (from.is_complex() || !(to.is_integer() || to.is_float())) {
    return Invalid("it takes real numbers to integers and floats, not ",
                   from.name, " to ", to.name);
  }
  Function function;
  int value = function.Parameter(from.type);
  const auto convert = [&](PrimitiveType next) {
    value = function.Apply({.opcode = Opcode::kConvert, .to = next}, {value});
  };
  if (from.is_float()) {
    convert(from.type == F64 || type == F64 ? F64 : F32);
    // Converting a float to an integer saturates already.
    value = to.is_integer()
                ? function.Apply({Opcode::kRoundNearestEven}, {value})
                : ClampForConversion(function, value, to);
  } else if (to.is_integer()) {
    if (from.is_pred()) convert(U8);
    value = ClampForConversion(function, value, to);
  } else if (to.bits < 32 && type != BF16) {
    // Only integers far beyond the other small formats are rounded by this.
    convert(F64);
    value = ClampForConversion(function, value, to);
  }
  convert(type);
  TF_RETURN_IF_ERROR(function.Return({value}));
  return MapFunction(function, {&operand, 1});
}

}  // namespace
}  // namespace internal

absl::StatusOr<Literal> Unary::operator()(Operand operand) const {
  if (const auto kernel =
          internal::KernelForScalars(opcode, 1, operand, operand)) {
    return internal::RunOnScalars(*kernel, operand, operand);
  }
  return internal::Call({opcode}, operand);
}

absl::StatusOr<Literal> Binary::operator()(
    Operand lhs, Operand rhs, Dimensions broadcast_dimensions) const {
  if (!broadcast_dimensions.empty() && lhs.status().ok() && rhs.status().ok()) {
    Operand& lower = lhs.rank() < rhs.rank() ? lhs : rhs;
    const int64_t rank = std::max(lhs.rank(), rhs.rank());
    absl::Status status = internal::CheckLength(
        "broadcast_dimensions", broadcast_dimensions.size(), lower);
    status.Update(internal::CheckDimensions("broadcast_dimensions",
                                            broadcast_dimensions, rank));
    TF_RETURN_IF_ERROR(internal::WithContext(internal::NameOf(opcode), status));
    DimensionVector sizes(rank, 1);
    for (int64_t d = 0; d < lower.rank(); ++d) {
      sizes[broadcast_dimensions[d]] = lower.dimensions()[d];
    }
    lower = view::BroadcastInDim(lower, sizes, broadcast_dimensions);
  }
  if (const auto kernel =
          total_order ? std::nullopt
                      : internal::KernelForScalars(opcode, 2, lhs, rhs)) {
    return internal::RunOnScalars(*kernel, lhs, rhs);
  }
  return internal::Call({opcode, total_order}, lhs, rhs);
}

Binary Comparator(Comparison::Direction direction, Comparison::Order order) {
  // In the order of Comparison::Direction.
  constexpr Opcode kOpcodes[] = {Opcode::kEq, Opcode::kNe, Opcode::kGe,
                                 Opcode::kGt, Opcode::kLe, Opcode::kLt};
  return {kOpcodes[static_cast<int>(direction)],
          order == Comparison::Order::kTotal};
}

absl::StatusOr<Literal> Compare(Operand lhs, Operand rhs,
                                Comparison::Direction direction,
                                Comparison::Order order) {
  return Comparator(direction, order)(std::move(lhs), std::move(rhs));
}

absl::StatusOr<Literal> Select(Operand pred, Operand on_true,
                               Operand on_false) {
  return internal::Call({Opcode::kSelect}, pred, on_true, on_false);
}

absl::StatusOr<Literal> Clamp(Operand min, Operand operand, Operand max) {
  return internal::Call({Opcode::kClamp}, min, operand, max);
}

absl::StatusOr<Literal> ConvertElementType(Operand operand,
                                           PrimitiveType type) {
  return internal::Call({.opcode = Opcode::kConvert, .to = type}, operand);
}

absl::StatusOr<Literal> ConvertSaturating(Operand operand, PrimitiveType type) {
  TF_RETURN_IF_ERROR(operand.status());
  Operand result = internal::Saturate(std::move(operand), type);
  return internal::Finish("ConvertSaturating", std::move(result));
}

absl::StatusOr<Literal> ReducePrecision(Operand operand, int exponent_bits,
                                        int mantissa_bits) {
  return internal::Call({.opcode = Opcode::kReducePrecision,
                         .exponent_bits = exponent_bits,
                         .mantissa_bits = mantissa_bits},
                        operand);
}

}  // namespace xla::ops
