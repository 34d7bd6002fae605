#include "xla/eval/internal/compiler.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/eval/internal/instructions.h"
#include "xla/eval/internal/node.h"
#include "xla/shape/shape_parser.h"
#include "xla/shape/shape_scanner.h"

namespace xla::eval::internal {
namespace {

using ::xla::internal::HloArguments;
using ::xla::internal::HloComputationText;
using ::xla::internal::HloInstructionText;
using ::xla::internal::LiteralText;
using ::xla::internal::ShapeScanner;

constexpr int kMostNestedCalls = 100;
// With those of a computation counted for every call of it.
constexpr int64_t kMostInstructions = 100'000'000;

bool IsBlank(absl::string_view text) { return ShapeScanner(text, "").AtEnd(); }

absl::StatusOr<std::optional<Shape>> DeclaredShape(absl::string_view text) {
  if (IsBlank(text)) return std::nullopt;
  TF_ASSIGN_OR_RETURN(Shape shape, xla::internal::ParseWholeShape(
                                       absl::StripAsciiWhitespace(text),
                                       {.any_case_types = true}));
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachSubshapeWithStatus(
      shape, [](const Shape& part, const ShapeIndex&) {
        if (part.IsTuple() || part.IsToken()) return absl::OkStatus();
        if (part.IsArray() && part.is_static()) return Operand(part).status();
        return absl::UnimplementedError(absl::StrCat(
            "xlit runs only arrays of static sizes, not ", Brief(part)));
      }));
  return shape;
}

class Compiler {
 public:
  Compiler(const LiteralText& text, xla::internal::HloModuleText module)
      : text_(text), module_(std::move(module)) {}

  absl::StatusOr<RoutinePtr> CompileEntry() {
    const HloComputationText* entry = nullptr;
    for (const HloComputationText& one : module_.computations) {
      if (one.is_nested) {
        nested_[one.opening.data()] = &one;
        continue;
      }
      if (!named_.emplace(one.name, &one).second) {
        return At(one,
                  Invalid("two computations are named ", Quoted(one.name)));
      }
      if (entry == nullptr || !entry->is_entry) {
        entry = &one;
      } else if (one.is_entry) {
        return At(one, Invalid("a second ENTRY; give one module at a time"));
      }
    }
    if (entry != nullptr) return Compile(*entry);
    return At(module_.computations[0],
              Invalid("expected a computation's name"));
  }

 private:
  // The computation that is being compiled.
  struct Scope {
    Routine routine;
    std::map<absl::string_view, Value> values;
    std::map<const HloInstructionText*, std::vector<int>> parameter_slots;
  };

  absl::StatusOr<RoutinePtr> Compile(const HloComputationText& computation) {
    if (!IsBlank(computation.opening.substr(1))) {
      return At(computation,
                Invalid("expected an instruction such as \"x = f32[] "
                        "constant(1)\", but found ",
                        Quoted(absl::StripAsciiWhitespace(
                            computation.opening.substr(1)))));
    }
    Scope scope;
    TF_RETURN_IF_ERROR(AddParameters(computation, scope));
    const HloInstructionText* root = nullptr;
    for (const HloInstructionText& instruction : computation.instructions) {
      TF_RETURN_IF_ERROR(At(instruction, Add(instruction, scope)));
      if (root == nullptr || !root->is_root) {
        root = &instruction;
      } else if (instruction.is_root) {
        return At(instruction, Invalid("the computation has a ROOT already"));
      }
    }
    const Value& result = scope.values[root->name];
    scope.routine.result = result.shape;
    scope.routine.written.end.inputs = result.slots;
    TF_RETURN_IF_ERROR(At(*root, Optimize(scope.routine)));
    return std::make_shared<const Routine>(std::move(scope.routine));
  }

  // They get the first slots, in the order of their numbers.
  absl::Status AddParameters(const HloComputationText& computation,
                             Scope& scope) {
    std::multimap<int64_t, const HloInstructionText*> parameters;
    for (const HloInstructionText& one : computation.instructions) {
      if (one.opcode != "parameter") continue;
      const auto arguments = xla::internal::SplitHloArguments(one.rest);
      TF_RETURN_IF_ERROR(At(one, arguments.status()));
      int64_t number = 0;
      if (arguments->operands.size() != 1 || IsBlank(one.shape) ||
          !absl::SimpleAtoi(arguments->operands[0], &number)) {
        return At(one, Invalid("expected a shape and a number, as in f32[] "
                               "parameter(0)"));
      }
      parameters.emplace(number, &one);
    }
    Routine& routine = scope.routine;
    for (const auto& [number, parameter] : parameters) {
      if (number != static_cast<int64_t>(routine.parameters.size())) {
        return At(*parameter,
                  Invalid("the next parameter must have the number ",
                          routine.parameters.size(), ", not ", number));
      }
      const auto shape = DeclaredShape(parameter->shape);
      TF_RETURN_IF_ERROR(At(*parameter, shape.status()));
      routine.parameters.push_back(**shape);
      routine.parameter_names.emplace_back(parameter->name);
      scope.parameter_slots[parameter] = NewSlots(**shape, routine.written);
    }
    routine.written.parameters = routine.written.slots.size();
    return absl::OkStatus();
  }

  absl::Status Add(const HloInstructionText& text, Scope& scope) {
    TF_ASSIGN_OR_RETURN(std::optional<Shape> declared,
                        DeclaredShape(text.shape));
    TF_ASSIGN_OR_RETURN(HloArguments arguments,
                        xla::internal::SplitHloArguments(text.rest));
    std::vector<const Value*> operands;
    std::vector<int> inputs;
    if (text.opcode == "parameter") {
      arguments.operands.clear();
      inputs = scope.parameter_slots[&text];
    }
    for (const absl::string_view name : arguments.operands) {
      const auto found = scope.values.find(name);
      if (found == scope.values.end()) {
        return Invalid("no instruction above it is named ", Quoted(name));
      }
      operands.push_back(&found->second);
      absl::c_copy(found->second.slots, std::back_inserter(inputs));
    }
    const auto resolver = [&](absl::string_view callee) {
      return Resolve(callee, scope.routine);
    };
    Node node(text.opcode, std::move(declared), std::move(operands),
              std::move(arguments.attributes), resolver);
    TF_ASSIGN_OR_RETURN(Instruction instruction, Read(text, node, inputs));
    TF_RETURN_IF_ERROR(node.Finish());
    if (node.declared) {
      if (!ShapeUtil::Compatible(*node.declared, instruction.shape)) {
        return Invalid("the shape is given as ", Brief(*node.declared),
                       ", but ", text.opcode, " makes ",
                       Brief(instruction.shape));
      }
      instruction.shape = *node.declared;
    } else if (ShapeUtil::IsNestedTuple(instruction.shape)) {
      return Invalid("the shape of a nested tuple must be given");
    }
    instruction.name = std::string(text.name);
    instruction.line = text.line;
    Plan& plan = scope.routine.written;
    const Value value = {instruction.shape, NewSlots(instruction.shape, plan)};
    if (!scope.values.emplace(text.name, value).second) {
      return Invalid("an instruction above it has the same name");
    }
    plan.steps.push_back({std::make_shared<Instruction>(std::move(instruction)),
                          std::move(inputs), value.slots});
    ++scope.routine.size;
    return absl::OkStatus();
  }

  absl::StatusOr<Instruction> Read(const HloInstructionText& text, Node& node,
                                   std::vector<int>& inputs) {
    if (text.opcode == "parameter") return Forwarding(*node.declared);
    if (text.opcode == "constant") return Constant(text, node);
    std::optional<Instruction> known = StructuralInstruction(node, inputs);
    if (!known) known = ArrayInstruction(node);
    if (known) return *std::move(known);
    const auto target = node.Find("custom_call_target");
    return absl::UnimplementedError(
        absl::StrCat("xlit cannot run the instruction ", Quoted(text.opcode),
                     target ? " of " + Abbreviated(*target) : ""));
  }

  absl::StatusOr<Instruction> Constant(const HloInstructionText& text,
                                       const Node& node) {
    if (!node.declared) return Invalid("a shape must stand before constant");
    const size_t begin = text.values.data() - text_.text.data();
    absl::StatusOr<Literal> literal = xla::internal::ReadLiteralValues(
        {text_.name, text_.text.substr(0, begin + text.values.size()), begin,
         text_.max_expansion_bytes},
        *node.declared);
    is_error_placed_ = !literal.ok();
    TF_RETURN_IF_ERROR(literal.status());
    Operands arrays;
    TakeArrays(*std::move(literal), arrays);
    return Instruction{.kind = Instruction::kConstant,
                       .action =
                           [arrays](Operands& values, Context&) {
                             values = arrays;
                             return absl::OkStatus();
                           },
                       .constants = arrays,
                       .shape = *node.declared};
  }

  absl::StatusOr<RoutinePtr> Resolve(absl::string_view callee,
                                     Routine& caller) {
    const HloComputationText* computation =
        absl::StartsWith(callee, "{") ? nested_[callee.data()]
                                      : named_[absl::StripPrefix(callee, "%")];
    if (computation == nullptr) {
      return Invalid("there is no computation ", Quoted(callee));
    }
    const auto [known, is_new] = routines_.try_emplace(computation);
    RoutinePtr& routine = known->second;
    if (!is_new && !routine) return Invalid(Quoted(callee), " calls itself");
    if (open_calls_ + (routine ? routine->depth : 1) > kMostNestedCalls) {
      return Invalid("calls are nested more than ", kMostNestedCalls, " deep");
    }
    if (is_new) {
      ++open_calls_;
      TF_ASSIGN_OR_RETURN(routine, Compile(*computation));
      --open_calls_;
    }
    caller.depth = std::max(caller.depth, routine->depth + 1);
    caller.size += routine->size;
    if (caller.size <= kMostInstructions) return routine;
    return Invalid("the calls add up to more than ", kMostInstructions,
                   " instructions");
  }

  static void TakeArrays(Literal literal, Operands& arrays) {
    if (literal.shape().IsArray()) {
      arrays.emplace_back(std::move(literal));
    } else if (literal.shape().IsTuple()) {
      for (Literal& member : literal.DecomposeTuple()) {
        TakeArrays(std::move(member), arrays);
      }
    }
  }

  static std::vector<int> NewSlots(const Shape& shape, Plan& plan) {
    std::vector<int> slots;
    for (Operand& array : ArraysOf(shape)) {
      slots.push_back(plan.slots.size());
      plan.slots.push_back(std::move(array));
    }
    return slots;
  }

  // An error gets the place where it arose, and not those of the callers.
  absl::Status At(const HloInstructionText& instruction, absl::Status status) {
    if (status.ok() || std::exchange(is_error_placed_, true)) return status;
    return WithContext(absl::StrCat(text_.name, ":", instruction.line, ": ",
                                    Abbreviated(instruction.name)),
                       status);
  }

  absl::Status At(const HloComputationText& computation,
                  const absl::Status& error) {
    is_error_placed_ = true;
    return text_.ErrorAt(computation.opening.data() - text_.text.data(), error);
  }

  const LiteralText& text_;
  const xla::internal::HloModuleText module_;
  std::map<absl::string_view, const HloComputationText*> named_;
  std::map<const char*, const HloComputationText*> nested_;
  // Null while it is being compiled.
  std::map<const HloComputationText*, RoutinePtr> routines_;
  int open_calls_ = 0;
  bool is_error_placed_ = false;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const Routine>> CompileModule(
    const LiteralText& text) {
  if (!absl::StartsWith(text.text.substr(text.begin), "HloModule")) {
    TF_RETURN_IF_ERROR(CheckIsNotMlir(text));
    if (!absl::StrContains(text.text, '=') ||
        absl::StrContains(text.text, '\0')) {
      return text.ErrorAt(0, Invalid("expected the text of an HLO module"));
    }
  }
  TF_ASSIGN_OR_RETURN(auto module, SplitHloModule(text));
  return Compiler(text, std::move(module)).CompileEntry();
}

}  // namespace xla::eval::internal
