#include "xla/ops/internal/function.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "xla/base/parallel.h"
#include "xla/ops/internal/arrays.h"

namespace xla::ops::internal {
namespace {

// The additions that pay for a thread.
constexpr int64_t kWorkPerThread = 1 << 17;

constexpr int64_t kCacheLine = 64;

}  // namespace

Types TypesOf(absl::Span<const Operand> arrays) {
  Types types;
  for (const Operand& array : arrays) types.push_back(array.element_type());
  return types;
}

int Function::NewValue(PrimitiveType type) {
  types_.push_back(type);
  return static_cast<int>(types_.size()) - 1;
}

int Function::Fail(absl::Status error) {
  status_.Update(std::move(error));
  return NewValue(PRIMITIVE_TYPE_INVALID);
}

int Function::Parameter(PrimitiveType type) {
  ++parameters_;
  return NewValue(type);
}

int Function::Constant(const Operand& scalar) {
  if (!scalar.status().ok()) return Fail(scalar.status());
  return Constant(scalar.element_type(), ViewOf(scalar).data);
}

int Function::Constant(PrimitiveType type, const char* bytes) {
  Scalar constant = {NewValue(type), {}};
  std::memcpy(constant.bytes.data(), bytes, ElementTypeOf(type).bytes);
  constants_.push_back(constant);
  return constant.value;
}

int Function::AddKernel(const Elementwise& operation,
                        absl::Span<const int> operands) {
  absl::StatusOr<Kernel> kernel = KernelFor(operation, type(operands.back()));
  if (!kernel.ok()) return Fail(kernel.status());
  if (operands.size() != static_cast<size_t>(kernel->arity)) {
    return Fail(Invalid("it takes ", Counted(kernel->arity, "operand"),
                        ", not ", operands.size()));
  }
  const int result = NewValue(kernel->result);
  steps_.push_back({*kernel, {operands.begin(), operands.end()}, {result}});
  return result;
}

int Function::Apply(const Elementwise& operation,
                    absl::Span<const int> operands) {
  if (operands.empty()) return Fail(Invalid("there is no operand"));
  const ElementType& last = ElementTypeOf(type(operands.back()));
  for (size_t i = 0; i < operands.size(); ++i) {
    const ElementType& own = ElementTypeOf(type(operands[i]));
    if (i == 0 && operation.opcode == Opcode::kSelect) {
      if (own.is_pred()) continue;
      return Fail(Invalid("the condition must be pred, not ", own.name));
    }
    if (own.type == last.type) continue;
    return Fail(Invalid("the operands must have one type, not ", own.name,
                        " and ", last.name));
  }
  if (operation.opcode == Opcode::kClamp) {
    if (operands.size() != 3) {
      return Fail(Invalid("it takes 3 operands, not ", operands.size()));
    }
    const int raised = AddKernel({Opcode::kMax}, {operands[1], operands[0]});
    return AddKernel({Opcode::kMin}, {raised, operands[2]});
  }
  Registers inputs(operands.begin(), operands.end());
  if (operation.total_order && (last.is_float() || last.is_complex())) {
    for (int& input : inputs) input = AddKernel({Opcode::kOrderKey}, {input});
  } else if (operation.opcode == Opcode::kConvert && last.is_complex() &&
             !ElementTypeOf(operation.to).is_complex()) {
    inputs[0] = AddKernel({Opcode::kReal}, {inputs[0]});
  }
  return AddKernel(operation, inputs);
}

Registers Function::Call(const Function& callee,
                         absl::Span<const int> arguments) {
  Registers renamed(arguments.begin(), arguments.end());
  for (size_t i = renamed.size(); i < callee.types_.size(); ++i) {
    renamed.push_back(NewValue(callee.types_[i]));
  }
  const auto rename = [&](Registers values) {
    for (int& value : values) value = renamed[value];
    return values;
  };
  for (const Scalar& constant : callee.constants_) {
    constants_.push_back({renamed[constant.value], constant.bytes});
  }
  for (const Step& step : callee.steps_) {
    steps_.push_back(
        {step.kernel, rename(step.in), rename(step.out), step.callback});
  }
  return rename(callee.results_);
}

Registers Function::Call(Callback callback, absl::Span<const int> arguments,
                         absl::Span<const PrimitiveType> results) {
  Registers out;
  for (const PrimitiveType result : results) out.push_back(NewValue(result));
  steps_.push_back({{},
                    {arguments.begin(), arguments.end()},
                    out,
                    std::make_shared<const Callback>(std::move(callback))});
  return out;
}

absl::Status Function::Return(absl::Span<const int> results) {
  for (int result : results) {
    // Else writing one result could overwrite what another is still to copy.
    if (result < parameters_) {
      result =
          AddKernel({.opcode = Opcode::kConvert, .to = type(result)}, {result});
    }
    results_.push_back(result);
  }
  PlaceValues();
  return status_;
}

void Function::PlaceValues() {
  const auto width = [&](int value) {
    return ElementTypeOf(type(value)).bytes;
  };
  const auto place_anew = [&](int value) {
    places_[value] = room_;
    room_ += width(value);
  };
  places_.resize(types_.size());
  // The last step to use each value. Null if its place is never given up.
  absl::InlinedVector<const Step*, 8> last_use(types_.size());
  for (const Step& step : steps_) {
    for (const int value : step.in) last_use[value] = &step;
  }
  for (const int result : results_) last_use[result] = nullptr;
  for (int parameter = 0; parameter < parameters_; ++parameter) {
    place_anew(parameter);
    last_use[parameter] = nullptr;
  }
  for (const Scalar& constant : constants_) {
    place_anew(constant.value);
    last_use[constant.value] = nullptr;
  }
  Registers done;
  for (const Step& step : steps_) {
    for (const int value : step.out) {
      auto* const former = absl::c_find_if(
          done, [&](int other) { return width(other) == width(value); });
      if (former == done.end()) {
        place_anew(value);
      } else {
        places_[value] = places_[*former];
        done.erase(former);
      }
    }
    for (const int value : step.in) {
      if (last_use[value] != &step) continue;
      last_use[value] = nullptr;
      done.push_back(value);
    }
  }
}

Types Function::parameter_types() const {
  return {types_.begin(), types_.begin() + parameters_};
}

Types Function::result_types() const {
  Types types;
  for (const int result : results_) types.push_back(type(result));
  return types;
}

bool Function::Uses(int parameter) const {
  return absl::c_any_of(steps_, [=](const Step& step) {
    return absl::c_linear_search(step.in, parameter);
  });
}

std::optional<Opcode> Function::OnlyOperation() const {
  if (parameters_ != 2 || steps_.size() != 1 || steps_[0].callback ||
      results_ != steps_[0].out ||
      (steps_[0].in != Registers{0, 1} && steps_[0].in != Registers{1, 0})) {
    return std::nullopt;
  }
  return steps_[0].kernel.operation.opcode;
}

std::optional<int64_t> Function::cost() const {
  int64_t total = 1;
  for (const Step& step : steps_) {
    if (step.callback) return std::nullopt;
    total += step.kernel.cost;
  }
  return total;
}

Runner::Runner(const Function& function, int64_t capacity)
    : function_(function),
      pitch_(capacity < 16 ? capacity
                           : (capacity + kCacheLine - 1) & -kCacheLine),
      memory_(small_.data()),
      values_(function.types_.size()) {
  if (const size_t bytes = function.room_ * pitch_; bytes > small_.size()) {
    large_.reset(new char[bytes + kCacheLine]);  // Left uninitialised.
    memory_ = large_.get() +
              (-reinterpret_cast<uintptr_t>(large_.get()) & (kCacheLine - 1));
  }
  for (size_t value = 0; value < values_.size(); ++value)
    values_[value] = buffer(value);
  for (const Function::Scalar& constant : function.constants_) {
    FillElements(ElementTypeOf(function.type(constant.value)).bytes,
                 constant.bytes.data(), capacity, buffer(constant.value));
  }
}

void Runner::Read(int parameter, const Walk& walk, const char* base,
                  int64_t begin, int64_t count) {
  if (held_.empty()) held_.resize(function_.parameters_);
  Held& held = held_[parameter];
  const char* first =
      walk.Repeats(begin, count) ? walk.Read(base, begin, 1, nullptr) : nullptr;
  if (first != nullptr && first == held.first && base == held.base &&
      count <= held.count) {
    return Set(parameter, buffer(parameter));
  }
  const char* run = walk.Read(base, begin, count, buffer(parameter));
  if (run == buffer(parameter)) held = {base, first, count};
  Set(parameter, run);
}

absl::Status Runner::Run(absl::Span<char* const> results, int64_t count) {
  const auto& steps = function_.steps_;
  const Registers& returned = function_.results_;
  for (const Function::Step& step : steps) {
    if (step.callback) {
      std::vector<const char*> in;
      std::vector<char*> out;
      for (const int value : step.in) in.push_back(values_[value]);
      for (const int value : step.out) out.push_back(buffer(value));
      TF_RETURN_IF_ERROR((*step.callback)(in, out, count));
      continue;
    }
    const bool is_result = &step == &steps.back() && returned.size() == 1 &&
                           returned[0] == step.out[0];
    Runs runs = {{}, is_result ? results[0] : buffer(step.out[0]), count};
    for (int i = 0; i < step.kernel.arity; ++i)
      runs.in[i] = values_[step.in[i]];
    step.kernel.Run(runs);
    if (is_result) return absl::OkStatus();
  }
  for (size_t i = 0; i < returned.size(); ++i) {
    std::memcpy(results[i], values_[returned[i]],
                count * ElementTypeOf(function_.type(returned[i])).bytes);
  }
  return absl::OkStatus();
}

absl::Status ForEachBlock(
    const Function& function, int64_t count, int64_t block, int64_t repeats,
    absl::FunctionRef<absl::Status(Runner&, int64_t, int64_t)> work) {
  // Only a callback can fail, and then there is one thread.
  absl::Status status;
  const auto run_range = [&](int64_t begin, int64_t end) {
    Runner runner(function, std::min(block, end - begin));
    for (; begin < end; begin += block) {
      absl::Status error = work(runner, begin, std::min(block, end - begin));
      if (error.ok()) continue;
      status = std::move(error);
      return;
    }
  };
  const std::optional<int64_t> cost = function.cost();
  if (!cost || count <= block) {
    run_range(0, count);
  } else {
    const int64_t grain =
        kWorkPerThread / *cost / std::max<int64_t>(repeats, 1);
    xla::internal::ParallelFor(count, (grain / block + 1) * block, run_range);
  }
  return status;
}

}  // namespace xla::ops::internal
