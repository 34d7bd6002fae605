// Turns the text of a module into routines, and checks all its shapes.

#ifndef XLA_EVAL_INTERNAL_COMPILER_H_
#define XLA_EVAL_INTERNAL_COMPILER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "xla/eval/internal/routine.h"
#include "xla/hlo/parser/internal/module_reader.h"

namespace xla::eval::internal {

// The entry computation, which is the last if none is marked. It keeps nothing
// of the text.
absl::StatusOr<std::shared_ptr<const Routine>> CompileModule(
    const xla::internal::LiteralText& text);

}  // namespace xla::eval::internal

#endif  // XLA_EVAL_INTERNAL_COMPILER_H_
