// The parser behind ParseLiteral, for text that lies within a file.

#ifndef XLA_HLO_PARSER_INTERNAL_LITERAL_READER_H_
#define XLA_HLO_PARSER_INTERNAL_LITERAL_READER_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"
#include "xla/shape.h"

namespace xla::internal {

struct LiteralText {
  // Errors start with "NAME:LINE:".
  absl::string_view name;
  // From the start of the file, so that lines can be counted, to the end of the
  // literal, which starts at `begin`.
  absl::string_view text;
  size_t begin;
  // Limits dynamic arrays, whose bounds claim memory without any text.
  int64_t max_expansion_bytes;

  // `error`, placed at `text[position]`.
  absl::Status ErrorAt(size_t position, const absl::Status& error) const;
};

// With shapes in the text, and without.
absl::StatusOr<Literal> ReadLiteralText(const LiteralText& input);
absl::StatusOr<Literal> ReadLiteralValues(const LiteralText& input,
                                          const Shape& shape);

}  // namespace xla::internal

#endif  // XLA_HLO_PARSER_INTERNAL_LITERAL_READER_H_
