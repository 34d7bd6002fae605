// A pass that computes at compile time what depends on no parameter.

#ifndef EXAMPLES_PASSES_CONSTANT_FOLDING_H_
#define EXAMPLES_PASSES_CONSTANT_FOLDING_H_

#include "absl/status/statusor.h"
#include "examples/passes/graph.h"

namespace toy {

// Replaces each node whose operands are all constants by its value, unless that
// has more elements than they do: a folded broadcast would bloat the program.
absl::StatusOr<Graph> FoldConstants(const Graph& graph);

}  // namespace toy

#endif  // EXAMPLES_PASSES_CONSTANT_FOLDING_H_
