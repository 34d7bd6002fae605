// Rewrites the steps of a routine so that they run faster. No result changes:
// every elementwise instruction still rounds to its own type.

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "xla/eval/internal/routine.h"

namespace xla::eval::internal {
namespace {

using ::xla::ops::internal::Function;
using ::xla::ops::internal::Registers;

constexpr size_t kMostInlinedSteps = 64;
// These bound the memory that a block's values take.
constexpr int kMostFusedSteps = 32;
constexpr size_t kMostFunctionSteps = 1024;
// Fusing delays a step. It never waits for one that allocates this many.
constexpr int64_t kManyElements = 1 << 16;

void FindLastUses(Plan& plan) {
  std::vector<bool> is_needed(plan.slots.size());
  const auto visit = [&](Step& step) {
    step.unused.clear();
    for (const int slot : step.outputs) {
      if (!is_needed[slot]) step.unused.push_back(slot);
    }
    step.takes.assign(step.inputs.size(), false);
    for (size_t i = step.inputs.size(); i-- > 0;) {
      step.takes[i] = !is_needed[step.inputs[i]];
      is_needed[step.inputs[i]] = true;
    }
  };
  visit(plan.end);
  std::for_each(plan.steps.rbegin(), plan.steps.rend(), visit);
  for (int slot = 0; slot < plan.parameters; ++slot) {
    if (!is_needed[slot]) plan.end.unused.push_back(slot);
  }
}

// Appends the steps of `from` to `to`, and returns the slots of its results.
std::vector<int> Splice(const Plan& from, std::vector<int> slots, Plan& to) {
  slots.resize(from.slots.size());
  const auto renamed = [&](std::vector<int> list) {
    for (int& slot : list) slot = slots[slot];
    return list;
  };
  for (const Step& step : from.steps) {
    const Instruction& instruction = *step.instruction;
    std::vector<int> inputs = renamed(step.inputs);
    std::vector<int> outputs;
    if (instruction.kind == Instruction::kForward) {
      outputs = std::move(inputs);
    } else if (instruction.kind == Instruction::kCall &&
               instruction.callee->inlined.steps.size() <= kMostInlinedSteps) {
      outputs = Splice(instruction.callee->inlined, std::move(inputs), to);
    } else {
      for (const int slot : step.outputs) {
        outputs.push_back(to.slots.size());
        to.slots.push_back(from.slots[slot]);
      }
      to.steps.push_back({step.instruction, std::move(inputs), outputs});
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      slots[step.outputs[i]] = outputs[i];
    }
  }
  return renamed(from.end.inputs);
}

Plan Inline(const Plan& plan) {
  Plan flat = {{plan.slots.begin(), plan.slots.begin() + plan.parameters},
               plan.parameters};
  std::vector<int> parameters(plan.parameters);
  absl::c_iota(parameters, 0);
  flat.end.inputs = Splice(plan, std::move(parameters), flat);
  return flat;
}

// One function of `steps`, which are elementwise or scalar constants.
absl::StatusOr<ops::Computation::Compiled> Combine(
    const Plan& plan, absl::Span<const Step* const> steps,
    const std::vector<int>& inputs, const std::vector<int>& outputs) {
  auto function = std::make_shared<Function>();
  std::map<int, int> registers;
  const auto registers_of = [&](const std::vector<int>& slots) {
    Registers list;
    for (const int slot : slots) list.push_back(registers[slot]);
    return list;
  };
  for (const int slot : inputs) {
    registers[slot] = function->Parameter(plan.slots[slot].element_type());
  }
  for (const Step* step : steps) {
    const Instruction& instruction = *step->instruction;
    for (size_t i = 0; i < step->outputs.size(); ++i) {
      registers[step->outputs[i]] =
          instruction.kind == Instruction::kConstant
              ? function->Constant(instruction.constants[i])
              : function->Apply(instruction.elementwise,
                                registers_of(step->inputs));
    }
  }
  TF_RETURN_IF_ERROR(function->Return(registers_of(outputs)));
  return function;
}

// The slot whose elements a chain computes. A reduction at its end takes them.
int ChainResult(const Step& last) {
  return last.instruction->after_chain ? last.inputs[0] : last.outputs[0];
}

// For each step, the last step of its chain. A step joins a chain that has all
// its users.
std::vector<int> FindChains(const Plan& plan) {
  constexpr int kNoUser = -1;
  constexpr int kSeveral = -2;
  const int count = plan.steps.size();
  std::vector<int> user(plan.slots.size(), kNoUser);
  for (const int slot : plan.end.inputs) user[slot] = kSeveral;
  std::vector<int> chain(count);
  std::vector<int> length(count);
  int next_allocation = count;
  for (int i = count; i-- > 0;) {
    const Step& step = plan.steps[i];
    const Instruction::Kind kind = step.instruction->kind;
    chain[i] = i;
    if (kind == Instruction::kElementwise) {
      const int last = user[step.outputs[0]];
      if (last >= 0 && last <= next_allocation &&
          length[last] < kMostFusedSteps &&
          plan.slots[step.outputs[0]].dimensions() ==
              plan.slots[ChainResult(plan.steps[last])].dimensions()) {
        chain[i] = last;
      }
    }
    ++length[chain[i]];
    for (size_t place = 0; place < step.inputs.size(); ++place) {
      int& only = user[step.inputs[place]];
      const bool can_fuse = kind == Instruction::kElementwise ||
                            (place == 0 && step.instruction->after_chain);
      only = can_fuse && (only == kNoUser || only == chain[i]) ? chain[i]
                                                               : kSeveral;
    }
    if (chain[i] == i && kind != Instruction::kView &&
        kind != Instruction::kConstant &&
        absl::c_any_of(step.outputs, [&](int slot) {
          return plan.slots[slot].element_count() >= kManyElements;
        })) {
      next_allocation = i;
    }
  }
  return chain;
}

absl::StatusOr<Plan> Fuse(const Plan& plan) {
  const std::vector<int> chain = FindChains(plan);
  std::vector<std::vector<const Step*>> members(plan.steps.size());
  Plan fused = {plan.slots, plan.parameters, {}, plan.end};
  for (size_t i = 0; i < plan.steps.size(); ++i) {
    members[chain[i]].push_back(&plan.steps[i]);
    if (members[i].empty()) continue;
    Step& step = fused.steps.emplace_back(plan.steps[i]);
    if (members[i].size() == 1) continue;
    const Step& last = plan.steps[i];
    const auto& after_chain = last.instruction->after_chain;
    if (after_chain) members[i].pop_back();
    step.inputs.clear();
    std::vector<int> known;
    for (const Step* member : members[i]) {
      for (const int slot : member->inputs) {
        if (absl::c_linear_search(known, slot)) continue;
        known.push_back(slot);
        step.inputs.push_back(slot);
      }
      known.push_back(member->outputs[0]);
    }
    TF_ASSIGN_OR_RETURN(auto function, Combine(plan, members[i], step.inputs,
                                               {ChainResult(last)}));
    if (after_chain) step.inputs.push_back(last.inputs[1]);
    auto instruction = std::make_shared<Instruction>(*step.instruction);
    instruction->action =
        after_chain ? after_chain(function) : MapAction(function);
    step.instruction = std::move(instruction);
  }
  return fused;
}

absl::StatusOr<ops::Computation::Compiled> AsFunction(const Plan& plan) {
  if (plan.steps.size() > kMostFunctionSteps ||
      absl::c_any_of(plan.slots,
                     [](const Operand& slot) { return slot.rank() > 0; })) {
    return nullptr;
  }
  std::vector<const Step*> steps;
  for (const Step& step : plan.steps) {
    const Instruction::Kind kind = step.instruction->kind;
    if (kind != Instruction::kElementwise && kind != Instruction::kConstant) {
      return nullptr;
    }
    steps.push_back(&step);
  }
  std::vector<int> parameters(plan.parameters);
  absl::c_iota(parameters, 0);
  return Combine(plan, steps, parameters, plan.end.inputs);
}

}  // namespace

absl::Status Optimize(Routine& routine) {
  routine.inlined = Inline(routine.written);
  TF_ASSIGN_OR_RETURN(routine.function, AsFunction(routine.inlined));
  TF_ASSIGN_OR_RETURN(routine.fused, Fuse(routine.inlined));
  FindLastUses(routine.written);
  FindLastUses(routine.fused);
  return absl::OkStatus();
}

}  // namespace xla::eval::internal
