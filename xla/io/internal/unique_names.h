// Names for the constants of a program, whose own names need only be unique
// within a computation or a branch.

#ifndef XLA_IO_INTERNAL_UNIQUE_NAMES_H_
#define XLA_IO_INTERNAL_UNIQUE_NAMES_H_

#include <string>
#include <vector>

#include "absl/types/span.h"

namespace xla::internal {

struct ScopedName {
  std::string scope;  // Empty at the top.
  std::string name;
};

// Each name as it is, or "SCOPE/NAME" if it is used more than once. What is
// still the same gets "#2", "#3" and so on.
std::vector<std::string> UniqueNames(absl::Span<const ScopedName> names);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_UNIQUE_NAMES_H_
