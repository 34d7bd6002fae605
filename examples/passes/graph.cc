#include "examples/passes/graph.h"

#include <array>
#include <cstdint>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "xla/layout_util.h"
#include "xla/ops/ops.h"
#include "xla/permutation_util.h"
#include "xla/shape_util.h"
#include "xla/tsl/platform/statusor.h"
#include "xla/util.h"

namespace toy {
namespace {

using ::xla::Shape;
using ::xla::ShapeUtil;

constexpr std::array kOpcodeNames = {"parameter", "constant",  "convert",
                                     "transpose", "broadcast", "add",
                                     "dot",       "copy",      "bitcast"};

void AppendLines(const Node& node, const std::string& indent,
                 std::string* text) {
  absl::StrAppend(text, indent, kOpcodeNames[xla::to_underlying(node.opcode)],
                  " ", ShapeUtil::HumanStringWithLayout(node.shape), "\n");
  for (const Graph& operand : node.operands) {
    AppendLines(*operand, indent + "  ", text);
  }
}

}  // namespace

Graph MakeGraph(Node node) { return std::make_shared<Node>(std::move(node)); }

Graph Parameter(int64_t number, const Shape& shape) {
  Node node{Opcode::kParameter, shape};
  node.number = number;
  return MakeGraph(std::move(node));
}

Graph Constant(xla::Literal literal) {
  Node node{Opcode::kConstant, literal.shape()};
  node.literal = std::make_shared<xla::Literal>(std::move(literal));
  return MakeGraph(std::move(node));
}

Graph Convert(const Graph& operand, xla::PrimitiveType type) {
  return MakeGraph({Opcode::kConvert,
                    ShapeUtil::MakeShape(type, operand->shape.dimensions()),
                    {operand}});
}

absl::StatusOr<Graph> Transpose(const Graph& operand,
                                const std::vector<int64_t>& permutation) {
  if (static_cast<int64_t>(permutation.size()) != operand->shape.rank() ||
      !xla::IsPermutation(permutation)) {
    return xla::InvalidArgument("%s does not permute the dimensions of %s",
                                xla::VectorString(permutation),
                                ShapeUtil::HumanString(operand->shape));
  }
  const Shape shape = xla::LayoutUtil::GetWithDefaultLayout(
      ShapeUtil::PermuteDimensions(permutation, operand->shape));
  return MakeGraph({Opcode::kTranspose, shape, {operand}, permutation});
}

absl::StatusOr<Graph> Broadcast(const Graph& operand,
                                std::vector<int64_t> sizes) {
  const Shape& input = operand->shape;
  std::vector<int64_t> dimensions(input.rank());
  std::iota(dimensions.begin(), dimensions.end(), sizes.size());
  sizes.insert(sizes.end(), input.dimensions().begin(),
               input.dimensions().end());
  TF_ASSIGN_OR_RETURN(const Shape shape, ShapeUtil::MakeValidatedShape(
                                             input.element_type(), sizes));
  return MakeGraph({Opcode::kBroadcast, shape, {operand}, dimensions});
}

// Given shapes, an operation checks them and computes only the result's.
absl::StatusOr<Graph> Add(const Graph& lhs, const Graph& rhs) {
  TF_ASSIGN_OR_RETURN(const auto sum, xla::ops::Add(lhs->shape, rhs->shape));
  if (!ShapeUtil::Compatible(lhs->shape, rhs->shape)) {
    return xla::InvalidArgument("broadcast %s or %s first",
                                ShapeUtil::HumanString(lhs->shape),
                                ShapeUtil::HumanString(rhs->shape));
  }
  return MakeGraph({Opcode::kAdd, sum.shape(), {lhs, rhs}});
}

absl::StatusOr<Graph> Dot(const Graph& lhs, const Graph& rhs) {
  TF_ASSIGN_OR_RETURN(const auto product,
                      xla::ops::Dot(lhs->shape, rhs->shape));
  if (lhs->shape.rank() != 2 || rhs->shape.rank() != 2) {
    return xla::InvalidArgument("the device multiplies only matrices");
  }
  return MakeGraph({Opcode::kDot, product.shape(), {lhs, rhs}});
}

std::string ToString(const Graph& graph) {
  std::string text;
  AppendLines(*graph, "", &text);
  return text;
}

}  // namespace toy
