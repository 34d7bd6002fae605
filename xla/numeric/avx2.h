// Marks for functions that use AVX2 and the instructions that came with it.
// They may be called only if UsesAvx2() in xla/kernels/inner_loops.h says so.

#ifndef XLA_NUMERIC_AVX2_H_
#define XLA_NUMERIC_AVX2_H_

#ifdef __x86_64__

#include <immintrin.h>

#define XLIT_AVX2_FUNCTION [[gnu::target("avx2,bmi,bmi2,fma,popcnt")]]
#define XLIT_AVX2_INLINE XLIT_AVX2_FUNCTION [[gnu::always_inline]] inline

#endif  // __x86_64__

#endif  // XLA_NUMERIC_AVX2_H_
