// Integers and pred to and from text.

#ifndef XLA_NUMERIC_INTEGER_TEXT_H_
#define XLA_NUMERIC_INTEGER_TEXT_H_

#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// The fast formatter and parser of an integer type or pred.
ElementFormatter IntegerFormatterFor(PrimitiveType type);
ElementParser IntegerParserFor(PrimitiveType type);

// The parser's scalar fallback, which reads every spelling of a number.
ParseResult ParseIntegerPlainly(const ElementType& type, const char* begin,
                                const char* end, void* element);

}  // namespace xla::internal

#endif  // XLA_NUMERIC_INTEGER_TEXT_H_
