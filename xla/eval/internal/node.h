// One instruction while it is compiled: its operands and its attributes.

#ifndef XLA_EVAL_INTERNAL_NODE_H_
#define XLA_EVAL_INTERNAL_NODE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/eval/internal/routine.h"
#include "xla/hlo/parser/internal/module_reader.h"

namespace xla::eval::internal {

using RoutinePtr = std::shared_ptr<const Routine>;

struct Value {
  Shape shape;
  std::vector<int> slots;
};

// A getter that fails returns a placeholder and records the error, so that an
// instruction can be read in one expression.
class Node {
 public:
  using Attributes = std::vector<xla::internal::HloArguments::Attribute>;
  // From the name of a computation, or from one that is written in place.
  using Resolver =
      absl::FunctionRef<absl::StatusOr<RoutinePtr>(absl::string_view)>;

  Node(absl::string_view opcode, std::optional<Shape> shape,
       std::vector<const Value*> operands, Attributes attributes,
       Resolver resolver)
      : opcode(opcode),
        declared(std::move(shape)),
        operands(std::move(operands)),
        attributes_(std::move(attributes)),
        resolver_(resolver) {}

  const absl::string_view opcode;
  const std::optional<Shape> declared;
  const std::vector<const Value*> operands;

  // The declared shape, which must be that of an array.
  Shape Array();

  bool Has(absl::string_view name) const;

  // Each takes an attribute. A list that is left out is empty.
  std::optional<absl::string_view> Find(absl::string_view name);
  absl::string_view Text(absl::string_view name);
  int64_t Integer(absl::string_view name, std::optional<int64_t> fallback = {});
  DimensionVector List(absl::string_view name);
  Window SlidingWindow();
  RoutinePtr Callee(absl::string_view name);
  std::vector<RoutinePtr> Callees(absl::string_view name);
  // A callee that takes and returns only scalars.
  RoutinePtr ScalarCallee(absl::string_view name);

  template <typename T>
  T Checked(absl::StatusOr<T> value) {
    if (value.ok()) return *std::move(value);
    Fail(value.status());
    return T();
  }
  void Fail(const absl::Status& error) { status_.Update(error); }
  const absl::Status& status() const { return status_; }

  // status(), or else an error for an attribute that was not taken and that may
  // change the result.
  absl::Status Finish() const;

 private:
  Attributes attributes_;
  Resolver resolver_;
  absl::Status status_;
};

}  // namespace xla::eval::internal

#endif  // XLA_EVAL_INTERNAL_NODE_H_
