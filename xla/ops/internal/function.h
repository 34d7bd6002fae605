// A function from scalars to scalars, made of kernels and run on whole blocks
// of elements. Chains of elementwise operations, reducers, comparators and
// updates are all such functions:
//
//   Function square;
//   const int x = square.Parameter(F32);
//   TF_RETURN_IF_ERROR(square.Return({square.Apply({Opcode::kMul}, {x, x})}));

#ifndef XLA_OPS_INTERNAL_FUNCTION_H_
#define XLA_OPS_INTERNAL_FUNCTION_H_

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "xla/ops/internal/kernel.h"
#include "xla/ops/internal/walk.h"
#include "xla/ops/operand.h"

namespace xla::ops::internal {

// A register is the number of a value. Parameters have the first numbers.
using Registers = absl::InlinedVector<int, 4>;
using Types = absl::InlinedVector<PrimitiveType, 4>;

Types TypesOf(absl::Span<const Operand> arrays);

class Function {
 public:
  // A step that is no kernel. It is called on the calling thread only.
  using Callback =
      std::function<absl::Status(absl::Span<const char* const> in,
                                 absl::Span<char* const> out, int64_t count)>;

  struct Step {
    Kernel kernel;
    Registers in;
    Registers out;
    std::shared_ptr<const Callback> callback;
  };
  struct Scalar {
    int value;
    std::array<char, 16> bytes;
  };

  // These add values, the parameters before all others. After an error they do
  // nothing, and Return reports it.
  int Parameter(PrimitiveType type);
  int Constant(const Operand& scalar);
  int Constant(PrimitiveType type, const char* bytes);
  int Apply(const Elementwise& operation, absl::Span<const int> operands);
  Registers Call(const Function& callee, absl::Span<const int> arguments);
  Registers Call(Callback callback, absl::Span<const int> arguments,
                 absl::Span<const PrimitiveType> results);
  absl::Status Return(absl::Span<const int> results);

  PrimitiveType type(int value) const { return types_[value]; }
  int value_count() const { return types_.size(); }
  absl::Span<const Scalar> constants() const { return constants_; }
  absl::Span<const Step> steps() const { return steps_; }
  const Registers& results() const { return results_; }
  Types parameter_types() const;
  Types result_types() const;
  bool Uses(int parameter) const;

  // The operation, if the function only applies it to its two parameters, in
  // either order.
  std::optional<Opcode> OnlyOperation() const;

  // The time for an element, in additions; none if it must not use threads.
  std::optional<int64_t> cost() const;

 private:
  friend class Runner;

  void PlaceValues();
  int NewValue(PrimitiveType type);
  int AddKernel(const Elementwise& operation, absl::Span<const int> operands);
  int Fail(absl::Status error);

  absl::Status status_;
  int parameters_ = 0;
  Types types_;
  std::vector<Scalar> constants_;
  absl::InlinedVector<Step, 1> steps_;
  Registers results_;
  // Where the run of each value lies, and the room for all, in bytes for each
  // element. Values that are never needed at once share a place.
  Registers places_;
  int room_ = 0;
};

// The memory in which one thread runs a function.
class Runner {
 public:
  Runner(const Function& function, int64_t capacity);
  Runner(const Runner&) = delete;

  // Where a parameter's run may be put together, if it is never Read.
  char* buffer(int value) const {
    return memory_ + function_.places_[value] * pitch_;
  }
  void Set(int parameter, const char* run) { values_[parameter] = run; }

  // A parameter is always read with one walk, of elements that do not change.
  void Read(int parameter, const Walk& walk, const char* base, int64_t begin,
            int64_t count);

  // A result may replace a parameter of the same width.
  absl::Status Run(absl::Span<char* const> results, int64_t count);

 private:
  // What a parameter's buffer holds, if Walk::Repeats was true of that.
  struct Held {
    const char* base = nullptr;
    const char* first = nullptr;
    int64_t count = 0;
  };

  const Function& function_;
  const int64_t pitch_;
  alignas(16) std::array<char, 256> small_;
  std::unique_ptr<char[]> large_;
  char* memory_;
  absl::InlinedVector<Held, 4> held_;
  absl::InlinedVector<const char*, 8> values_;
};

// Calls `work` on blocks of up to `block` positions that cover [0, count), on
// several threads if that pays. `function` runs `repeats` times for each.
absl::Status ForEachBlock(
    const Function& function, int64_t count, int64_t block, int64_t repeats,
    absl::FunctionRef<absl::Status(Runner&, int64_t begin, int64_t count)>
        work);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_FUNCTION_H_
