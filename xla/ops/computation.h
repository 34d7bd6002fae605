// The function that Reduce, Sort, Scatter and Map apply: one binary operation,
// or any code that computes with operations.
//
//   ops::Reduce(matrix, 1, ops::Mul, {1}).value();
//   const ops::Computation by_size([](const ops::Operands& pair) {
//     return ops::Lt(ops::Abs(pair[0]), ops::Abs(pair[1]));
//   });
//   ops::Sort({matrix}, by_size).value();

#ifndef XLA_OPS_COMPUTATION_H_
#define XLA_OPS_COMPUTATION_H_

#include <functional>
#include <memory>
#include <utility>
#include <variant>

#include "absl/status/statusor.h"
#include "xla/literal.h"
#include "xla/ops/elementwise.h"
#include "xla/ops/operand.h"

namespace xla::ops {

namespace internal {
class Function;
}  // namespace internal

class Computation {
 public:
  // It is called on vectors of one length, which hold many calls' worth of each
  // argument, and returns such a vector or a tuple of them. That happens on the
  // caller's thread, first with empty vectors to learn the result's type.
  using OnVectors = std::function<absl::StatusOr<Literal>(const Operands&)>;
  using Compiled = std::shared_ptr<const internal::Function>;

  // It is applied to the first two arguments.
  // NOLINTNEXTLINE(google-explicit-constructor)
  Computation(Binary operation) : body_(operation) {}
  explicit Computation(OnVectors function) : body_(std::move(function)) {}

  // For the library itself.
  explicit Computation(Compiled function) : body_(std::move(function)) {}

  // A function of `parameters`. It must return `results`, if any are given.
  absl::StatusOr<Compiled> Bind(absl::Span<const PrimitiveType> parameters,
                                absl::Span<const PrimitiveType> results) const;

 private:
  std::variant<Binary, OnVectors, Compiled> body_;
};

// Applies `computation` at each index of arrays that have the same sizes.
absl::StatusOr<Literal> Map(Operands operands, const Computation& computation);

}  // namespace xla::ops

#endif  // XLA_OPS_COMPUTATION_H_
