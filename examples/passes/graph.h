// A toy graph of array operations. A graph is its last node. Nodes never
// change, so a pass returns a new graph, which shares what it left alone.

#ifndef EXAMPLES_PASSES_GRAPH_H_
#define EXAMPLES_PASSES_GRAPH_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/shape.h"
#include "xla/xla_data.pb.h"

namespace toy {

enum class Opcode {
  kParameter,
  kConstant,
  kConvert,
  kTranspose,
  kBroadcast,
  kAdd,
  kDot,
  kCopy,     // The same values in another layout.
  kBitcast,  // The same bytes under another shape, which costs nothing.
};

struct Node;
using Graph = std::shared_ptr<const Node>;

struct Node {
  Opcode opcode;
  xla::Shape shape;
  std::vector<Graph> operands;
  std::vector<int64_t> dimensions;              // Of a transpose or broadcast.
  int64_t number = 0;                           // Of a parameter.
  std::shared_ptr<const xla::Literal> literal;  // Of a constant.
};

Graph MakeGraph(Node node);

// Each infers the result's shape. All but the first two give it the default
// layout.
Graph Parameter(int64_t number, const xla::Shape& shape);
Graph Constant(xla::Literal literal);
Graph Convert(const Graph& operand, xla::PrimitiveType type);
absl::StatusOr<Graph> Transpose(const Graph& operand,
                                const std::vector<int64_t>& permutation);
// Repeats `operand` along new leading dimensions of the given sizes.
absl::StatusOr<Graph> Broadcast(const Graph& operand,
                                std::vector<int64_t> sizes);
absl::StatusOr<Graph> Add(const Graph& lhs, const Graph& rhs);
absl::StatusOr<Graph> Dot(const Graph& lhs, const Graph& rhs);  // Of matrices.

// A line for each node, with its operands indented below it.
std::string ToString(const Graph& graph);

}  // namespace toy

#endif  // EXAMPLES_PASSES_GRAPH_H_
