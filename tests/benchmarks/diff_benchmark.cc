// Compares two f32[4096,4096], passing and with each kind of fault. A failing
// comparison also reports "x_passing": its time over that of a passing one,
// which is measured beside it.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

#include "benchmark/benchmark.h"
#include "xla/diff/diff.h"
#include "xla/testing/random.h"

namespace xla {
namespace {

constexpr int64_t kSide = 4096;
constexpr int64_t kCount = kSide * kSide;

// Gives the actual value at a position from the expected values.
using Fault = float (*)(const float* expected, int64_t i);

const Literal& Expected() {
  static const Literal* const expected = new Literal(
      fixture::RandomNormal(ShapeUtil::MakeShape(F32, {kSide, kSide}), 1));
  return *expected;
}

Literal Plant(Fault fault) {
  Literal actual(Expected().shape());
  const float* const expected = Expected().data<float>().data();
  const absl::Span<float> values = actual.data<float>();
  for (int64_t i = 0; i < kCount; ++i) values[i] = fault(expected, i);
  return actual;
}

float Noisy(float value, int64_t i) {
  return value * (1 + static_cast<float>(i * 7919 % 13 - 6) * 1e-7F);
}

float Same(const float* e, int64_t i) { return e[i]; }
float Noise(const float* e, int64_t i) { return Noisy(e[i], i); }
float OneWrong(const float* e, int64_t i) { return i == kCount - 9 ? 7 : e[i]; }
float Unrelated(const float* e, int64_t i) {
  return e[(i * i + 12345) % kCount];
}
float Transposed(const float* e, int64_t i) {
  return Noisy(e[i % kSide * kSide + i / kSide], i);
}
float Reversed(const float* e, int64_t i) {
  return Noisy(e[i ^ (kSide - 1)], i);
}
float Shifted(const float* e, int64_t i) {
  return i % kSide < 3 ? 0 : Noisy(e[i - 3], i);
}
float Scaled(const float* e, int64_t i) { return Noisy(e[i] * 3, i); }
float Offset(const float* e, int64_t i) { return Noisy(e[i] + 1, i); }
float Rounded(const float* e, int64_t i) {
  return static_cast<float>(static_cast<bfloat16>(e[i]));
}
float Region(const float* e, int64_t i) {
  return i % kSide >= 4000 ? 0 : Noisy(e[i], i);
}
float ByteSwapped(const float* e, int64_t i) {
  return absl::bit_cast<float>(
      __builtin_bswap32(absl::bit_cast<uint32_t>(e[i])));
}
float NonFinite(const float* e, int64_t i) {
  return i * i % 1000003 == 4 ? NAN : Noisy(e[i], i);
}

float PerChannel(const float* e, int64_t i) {
  return Noisy(e[i] + e[i % kSide], i);
}
float Permuted(const float* e, int64_t i) {
  return Noisy(e[i / kSide * kSide + i * 77 % kSide], i);
}
float Pitch(const float* e, int64_t i) {
  const int64_t column = i % (kSide + 32);
  return column < kSide ? Noisy(e[i / (kSide + 32) * kSide + column], i) : 0;
}
float Clamped(const float* e, int64_t i) {
  return std::min(Noisy(e[i], i), 2.0F);
}
float TransposedAndScaled(const float* e, int64_t i) {
  return 255 * Transposed(e, i);
}
float ScaledWithATail(const float* e, int64_t i) { return 2 * Region(e, i); }

// Returns the seconds taken.
double Time(const Literal& actual, const diff::Tolerance& tolerance,
            bool should_pass) {
  const auto start = std::chrono::steady_clock::now();
  CHECK_EQ(diff::Compare(Expected(), actual, {tolerance})->equal(),
           should_pass);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

void Passing(benchmark::State& state, Fault fault, PrimitiveType type,
             const diff::Tolerance& tolerance) {
  const Literal actual = Plant(fault).Convert(type).value();
  for (auto _ : state) Time(actual, tolerance, /*should_pass=*/true);
  state.SetBytesProcessed(state.iterations() *
                          (Expected().size_bytes() + actual.size_bytes()));
}

void Failing(benchmark::State& state, Fault fault) {
  const Literal same = Plant(Same);
  const Literal actual = Plant(fault);
  double passing = HUGE_VAL;
  double failing = HUGE_VAL;
  for (auto _ : state) {
    failing = std::min(failing, Time(actual, {}, /*should_pass=*/false));
    state.PauseTiming();
    passing = std::min(passing, Time(same, {}, /*should_pass=*/true));
    state.ResumeTiming();
  }
  state.counters["x_passing"] = failing / passing;
}

BENCHMARK_CAPTURE(Passing, exact, Same, F32, diff::Tolerance())->UseRealTime();
BENCHMARK_CAPTURE(Passing, rel, Noise, F32, diff::Tolerance().Rel(1e-5))
    ->UseRealTime();
BENCHMARK_CAPTURE(Passing, ulps, Noise, F32, diff::Tolerance().Ulps(32))
    ->UseRealTime();
BENCHMARK_CAPTURE(Passing, bf16_rel, Same, BF16, diff::Tolerance().Rel(1e-2))
    ->UseRealTime();
BENCHMARK_CAPTURE(Passing, bf16_ulps, Same, BF16, diff::Tolerance().Ulps(0))
    ->UseRealTime();
BENCHMARK_CAPTURE(Failing, one_wrong, OneWrong)->UseRealTime();
BENCHMARK_CAPTURE(Failing, noise, Noise)->UseRealTime();
BENCHMARK_CAPTURE(Failing, unrelated, Unrelated)->UseRealTime();
BENCHMARK_CAPTURE(Failing, transposed, Transposed)->UseRealTime();
BENCHMARK_CAPTURE(Failing, reversed, Reversed)->UseRealTime();
BENCHMARK_CAPTURE(Failing, shifted, Shifted)->UseRealTime();
BENCHMARK_CAPTURE(Failing, scaled, Scaled)->UseRealTime();
BENCHMARK_CAPTURE(Failing, offset, Offset)->UseRealTime();
BENCHMARK_CAPTURE(Failing, rounded, Rounded)->UseRealTime();
BENCHMARK_CAPTURE(Failing, region, Region)->UseRealTime();
BENCHMARK_CAPTURE(Failing, byte_swapped, ByteSwapped)->UseRealTime();
BENCHMARK_CAPTURE(Failing, non_finite, NonFinite)->UseRealTime();
BENCHMARK_CAPTURE(Failing, per_channel, PerChannel)->UseRealTime();
BENCHMARK_CAPTURE(Failing, permuted, Permuted)->UseRealTime();
BENCHMARK_CAPTURE(Failing, pitch, Pitch)->UseRealTime();
BENCHMARK_CAPTURE(Failing, clamped, Clamped)->UseRealTime();
BENCHMARK_CAPTURE(Failing, transposed_and_scaled, TransposedAndScaled)
    ->UseRealTime();
BENCHMARK_CAPTURE(Failing, scaled_with_a_tail, ScaledWithATail)->UseRealTime();

}  // namespace
}  // namespace xla
