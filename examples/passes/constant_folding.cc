#include "examples/passes/constant_folding.h"

#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "examples/passes/evaluator.h"
#include "xla/literal.h"
#include "xla/shape_util.h"
#include "xla/tsl/platform/logging.h"
#include "xla/tsl/platform/statusor.h"

namespace toy {
namespace {

using ::xla::ShapeUtil;

// From a node to its replacement, so that a shared node stays shared.
using Replacements = absl::flat_hash_map<const Node*, Graph>;

bool IsWorthFolding(const Node& node) {
  int64_t operand_elements = 0;
  for (const Graph& operand : node.operands) {
    if (operand->opcode != Opcode::kConstant) return false;
    operand_elements += ShapeUtil::ElementsIn(operand->shape);
  }
  return !node.operands.empty() &&
         ShapeUtil::ElementsIn(node.shape) <= operand_elements;
}

absl::StatusOr<Graph> Fold(const Graph& graph, Replacements& done) {
  if (done.contains(graph.get())) return done[graph.get()];
  Node node = *graph;
  for (Graph& operand : node.operands) {
    TF_ASSIGN_OR_RETURN(operand, Fold(operand, done));
  }
  Graph folded = MakeGraph(std::move(node));
  if (IsWorthFolding(*folded)) {
    TF_ASSIGN_OR_RETURN(xla::Literal value, Evaluate(folded, /*arguments=*/{}));
    VLOG(1) << "Folded to " << value.ToString();
    folded = Constant(std::move(value));
  }
  return done[graph.get()] = folded;
}

}  // namespace

absl::StatusOr<Graph> FoldConstants(const Graph& graph) {
  Replacements done;
  return Fold(graph, done);
}

}  // namespace toy
