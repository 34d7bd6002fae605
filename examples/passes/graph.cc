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

bool IsF32Matrix(const Shape& shape) {
  return shape.element_type() == xla::F32 && shape.rank() == 2;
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

absl::StatusOr<Graph> Add(const Graph& lhs, const Graph& rhs) {
  if (lhs->shape.element_type() != xla::F32 ||
      !ShapeUtil::Compatible(lhs->shape, rhs->shape)) {
    return xla::InvalidArgument("cannot add %s and %s",
                                ShapeUtil::HumanString(lhs->shape),
                                ShapeUtil::HumanString(rhs->shape));
  }
  return MakeGraph({Opcode::kAdd,
                    xla::LayoutUtil::GetWithDefaultLayout(lhs->shape),
                    {lhs, rhs}});
}

absl::StatusOr<Graph> Dot(const Graph& lhs, const Graph& rhs) {
  const Shape& a = lhs->shape;
  const Shape& b = rhs->shape;
  if (!IsF32Matrix(a) || !IsF32Matrix(b) ||
      a.dimensions(1) != b.dimensions(0)) {
    return xla::InvalidArgument("cannot multiply %s by %s",
                                ShapeUtil::HumanString(a),
                                ShapeUtil::HumanString(b));
  }
  return MakeGraph(
      {Opcode::kDot,
       ShapeUtil::MakeShape(xla::F32, {a.dimensions(0), b.dimensions(1)}),
       {lhs, rhs}});
}

std::string ToString(const Graph& graph) {
  std::string text;
  AppendLines(*graph, "", &text);
  return text;
}

}  // namespace toy
