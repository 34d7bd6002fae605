// A computation that is ready to run.
//
// Tuples exist only while compiling. A value is the list of its arrays, depth
// first, and each array has a numbered slot. A step takes its arrays out of
// their slots if it is the last to need them, so that an operation can reuse
// the memory and nothing outlives its last use.

#ifndef XLA_EVAL_INTERNAL_ROUTINE_H_
#define XLA_EVAL_INTERNAL_ROUTINE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "xla/eval/program.h"
#include "xla/ops/computation.h"
#include "xla/ops/internal/arrays.h"
#include "xla/ops/internal/function.h"
#include "xla/shape.h"

namespace xla::eval::internal {

using ::xla::internal::Abbreviated;
using ::xla::internal::Brief;
using ::xla::internal::Counted;
using ::xla::internal::Invalid;
using ::xla::internal::Quoted;
using ::xla::internal::WithContext;
using ::xla::ops::Operand;
using ::xla::ops::Operands;

// The state of one run.
struct Context {
  bool is_tracing() const { return options.on_value && !is_per_element; }

  const std::string& module_name;
  const RunOptions& options;
  int64_t iterations = 0;
  bool is_per_element = false;
  // Whether the error that is on its way up names its instruction already.
  bool is_error_placed = false;
  // For tracing: the calls and loops around the current step.
  std::string scope = {};
};

// Replaces an instruction's operands by its results.
using Action = std::function<absl::Status(Operands&, Context&)>;

struct Instruction {
  enum Kind {
    kForward,  // The results are the operands.
    kConstant,
    kElementwise,
    kCall,
    kView,  // It seldom allocates.
    kOther,
  };

  Kind kind = kOther;
  Action action;
  ops::internal::Elementwise elementwise = {};
  std::shared_ptr<const Routine> callee = {};
  Operands constants = {};

  // Of a reduction that can end a chain. It gives the action that reduces what
  // `producer` makes of all operands but the last, which is the initial value.
  std::function<Action(ops::Computation::Compiled producer)> after_chain = {};

  std::string name = {};
  int64_t line = 0;
  Shape shape = {};
};

struct Step {
  std::shared_ptr<const Instruction> instruction;
  std::vector<int> inputs;
  std::vector<int> outputs;
  // The places in `inputs` that are a last use, and the slots that have none.
  std::vector<bool> takes = {};
  std::vector<int> unused = {};
};

struct Plan {
  // Operands without values. The parameters come first.
  Operands slots;
  int parameters = 0;
  std::vector<Step> steps;
  // Its inputs are the results, and its unused slots are parameters.
  Step end;
};

struct Routine {
  std::vector<Shape> parameters;
  std::vector<std::string> parameter_names;
  Shape result;

  // A step for each instruction; with small calls inlined; and with each chain
  // of elementwise instructions as one step.
  Plan written;
  Plan inlined;
  Plan fused;

  // Null unless it is all scalar and elementwise.
  ops::Computation::Compiled function;

  // How deep its calls go, and how many instructions it has with theirs.
  int depth = 1;
  int64_t size = 0;
};

// Fills in all that follows from `written`.
absl::Status Optimize(Routine& routine);

// The action that runs `function` at every index.
Action MapAction(ops::Computation::Compiled function);

// Replaces the arguments by the results.
absl::Status Run(const Routine& routine, Operands& values, Context& context);

// Of a routine from scalars to scalars. It is valid while both arguments are.
ops::Computation AsComputation(const Routine& routine, Context& context);

// The arrays of a shape, without values.
Operands ArraysOf(const Shape& shape);

DimensionVector MajorToMinor(const Shape& array);

}  // namespace xla::eval::internal

#endif  // XLA_EVAL_INTERNAL_ROUTINE_H_
