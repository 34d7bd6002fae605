// Compares and tidies the bits of elements. A type narrower than a byte may
// have anything in the unused bits, if a caller wrote them through a pointer;
// those never count.

#ifndef XLA_LITERAL_LITERAL_BITS_H_
#define XLA_LITERAL_LITERAL_BITS_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "xla/literal/literal_view.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

// Whether `type` is one of those.
bool HasUnusedBits(PrimitiveType type);

// Zeroes the unused bits, if any, and makes each pred 0 or 1.
void TidyElements(PrimitiveType type, char* elements, int64_t count);

// The position of the first pair of elements that differ, or `count`.
int64_t FindFirstUnequal(PrimitiveType type, const char* a, const char* b,
                         int64_t count);

// Gives the position of the first mismatch between two runs, or `count`.
using MismatchFinder =
    absl::FunctionRef<int64_t(const char* a, const char* b, int64_t count)>;

// Whether it finds none between two arrays that have values, equal types and
// equal current sizes, in any layouts. Several threads may call `find`.
bool AllMatch(const LiteralPiece& a, const LiteralPiece& b,
              MismatchFinder find);

// AllMatch with FindFirstUnequal.
bool SameBits(const LiteralPiece& a, const LiteralPiece& b);

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_BITS_H_
