// Computes the value of a graph.

#ifndef EXAMPLES_PASSES_EVALUATOR_H_
#define EXAMPLES_PASSES_EVALUATOR_H_

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "examples/passes/graph.h"
#include "xla/literal.h"

namespace toy {

// Each value on the way has its node's layout, so a wrong bitcast gives a wrong
// result, as it would on a device.
absl::StatusOr<xla::Literal> Evaluate(
    const Graph& graph, absl::Span<const xla::Literal* const> arguments);

}  // namespace toy

#endif  // EXAMPLES_PASSES_EVALUATOR_H_
