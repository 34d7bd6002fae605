// Explains a shape in words and numbers, as `xlit shape` does: its strides, its
// tiles, the size with padding, and a small map of the order in memory.
//
//   TF_ASSIGN_OR_RETURN(Shape shape, ParseShape("bf16[3,5]{1,0:T(2,2)}"));
//   TF_ASSIGN_OR_RETURN(std::string report, ExplainShape(shape));
//
// An invalid shape, or an index outside it, is an error.

#ifndef XLA_PRINT_SHAPE_REPORT_H_
#define XLA_PRINT_SHAPE_REPORT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/shape.h"

namespace xla {

// A tuple is explained member by member. With an `index`, which needs an array,
// the report also says where that element lies.
absl::StatusOr<std::string> ExplainShape(
    const Shape& shape,
    std::optional<absl::Span<const int64_t>> index = std::nullopt);

}  // namespace xla

#endif  // XLA_PRINT_SHAPE_REPORT_H_
