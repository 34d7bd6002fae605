// The parts of validation that more than one public function needs.

#ifndef XLA_SHAPE_SHAPE_VALIDATION_H_
#define XLA_SHAPE_SHAPE_VALIDATION_H_

#include <string>

#include "absl/status/status.h"
#include "xla/layout.h"
#include "xla/shape.h"

namespace xla::internal {

// The shape with its layout, cut to a length that suits a message.
std::string Describe(const Shape& shape);

absl::Status ValidateTile(const Tile& tile);

// Whether `layout` suits some array, that is, one of the layout's own rank.
absl::Status ValidateLayoutAlone(const Layout& layout);

// The errors for going beyond kMaxRank and kMaxNesting.
absl::Status RankTooHigh();
absl::Status NestedTooDeeply();

}  // namespace xla::internal

#endif  // XLA_SHAPE_SHAPE_VALIDATION_H_
