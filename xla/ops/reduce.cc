#include "xla/ops/reduce.h"

#include <utility>

#include "xla/literal_util.h"
#include "xla/ops/internal/arg_extreme.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/fold.h"

namespace xla::ops {
namespace internal {
namespace {

absl::StatusOr<Operands> ReduceArrays(Operands& operands, Operands& initial,
                                      const Computation& computation,
                                      Dimensions dimensions) {
  TF_ASSIGN_OR_RETURN(const auto reducer,
                      BindReducer(computation, operands, initial));
  const int64_t rank = operands[0].rank();
  TF_RETURN_IF_ERROR(CheckDimensions("dimensions", dimensions, rank));
  const int64_t kept_rank = MoveLast(dimensions, operands);
  if (const auto opcode = CommutativeOperation(*reducer)) {
    return Only(FoldInLanes(*opcode, operands, nullptr, initial[0], kept_rank));
  }
  if (const Kernel* kernel = ScanKernel(*reducer, operands[0], kept_rank)) {
    return Only(
        FoldByScan(*kernel, operands[0], initial[0], kept_rank, Keep::kLast));
  }
  TF_RETURN_IF_ERROR(KeepOnlyExtremes(*reducer, kept_rank, operands));
  return FoldInOrder(*reducer, operands, initial, kept_rank);
}

absl::StatusOr<Literal> ReduceBy(const char* name, Binary operation,
                                 Operand operand, Dimensions dimensions) {
  TF_RETURN_IF_ERROR(operand.status());
  const ElementType& type = ElementTypeOf(operand.element_type());
  const bool is_sum = operation.opcode == Opcode::kAdd;
  TF_RETURN_IF_ERROR(WithContext(name, CheckSizes(type.type, {})));
  if (type.is_complex() ? !is_sum : is_sum && !type.format.has_zero()) {
    return Invalid(name, ": it is not defined on ", type.name);
  }
  Operands operands = {std::move(operand)};
  Operands initial = {is_sum ? LiteralUtil::Zero(type.type)
                      : operation.opcode == Opcode::kMax
                          ? LiteralUtil::MinValue(type.type)
                          : LiteralUtil::MaxValue(type.type)};
  return FinishAll(name,
                   ReduceArrays(operands, initial, operation, dimensions));
}

}  // namespace
}  // namespace internal

absl::StatusOr<Literal> ReduceSum(Operand operand, Dimensions dimensions) {
  return internal::ReduceBy("ReduceSum", Add, std::move(operand), dimensions);
}

absl::StatusOr<Literal> ReduceMax(Operand operand, Dimensions dimensions) {
  return internal::ReduceBy("ReduceMax", Max, std::move(operand), dimensions);
}

absl::StatusOr<Literal> ReduceMin(Operand operand, Dimensions dimensions) {
  return internal::ReduceBy("ReduceMin", Min, std::move(operand), dimensions);
}

absl::StatusOr<Literal> Reduce(Operand operand, Operand initial_value,
                               const Computation& computation,
                               Dimensions dimensions) {
  return Reduce(Operands{std::move(operand)},
                Operands{std::move(initial_value)}, computation, dimensions);
}

absl::StatusOr<Literal> Reduce(Operands operands, Operands initial_values,
                               const Computation& computation,
                               Dimensions dimensions) {
  TF_RETURN_IF_ERROR(internal::FirstError(operands));
  TF_RETURN_IF_ERROR(internal::FirstError(initial_values));
  return internal::FinishAll(
      "Reduce", internal::ReduceArrays(operands, initial_values, computation,
                                       dimensions));
}

}  // namespace xla::ops
