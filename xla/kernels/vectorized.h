// Runs loops that the compiler vectorises with the instructions of the active
// InnerLoops:
//
//   Vectorized([&] {
//     for (int64_t i = 0; i < count; ++i) sums[i] = a[i] + b[i];
//   });
//
// On x86-64 the loops are compiled a second time for AVX2, which every vector
// set there includes. On AArch64 all code may use NEON. The source is the same
// and nothing is fused, so the results are too.

#ifndef XLA_KERNELS_VECTORIZED_H_
#define XLA_KERNELS_VECTORIZED_H_

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "xla/kernels/inner_loops.h"

namespace xla::internal {

// Each runs a copy, whose captures no store can change.
#ifdef __x86_64__
template <typename Loops>
[[gnu::target("avx2"), gnu::flatten]] auto RunWithAvx2(const Loops& loops) {
  return Loops(loops)();
}

template <typename Loops>
[[gnu::target("avx2,fma"), gnu::flatten]] auto RunWithFma(const Loops& loops) {
  return Loops(loops)();
}

template <typename Loops>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,fma"), gnu::flatten]] auto
RunWithAvx512(const Loops& loops) {
  return Loops(loops)();
}

inline bool UsesAvx512() {
  return std::string_view(ActiveLoops().name) == "avx512";
}
#endif

template <typename Loops>
auto Vectorized(const Loops& loops) {
#ifdef __x86_64__
  if (&ActiveLoops() != &kPlainLoops) return RunWithAvx2(loops);
#endif
  return loops();
}

// For loops that call std::fma. They are bound by arithmetic, so they are
// compiled for AVX-512 too. Others must not use it, since GCC 12 fuses complex
// products whatever its options say.
template <typename Loops>
auto VectorizedWithFma(const Loops& loops) {
#ifdef __x86_64__
  if (UsesAvx512()) return RunWithAvx512(loops);
  if (&ActiveLoops() != &kPlainLoops) return RunWithFma(loops);
#endif
  return loops();
}

// The greatest of zero and some numbers, none of which is NaN.
template <typename T>
T Greatest(const T* values, int64_t count) {
  return Vectorized([=] {
    // A compiler may not reorder comparisons of doubles to make lanes itself.
    constexpr int64_t kLanes = 32;
    T lanes[kLanes] = {};
    int64_t i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      for (int64_t j = 0; j < kLanes; ++j) {
        lanes[j] = lanes[j] > values[i + j] ? lanes[j] : values[i + j];
      }
    }
    for (; i < count; ++i) lanes[0] = std::max(lanes[0], values[i]);
    for (int64_t width = kLanes / 2; width > 0; width /= 2) {
      for (int64_t j = 0; j < width; ++j) {
        lanes[j] = std::max(lanes[j], lanes[j + width]);
      }
    }
    return lanes[0];
  });
}

}  // namespace xla::internal

#endif  // XLA_KERNELS_VECTORIZED_H_
