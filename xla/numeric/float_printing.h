// Floats to text, as XLA prints them: "%g" at the format's precision, where f32
// and f64 first try 6 and 15 digits and keep that text if it reads back equal.

#ifndef XLA_NUMERIC_FLOAT_PRINTING_H_
#define XLA_NUMERIC_FLOAT_PRINTING_H_

#include <cstdint>

#include "xla/numeric/float_format.h"
#include "xla/numeric/number_text.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// The most bytes that printing one float may overwrite.
inline constexpr int kFloatRoom = 40;

// The fast formatter of a float type.
ElementFormatter FloatFormatterFor(PrimitiveType type);

// Its scalar fallback, to which it leaves the values that it cannot settle.
char* FormatFloatPlainly(const FloatFormat& format, uint64_t pattern,
                         char* out);

}  // namespace xla::internal

#endif  // XLA_NUMERIC_FLOAT_PRINTING_H_
