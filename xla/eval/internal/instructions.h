// What each HLO instruction does, other than parameter and constant.

#ifndef XLA_EVAL_INTERNAL_INSTRUCTIONS_H_
#define XLA_EVAL_INTERNAL_INSTRUCTIONS_H_

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/eval/internal/node.h"
#include "xla/eval/internal/routine.h"

namespace xla::eval::internal {

// Each gives nothing if the opcode is not of its family. The instruction has
// the shape that follows from its operands, unless `node` has an error.

// Instructions on arrays, which xla/ops computes.
std::optional<Instruction> ArrayInstruction(Node& node);

// Tuples, calls and control flow. `inputs` has the slots of all operands, and
// is cut down to those that the instruction takes.
std::optional<Instruction> StructuralInstruction(Node& node,
                                                 std::vector<int>& inputs);

// An instruction whose results are its inputs.
Instruction Forwarding(Shape shape);

}  // namespace xla::eval::internal

#endif  // XLA_EVAL_INTERNAL_INSTRUCTIONS_H_
