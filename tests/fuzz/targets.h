// The fuzz targets. Each covers a family of parsers, and the last byte of an
// input chooses among them and their options.

#ifndef TESTS_FUZZ_TARGETS_H_
#define TESTS_FUZZ_TARGETS_H_

#include "absl/strings/string_view.h"

namespace xla::fuzz {

struct Input {
  absl::string_view bytes;
  int variant;  // From 0 to 3: which parser, or which way to it.
  int option;   // From 0 to 63.
};

using Target = void (*)(const Input& input);

// Null if there is none. seeds.py has the same names.
Target TargetNamed(absl::string_view name);

}  // namespace xla::fuzz

#endif  // TESTS_FUZZ_TARGETS_H_
