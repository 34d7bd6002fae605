#include "examples/passes/evaluator.h"

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/ops/ops.h"
#include "xla/shape_util.h"
#include "xla/status_macros.h"
#include "xla/tsl/platform/statusor.h"
#include "xla/util.h"

namespace toy {
namespace {

namespace ops = ::xla::ops;
using ::xla::Literal;
using Arguments = absl::Span<const Literal* const>;

// The node's value, in any layout.
absl::StatusOr<Literal> Apply(const Node& node,
                              const std::vector<Literal>& operands,
                              Arguments arguments) {
  switch (node.opcode) {
    case Opcode::kParameter:
      TF_RET_CHECK(node.number < static_cast<int64_t>(arguments.size()))
          << "no argument " << node.number;
      return arguments[node.number]->Clone();
    case Opcode::kConstant:
      return node.literal->Clone();
    case Opcode::kConvert:
      return ops::ConvertElementType(operands[0], node.shape.element_type());
    case Opcode::kTranspose:
      return ops::Transpose(operands[0], node.dimensions);
    case Opcode::kBroadcast:
      return ops::BroadcastInDim(operands[0], node.shape.dimensions(),
                                 node.dimensions);
    case Opcode::kAdd:
      return ops::Add(operands[0], operands[1]);
    case Opcode::kDot:
      return ops::Dot(operands[0], operands[1]);
    case Opcode::kCopy:
      return operands[0].Clone();
    case Opcode::kBitcast:
      return operands[0].BitcastConvert(node.shape);
  }
  return xla::Internal("unknown opcode %d", xla::to_underlying(node.opcode));
}

}  // namespace

absl::StatusOr<Literal> Evaluate(const Graph& graph, Arguments arguments) {
  std::vector<Literal> operands;
  for (const Graph& operand : graph->operands) {
    TF_ASSIGN_OR_RETURN(operands.emplace_back(), Evaluate(operand, arguments));
  }
  TF_ASSIGN_OR_RETURN(const Literal value, Apply(*graph, operands, arguments));
  TF_RET_CHECK(xla::ShapeUtil::Compatible(value.shape(), graph->shape))
      << value.shape() << " should be " << graph->shape;
  return value.Relayout(graph->shape);
}

}  // namespace toy
