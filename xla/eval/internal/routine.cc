#include "xla/eval/internal/routine.h"

#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/ops/internal/map.h"

namespace xla::eval::internal {
namespace {

using ::xla::ops::internal::ViewOf;

// A smaller step is over before anyone could read of it.
constexpr int64_t kElementsWorthProgress = 1 << 14;

void Fetch(const Step& step, Operands& slots, Operands& values) {
  values.clear();
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    Operand& slot = slots[step.inputs[i]];
    if (step.takes[i]) {
      values.push_back(std::move(slot));
    } else {
      values.push_back(slot);
    }
  }
}

absl::Status Trace(const Shape& shape, const std::string& name,
                   const Operand*& next, const Context& context) {
  if (shape.IsArray()) return context.options.on_value(name, *next++);
  for (size_t i = 0; shape.IsTuple() && i < shape.tuple_shapes().size(); ++i) {
    TF_RETURN_IF_ERROR(Trace(shape.tuple_shapes(i), absl::StrCat(name, "/", i),
                             next, context));
  }
  return absl::OkStatus();
}

absl::Status Perform(const Instruction& instruction, Operands& values,
                     Context& context) {
  if (context.options.on_progress &&
      absl::c_any_of(values, [](const Operand& value) {
        return value.element_count() >= kElementsWorthProgress;
      })) {
    context.options.on_progress(
        absl::StrCat(instruction.name, " (line ", instruction.line, ")"));
  }
  if (!context.is_tracing()) return instruction.action(values, context);
  const std::string outer = context.scope;
  absl::StrAppend(&context.scope, instruction.name, "/");
  TF_RETURN_IF_ERROR(instruction.action(values, context));
  context.scope = outer;
  const Operand* next = values.data();
  return Trace(instruction.shape, outer + instruction.name, next, context);
}

absl::Status RunPerElement(const Routine& routine,
                           absl::Span<const char* const> in,
                           absl::Span<char* const> out, int64_t count,
                           Context& context) {
  const bool was_per_element = std::exchange(context.is_per_element, true);
  Operands values;
  for (int64_t i = 0; i < count; ++i) {
    values.assign(routine.written.slots.begin(),
                  routine.written.slots.begin() + in.size());
    for (size_t p = 0; p < in.size(); ++p) {
      auto& view = ops::internal::OperandAccess::View(values[p]);
      view.data = in[p] + i * view.element_bytes;
    }
    TF_RETURN_IF_ERROR(Run(routine, values, context));
    for (size_t r = 0; r < out.size(); ++r) {
      const int64_t width = ViewOf(values[r]).element_bytes;
      std::memcpy(out[r] + i * width, ViewOf(values[r]).data, width);
    }
  }
  context.is_per_element = was_per_element;
  return absl::OkStatus();
}

}  // namespace

Action MapAction(ops::Computation::Compiled function) {
  return [function = std::move(function)](Operands& values, Context&) {
    Operand result =
        ops::internal::MapFunction(*function, absl::MakeSpan(values));
    values.clear();
    return values.emplace_back(std::move(result)).status();
  };
}

absl::Status Run(const Routine& routine, Operands& values, Context& context) {
  const Plan& plan = context.is_tracing() ? routine.written : routine.fused;
  Operands slots(plan.slots.size());
  absl::c_move(values, slots.begin());
  for (const int slot : plan.end.unused) slots[slot] = Operand();
  for (const Step& step : plan.steps) {
    const Instruction& instruction = *step.instruction;
    Fetch(step, slots, values);
    if (absl::Status error = Perform(instruction, values, context);
        !error.ok()) {
      if (std::exchange(context.is_error_placed, true)) return error;
      return WithContext(
          absl::StrCat(context.module_name, ":", instruction.line, ": ",
                       Abbreviated(instruction.name)),
          error);
    }
    for (size_t i = 0; i < step.outputs.size(); ++i) {
      slots[step.outputs[i]] = std::move(values[i]);
    }
    for (const int slot : step.unused) slots[slot] = Operand();
  }
  Fetch(plan.end, slots, values);
  return absl::OkStatus();
}

ops::Computation AsComputation(const Routine& routine, Context& context) {
  if (routine.function) return ops::Computation(routine.function);
  auto function = std::make_shared<ops::internal::Function>();
  ops::internal::Registers parameters;
  for (int i = 0; i < routine.written.parameters; ++i) {
    parameters.push_back(
        function->Parameter(routine.written.slots[i].element_type()));
  }
  const auto callback = [&](auto in, auto out, int64_t count) {
    return RunPerElement(routine, in, out, count, context);
  };
  // Only kernels can fail to be added.
  function
      ->Return(function->Call(callback, parameters,
                              ops::internal::TypesOf(ArraysOf(routine.result))))
      .IgnoreError();
  return ops::Computation(std::move(function));
}

Operands ArraysOf(const Shape& shape) {
  Operands arrays;
  ShapeUtil::ForEachSubshape(shape, [&](const Shape& part, const ShapeIndex&) {
    if (part.IsArray()) arrays.emplace_back(part);
  });
  return arrays;
}

DimensionVector MajorToMinor(const Shape& array) {
  const absl::Span<const int64_t> order = array.layout().minor_to_major();
  return DimensionVector(order.rbegin(), order.rend());
}

}  // namespace xla::eval::internal
