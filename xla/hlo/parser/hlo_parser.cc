#include "xla/hlo/parser/hlo_parser.h"

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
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

absl::StatusOr<std::vector<Shape>> ParseShapeList(absl::string_view text) {
  std::vector<Shape> shapes;
  for (text = absl::StripAsciiWhitespace(text); !text.empty();) {
    if (!shapes.empty() && !absl::ConsumePrefix(&text, ",")) {
      return absl::InvalidArgumentError(absl::StrCat(
          "expected ',' after a shape, but found ", internal::Quoted(text)));
    }
    TF_ASSIGN_OR_RETURN(shapes.emplace_back(),
                        internal::ConsumeShape(&text, {}));
    text = absl::StripLeadingAsciiWhitespace(text);
  }
  return shapes;
}

}  // namespace xla
