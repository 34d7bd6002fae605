// Converts runs of elements from one type to another:
//
//   ConvertElements(F32, BF16, floats.data(), halves.data(), floats.size());
//
//   to pred             Whether the value differs from zero; NaN does.
//   integer to integer  The low bits.
//   float to integer    Cut toward zero and saturated; NaN gives 0.
//   to a float          Rounded once, to nearest with ties to even. Overflow
//                       gives infinity, else NaN, else the largest value. A NaN
//                       keeps its sign, and is that zero in f4e2m1fn.
//   to complex          Part by part; a real number has the imaginary part 0.
//
// Elements need no alignment. Long runs use threads.

#ifndef XLA_KERNELS_CONVERT_H_
#define XLA_KERNELS_CONVERT_H_

#include <cstdint>

#include "xla/xla_data.pb.h"

namespace xla::internal {

// True for any two array types, except from complex to a type that is not.
// The functions below require it.
bool CanConvert(PrimitiveType from, PrimitiveType to);

// `in` and `out` must not overlap.
void ConvertElements(PrimitiveType from, PrimitiveType to, const void* in,
                     void* out, int64_t count);

// The index of the first element that `to` has no place for, or `count`: one
// that would overflow, wrap or saturate, a NaN or infinity that `to` lacks,
// anything but 0 and 1 for pred, or a number that is not positive for
// f8e8m0fnu. Rounding, underflow and cutting off a fraction do not count.
int64_t FindFirstUnrepresentable(PrimitiveType from, PrimitiveType to,
                                 const void* in, int64_t count);

}  // namespace xla::internal

#endif  // XLA_KERNELS_CONVERT_H_
