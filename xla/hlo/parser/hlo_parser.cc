#include "xla/hlo/parser/hlo_parser.h"

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/layout.h"
#include "xla/shape.h"
#include "xla/shape/shape_parser.h"

namespace xla {

absl::StatusOr<Shape> ParseShape(absl::string_view text) {
  return internal::ParseWholeShape(text);
}

absl::StatusOr<Layout> ParseLayout(absl::string_view text) {
  return internal::ParseWholeLayout(text);
}

}  // namespace xla
