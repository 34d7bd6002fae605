// What must hold of the interpreter, whatever text it is given.

#ifndef TESTS_FUZZ_PROGRAM_CHECKS_H_
#define TESTS_FUZZ_PROGRAM_CHECKS_H_

#include "absl/strings/string_view.h"

namespace xla::fuzz {

// The text gives a proper error, or a program. If that is small, it is run: the
// result has the declared shape, and is the same with and without optimization.
void CheckProgram(absl::string_view text);

}  // namespace xla::fuzz

#endif  // TESTS_FUZZ_PROGRAM_CHECKS_H_
