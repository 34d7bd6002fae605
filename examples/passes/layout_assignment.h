// A pass that chooses how each value lies in memory.

#ifndef EXAMPLES_PASSES_LAYOUT_ASSIGNMENT_H_
#define EXAMPLES_PASSES_LAYOUT_ASSIGNMENT_H_

#include "absl/status/statusor.h"
#include "examples/passes/graph.h"
#include "xla/layout.h"

namespace toy {

// Gives the result `layout`, and each other node the layout that its user
// wants. The toy device multiplies a row-major matrix by a column-major one,
// into a row-major one, and takes parameters as they are declared. Where those
// rules conflict, a copy is added. Transposes become bitcasts.
absl::StatusOr<Graph> AssignLayouts(const Graph& graph,
                                    const xla::Layout& layout);

}  // namespace toy

#endif  // EXAMPLES_PASSES_LAYOUT_ASSIGNMENT_H_
