#include "examples/passes/evaluator.h"

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/shape_util.h"
#include "xla/status_macros.h"
#include "xla/tsl/platform/errors.h"
#include "xla/tsl/platform/statusor.h"
#include "xla/util.h"

namespace toy {
namespace {

using ::xla::Literal;
using Index = absl::Span<const int64_t>;
using Arguments = absl::Span<const Literal* const>;

absl::StatusOr<Literal> Sum(const xla::Shape& shape, const Literal& lhs,
                            const Literal& rhs) {
  Literal result(shape);
  TF_RETURN_IF_ERROR(result.Populate<float>([&](Index index) {
    return lhs.Get<float>(index) + rhs.Get<float>(index);
  }));
  return result;
}

absl::StatusOr<Literal> MatrixProduct(const xla::Shape& shape,
                                      const Literal& lhs, const Literal& rhs) {
  Literal result(shape);
  TF_RETURN_IF_ERROR(result.Populate<float>([&](Index index) {
    float sum = 0;
    for (int64_t k = 0; k < lhs.shape().dimensions(1); ++k) {
      sum += lhs.Get<float>({index[0], k}) * rhs.Get<float>({k, index[1]});
    }
    return sum;
  }));
  return result;
}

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
      return operands[0].Convert(node.shape.element_type());
    case Opcode::kTranspose:
      return operands[0].Transpose(node.dimensions);
    case Opcode::kBroadcast:
      return operands[0].Broadcast(node.shape, node.dimensions);
    case Opcode::kAdd:
      return Sum(node.shape, operands[0], operands[1]);
    case Opcode::kDot:
      return MatrixProduct(node.shape, operands[0], operands[1]);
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
