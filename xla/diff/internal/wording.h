// Numbers and lists, as causes and reports write them.

#ifndef XLA_DIFF_INTERNAL_WORDING_H_
#define XLA_DIFF_INTERNAL_WORDING_H_

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "xla/types.h"

namespace xla::internal::diffing {

// "0.125", "nan", "(0, -1)".
std::string NumberText(complex128 value, int digits = 6);

// "a", "a and b", "a, b and c".
std::string ListText(absl::Span<const std::string> items);

// "dimension 1", "dimensions 2 and 3".
std::string DimensionsText(absl::Span<const int64_t> dimensions);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_WORDING_H_
