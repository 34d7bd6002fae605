#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "xla/base/remedy.h"
#include "xla/eval/internal/instructions.h"
#include "xla/numeric/unaligned.h"

namespace xla::eval::internal {
namespace {

using ::xla::ops::internal::ViewOf;

constexpr int64_t kIterationsPerProgress = 4096;

void ExpectShape(Node& node, absl::string_view what, const Shape& actual,
                 const Shape& expected) {
  if (ShapeUtil::Compatible(actual, expected)) return;
  node.Fail(
      Invalid(what, " must be ", Brief(expected), ", not ", Brief(actual)));
}

bool ExpectOperands(Node& node, size_t count) {
  if (node.operands.size() != count) {
    node.Fail(Invalid("this ", node.opcode, " takes ",
                      Counted(count, "operand"), ", not ",
                      node.operands.size()));
  }
  return node.status().ok();
}

// That `callee` takes one argument, of this shape.
void ExpectParameter(Node& node, absl::string_view what, const Routine& callee,
                     const Shape& shape) {
  if (callee.parameters.size() == 1) {
    return ExpectShape(node, absl::StrCat("the parameter of ", what),
                       callee.parameters[0], shape);
  }
  node.Fail(Invalid(what, " must have one parameter"));
}

Instruction Tuple(Node& node) {
  std::vector<Shape> members;
  for (const Value* operand : node.operands) members.push_back(operand->shape);
  return Forwarding(ShapeUtil::MakeTupleShape(members));
}

Instruction Member(Node& node, int64_t index, std::vector<int>& inputs) {
  if (!ExpectOperands(node, 1)) return {};
  const Shape& tuple = node.operands[0]->shape;
  if (!tuple.IsTuple() || index < 0 ||
      index >= static_cast<int64_t>(tuple.tuple_shapes().size())) {
    node.Fail(Invalid(Brief(tuple), " has no member ", index));
    return {};
  }
  const auto count = [](const Shape& shape) {
    return shape.IsArray() ? 1 : ArraysOf(shape).size();
  };
  size_t first = 0;
  for (int64_t i = 0; i < index; ++i) first += count(tuple.tuple_shapes(i));
  const Shape& member = tuple.tuple_shapes(index);
  inputs = {inputs.begin() + first, inputs.begin() + first + count(member)};
  return Forwarding(member);
}

// It gives the copy, the original, and a number that means nothing here.
Instruction CopyStart(Node& node) {
  if (!ExpectOperands(node, 1)) return {};
  const Shape& shape = node.operands[0]->shape;
  return {.kind = Instruction::kView,
          .action =
              [](Operands& values, Context&) {
                const Operands originals = values;
                values.insert(values.end(), originals.begin(), originals.end());
                values.emplace_back(ops::ConvertElementType(0, U32));
                return absl::OkStatus();
              },
          .shape = ShapeUtil::MakeTupleShape(
              {shape, shape, ShapeUtil::MakeShape(U32, {})})};
}

Instruction Call(Node& node, const RoutinePtr& callee) {
  if (callee == nullptr || !ExpectOperands(node, callee->parameters.size())) {
    return {};
  }
  for (size_t i = 0; i < node.operands.size(); ++i) {
    ExpectShape(node, absl::StrCat("operand ", i), node.operands[i]->shape,
                callee->parameters[i]);
  }
  return {.kind = Instruction::kCall,
          .action =
              [callee](Operands& values, Context& context) {
                return Run(*callee, values, context);
              },
          .callee = callee,
          .shape = callee->result};
}

absl::Status Loop(const Routine& condition, const Routine& body,
                  Operands& state, Context& context) {
  const std::string scope = context.scope;
  const bool is_tracing = context.is_tracing();
  Operands verdict;
  for (int64_t i = 0;; ++i) {
    if (is_tracing) context.scope = absl::StrCat(scope, i, "/condition/");
    verdict = state;
    TF_RETURN_IF_ERROR(Run(condition, verdict, context));
    if (*ViewOf(verdict[0]).data == 0) return absl::OkStatus();
    verdict.clear();
    if (++context.iterations > context.options.max_iterations) {
      return WithRemedy(
          xla::internal::Remedy::kMaxIterations,
          absl::ResourceExhaustedError(
              absl::StrCat("the loops have not ended after ",
                           Counted(context.options.max_iterations, "iteration"),
                           "; raise the limit")));
    }
    if (context.options.on_progress &&
        context.iterations % kIterationsPerProgress == 0) {
      context.options.on_progress(absl::StrCat("iteration ", i, " of a loop"));
    }
    if (is_tracing) context.scope = absl::StrCat(scope, i, "/");
    TF_RETURN_IF_ERROR(Run(body, state, context));
  }
}

Instruction While(Node& node) {
  const RoutinePtr condition = node.Callee("condition");
  const RoutinePtr body = node.Callee("body");
  if (!ExpectOperands(node, 1)) return {};
  const Shape& state = node.operands[0]->shape;
  ExpectParameter(node, "the condition", *condition, state);
  ExpectParameter(node, "the body", *body, state);
  ExpectShape(node, "the result of the condition", condition->result,
              ShapeUtil::MakeShape(PRED, {}));
  ExpectShape(node, "the result of the body", body->result, state);
  return {.action =
              [=](Operands& values, Context& context) {
                return Loop(*condition, *body, values, context);
              },
          .shape = state};
}

Instruction Conditional(Node& node) {
  const bool by_truth =
      !node.operands.empty() && node.operands[0]->shape.element_type() == PRED;
  const std::vector<RoutinePtr> branches =
      node.Has("branch_computations")
          ? node.Callees("branch_computations")
          : std::vector{node.Callee("true_computation"),
                        node.Callee("false_computation")};
  if (!ExpectOperands(node, branches.size() + 1)) return {};
  ExpectShape(
      node, "the first operand", node.operands[0]->shape,
      ShapeUtil::MakeShape(by_truth && branches.size() == 2 ? PRED : S32, {}));
  // Where the arrays of each branch's operand start.
  std::vector<size_t> starts = {1};
  for (size_t i = 0; i < branches.size(); ++i) {
    const std::string what = absl::StrCat("branch ", i);
    ExpectParameter(node, what, *branches[i], node.operands[i + 1]->shape);
    ExpectShape(node, "the result of " + what, branches[i]->result,
                branches[0]->result);
    starts.push_back(starts.back() + node.operands[i + 1]->slots.size());
  }
  const auto action = [=](Operands& values, Context& context) {
    const char* selector = ViewOf(values[0]).data;
    // An index out of range picks the last branch.
    const size_t i =
        by_truth
            ? *selector == 0
            : std::min<size_t>(xla::internal::LoadUnaligned<uint32_t>(selector),
                               branches.size() - 1);
    values.resize(starts[i + 1]);
    values.erase(values.begin(), values.begin() + starts[i]);
    return Run(*branches[i], values, context);
  };
  return {.action = action, .shape = branches[0]->result};
}

}  // namespace

Instruction Forwarding(Shape shape) {
  return {.kind = Instruction::kForward,
          .action = [](Operands&, Context&) { return absl::OkStatus(); },
          .shape = std::move(shape)};
}

std::optional<Instruction> StructuralInstruction(Node& node,
                                                 std::vector<int>& inputs) {
  const absl::string_view opcode = node.opcode;
  if (opcode == "tuple") return Tuple(node);
  if (opcode == "get-tuple-element") {
    return Member(node, node.Integer("index"), inputs);
  }
  if (opcode == "call") return Call(node, node.Callee("to_apply"));
  if (opcode == "fusion") return Call(node, node.Callee("calls"));
  if (opcode == "while") return While(node);
  if (opcode == "conditional") return Conditional(node);
  if (opcode == "copy-start") return CopyStart(node);
  if (opcode == "copy-done") return Member(node, 0, inputs);
  if (opcode == "after-all") {
    inputs.clear();
    return Forwarding(ShapeUtil::MakeTokenShape());
  }
  // Values have no layout here, so a copy changes nothing.
  const bool has_token = opcode == "add-dependency";
  if (!has_token && opcode != "copy" && opcode != "opt-barrier" &&
      opcode != "domain") {
    return std::nullopt;
  }
  if (!ExpectOperands(node, has_token ? 2 : 1)) return Instruction();
  inputs = node.operands[0]->slots;
  return Forwarding(node.operands[0]->shape);
}

}  // namespace xla::eval::internal
