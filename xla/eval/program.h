// Runs HLO text, as XLA dumps it before or after optimization:
//
//   const char* text = "e { x = f32[6] parameter(0)  y = f32[6] tanh(x) }";
//   TF_ASSIGN_OR_RETURN(eval::Program program, eval::Program::Parse(text));
//   TF_ASSIGN_OR_RETURN(Literal output, program.Run({&bias}));
//
// It is an interpreter over xla/ops, whose rules of rounding it has, and not a
// compiler's IR. docs/running-hlo.md lists the instructions and the limits.

#ifndef XLA_EVAL_PROGRAM_H_
#define XLA_EVAL_PROGRAM_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/ops/operand.h"
#include "xla/shape.h"

namespace xla::eval {

namespace internal {
struct Routine;
}  // namespace internal

struct RunOptions {
  // Of all while loops together, so that one that never ends is an error.
  int64_t max_iterations = 10'000'000;

  // Hears of every instruction's value in order, and may keep it. The name of
  // an instruction in a call is "CALL/NAME", and in a loop
  // "WHILE/ITERATION/NAME". Each array of a tuple has its index after the name:
  // "NAME/0". A value may borrow from the arguments. An error ends the run.
  std::function<absl::Status(const std::string& name, const ops::Operand&)>
      on_value;

  // Hears now and then what the run is at: "dot.7 (line 12)".
  std::function<void(const std::string& place)> on_progress;
};

// Immutable and cheap to copy. Several threads may run one at once.
class Program {
 public:
  // Checks every instruction that the entry computation can reach, and computes
  // nothing. An error starts with "NAME:LINE:". An instruction that xlit cannot
  // run gives Unimplemented.
  static absl::StatusOr<Program> Parse(absl::string_view text,
                                       absl::string_view name = "module");

  // The same for a file, which may be gzipped. "-" is standard input.
  static absl::StatusOr<Program> Load(const std::string& path);

  absl::Span<const Shape> parameter_shapes() const;
  absl::Span<const std::string> parameter_names() const;
  const Shape& result_shape() const;

  // The arguments may have any layouts. The result has the order of dimensions
  // that result_shape() gives.
  absl::StatusOr<Literal> Run(absl::Span<const Literal* const> arguments,
                              const RunOptions& options = {}) const;

 private:
  Program(absl::string_view name,
          std::shared_ptr<const internal::Routine> entry)
      : name_(name), entry_(std::move(entry)) {}

  std::string name_;
  std::shared_ptr<const internal::Routine> entry_;
};

}  // namespace xla::eval

#endif  // XLA_EVAL_PROGRAM_H_
