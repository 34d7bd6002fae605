#include "xla/hlo/parser/literal_parser.h"

#include "xla/hlo/parser/internal/literal_reader.h"
#include "xla/input_options.h"

namespace xla {
namespace {

internal::LiteralText Whole(absl::string_view text) {
  return {"<literal>", text, 0, InputOptions().max_expansion_bytes};
}

}  // namespace

absl::StatusOr<Literal> ParseLiteral(absl::string_view text) {
  return internal::ReadLiteralText(Whole(text));
}

absl::StatusOr<Literal> ParseLiteral(const Shape& shape,
                                     absl::string_view values) {
  return internal::ReadLiteralValues(Whole(values), shape);
}

}  // namespace xla
