// Compiles the *-inl.h loops once for each instruction set, and picks a set.
//
// Only Highway's headers are used. Its run-time library would add several
// milliseconds to the start of every process (version 1.0.3 times the clock in
// a static initialiser), so the processor is asked directly.

#include <atomic>
#include <cstdint>
#include <vector>

#include "xla/kernels/inner_loops.h"

// Further sets would lengthen the build and gain nothing on loops that wait for
// memory. Highway insists on a fallback, which stays empty here.
#undef HWY_DISABLED_TARGETS
#ifdef __aarch64__
// That leaves the variant of NEON that the compiler's flags imply.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_COMPILE_ONLY_STATIC
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3 | HWY_EMU128 | HWY_SCALAR))
#endif
// Highway's own assertions would call into its library.
#undef HWY_IS_DEBUG_BUILD
#define HWY_IS_DEBUG_BUILD 0

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "xla/kernels/vector_loops.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
#include "hwy/highway.h"

#if HWY_TARGET != HWY_EMU128 && HWY_TARGET != HWY_SCALAR
#include "xla/kernels/copy-inl.h"
#include "xla/kernels/crc-inl.h"
#include "xla/kernels/floats-inl.h"
#include "xla/kernels/format-inl.h"
#include "xla/kernels/scan-inl.h"

namespace xla::internal::HWY_NAMESPACE {

constexpr const char* kName = HWY_TARGET == HWY_AVX2   ? "avx2"
                              : HWY_TARGET == HWY_AVX3 ? "avx512"
                                                       : "neon";
constexpr InnerLoops kLoops = {
    kName,       Copy,      StreamRows, Transpose,       NarrowF32, WidenToF32,
    FindDistant, FormatF32, ScanLines,  VectorParserFor, FoldCrc};

}  // namespace xla::internal::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace xla::internal {
namespace {

std::atomic<const InnerLoops*>& Active() {
  static std::atomic<const InnerLoops*> active{SupportedLoops().back()};
  return active;
}

}  // namespace

std::vector<const InnerLoops*> SupportedLoops() {
  std::vector<const InnerLoops*> supported = {&kPlainLoops};
#if HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_EMU128 && HWY_TARGET != HWY_SCALAR
  supported.push_back(&HWY_NAMESPACE::kLoops);
#endif
#if HWY_TARGETS & (HWY_AVX2 | HWY_AVX3)
  __builtin_cpu_init();  // In case a static initialiser calls a kernel.
#endif
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma") && __builtin_cpu_supports("pclmul")) {
    supported.push_back(&N_AVX2::kLoops);
  }
#endif
#if HWY_TARGETS & HWY_AVX3
  if (__builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    static constexpr InnerLoops kAvx512 = [] {
      InnerLoops loops = N_AVX3::kLoops;
#if HWY_TARGETS & HWY_AVX2
      // Comparing bytes by way of mask registers is slower.
      loops.scan_lines = N_AVX2::kLoops.scan_lines;
      loops.parser_for = N_AVX2::kLoops.parser_for;
#endif
      return loops;
    }();
    supported.push_back(&kAvx512);
  }
#endif
  return supported;
}

const InnerLoops& ActiveLoops() {
  return *Active().load(std::memory_order_relaxed);
}

void SetActiveLoopsForTest(const InnerLoops& loops) { Active().store(&loops); }

}  // namespace xla::internal
#endif  // HWY_ONCE
