// Text to floats of any format, rounded once.

#ifndef XLA_NUMERIC_FLOAT_PARSING_H_
#define XLA_NUMERIC_FLOAT_PARSING_H_

#include "xla/numeric/float_format.h"
#include "xla/numeric/number_text.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// The scalar parser of a float type. For all but f64 it is ParseFloatPlainly.
ElementParser FloatParserFor(PrimitiveType type);

// Reads every spelling, and is the reference for the vector parser.
ParseResult ParseFloatPlainly(const FloatFormat& format, const char* begin,
                              const char* end, void* element);

}  // namespace xla::internal

#endif  // XLA_NUMERIC_FLOAT_PARSING_H_
