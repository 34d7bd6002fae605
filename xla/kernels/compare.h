// Skips at memory speed over the pairs of elements that plainly match, so that
// a caller runs its own exact rule on the others alone:
//
//   for (int64_t i = 0; i < count; ++i) {
//     i += FindFirstNotSurelyNear(F32, e + i, a + i, count - i, bounds);
//     if (i < count && !ExactRule(e[i], a[i])) Report(i);
//   }
//
// Elements need no alignment. Threads start only after a long run of matches,
// so a call that finds something soon is cheap.

#ifndef XLA_KERNELS_COMPARE_H_
#define XLA_KERNELS_COMPARE_H_

#include <cstdint>

#include "xla/xla_data.pb.h"

namespace xla::internal {

// The index of the first pair of elements whose bytes differ, or `count`.
int64_t FindFirstBitDifference(const void* a, const void* b, int64_t count,
                               int64_t element_bytes);

// With d = |actual - expected|, a pair is near if d <= abs, or
// d <= rel * |expected|, or d <= atol + rtol * |expected|. The first two are
// XLA's rule and the third is NumPy's.
struct NearBounds {
  double abs = 0;
  double rel = 0;
  double atol = 0;
  double rtol = 0;
};

// The index of the first pair that may not be near, or `count`. Every pair
// before it has the same bits, or is finite and near with room to spare: it is
// near whether d is exact or rounded to the precision of `type`.
//
// Works for every array type. A complex pair is skipped only if each part would
// be, and integers are held to the same bounds as floats.
int64_t FindFirstNotSurelyNear(PrimitiveType type, const void* expected,
                               const void* actual, int64_t count,
                               const NearBounds& bounds);

}  // namespace xla::internal

#endif  // XLA_KERNELS_COMPARE_H_
