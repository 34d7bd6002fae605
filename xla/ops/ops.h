// Computes with literals, as XLA would and with the same bits on any machine:
//
//   Literal halves = ops::Mul(weights, 0.5).value();
//   Literal norms = ops::ReduceSum(ops::Abs(weights), {1}).value();
//   Literal image = ops::Dot(weights, bias).value();
//
// The names are those of XlaBuilder, and the meanings those of the StableHLO
// specification. docs/operations.md has the rules of rounding.
//
// Operands may have any layout, and results are row-major. A call with several
// results returns a tuple. Mismatched shapes, bad attributes and a lack of
// memory give a status that starts with the operation's name. Large arrays use
// threads, and any number of threads may call these functions at once.

#ifndef XLA_OPS_OPS_H_
#define XLA_OPS_OPS_H_

#include "xla/ops/computation.h"  // IWYU pragma: export
#include "xla/ops/elementwise.h"  // IWYU pragma: export
#include "xla/ops/indexing.h"     // IWYU pragma: export
#include "xla/ops/operand.h"      // IWYU pragma: export
#include "xla/ops/products.h"     // IWYU pragma: export
#include "xla/ops/rearrange.h"    // IWYU pragma: export
#include "xla/ops/reduce.h"       // IWYU pragma: export
#include "xla/ops/sort.h"         // IWYU pragma: export
#include "xla/ops/view.h"         // IWYU pragma: export

#endif  // XLA_OPS_OPS_H_
