#include "examples/passes/layout_assignment.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "xla/layout_util.h"
#include "xla/permutation_util.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/tsl/platform/errors.h"
#include "xla/tsl/platform/logging.h"

namespace toy {
namespace {

using ::xla::Layout;
using ::xla::LayoutUtil;
using ::xla::Shape;
using ::xla::ShapeUtil;

class LayoutAssigner {
 public:
  // A graph with the value of `graph` in `layout`.
  Graph Assign(const Graph& graph, const Layout& layout) {
    const auto key = std::make_pair(graph.get(), layout);
    if (done_.contains(key)) return done_[key];
    Shape wanted = graph->shape;
    *wanted.mutable_layout() = layout;
    Graph result = Rewrite(graph, wanted);
    if (!ShapeUtil::Equal(result->shape, wanted)) {
      result = MakeGraph({Opcode::kCopy, wanted, {result}});
    }
    return done_[key] = result;
  }

 private:
  // The node in the `wanted` shape, if the device allows that.
  Graph Rewrite(const Graph& graph, const Shape& wanted) {
    Node node = *graph;
    node.shape = wanted;
    switch (node.opcode) {
      case Opcode::kParameter:
      case Opcode::kBitcast:  // Its meaning depends on the layouts that it has.
        return graph;
      case Opcode::kConstant:
        return Constant(node.literal->Relayout(wanted));
      case Opcode::kCopy:
        return Assign(node.operands[0], wanted.layout());
      case Opcode::kTranspose:
        return TransposeAsBitcast(node);
      case Opcode::kDot:
        LayoutUtil::SetToDefaultLayout(&node.shape);
        node.operands = {
            Assign(node.operands[0], LayoutUtil::MakeLayout({1, 0})),
            Assign(node.operands[1], LayoutUtil::MakeLayout({0, 1}))};
        break;
      case Opcode::kBroadcast:  // It reads any layout.
        node.operands = {
            Assign(node.operands[0], node.operands[0]->shape.layout())};
        break;
      case Opcode::kConvert:
      case Opcode::kAdd:
        for (Graph& operand : node.operands) {
          operand = Assign(operand, wanted.layout());
        }
        break;
    }
    return MakeGraph(std::move(node));
  }

  // Permuting a shape permutes its layout too, so the inverse permutation gives
  // the operand a layout in which no byte has to move.
  Graph TransposeAsBitcast(const Node& node) {
    const Shape input = ShapeUtil::PermuteDimensions(
        xla::InversePermutation(node.dimensions), node.shape);
    CHECK(ShapeUtil::TransposeIsBitcast(input, node.shape, node.dimensions));
    return MakeGraph({Opcode::kBitcast,
                      node.shape,
                      {Assign(node.operands[0], input.layout())}});
  }

  absl::flat_hash_map<std::pair<const Node*, Layout>, Graph> done_;
};

}  // namespace

absl::StatusOr<Graph> AssignLayouts(const Graph& graph, const Layout& layout) {
  TF_RETURN_IF_ERROR(LayoutUtil::ValidateLayoutForShape(layout, graph->shape));
  return LayoutAssigner().Assign(graph, layout);
}

}  // namespace toy
