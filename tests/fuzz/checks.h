// What must hold of any reader, whatever its input. Each check aborts if it
// fails, and the fuzzer then keeps the input.

#ifndef TESTS_FUZZ_CHECKS_H_
#define TESTS_FUZZ_CHECKS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/io/options.h"

namespace xla::fuzz {

// A path in the folder that TMPDIR names, which belongs to this process.
std::string ScratchPath(absl::string_view name);

// A message is one short line without control characters.
void CheckMessage(absl::string_view message);

// The same, and it starts with the name of a scratch file. OK passes.
void CheckFileError(const absl::Status& status);

// Options that check each warning, and let a small input expand only a little.
io::ReadOptions CheckedOptions();

// Reads `bytes` as the scratch file "input" of `format`. Each entry must give a
// proper error or values of its shape. A slice must equal that part of the
// whole, and the values must survive being written and read again.
void CheckFormat(absl::string_view format, absl::string_view bytes,
                 const io::ReadOptions& options = CheckedOptions());

}  // namespace xla::fuzz

#endif  // TESTS_FUZZ_CHECKS_H_
