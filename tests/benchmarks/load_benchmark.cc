// Opens a file that is in the page cache and loads one array of 256 MiB, or of
// 16 MiB where that takes unpacking or parsing.
// tests/interop/load_speed_check.py sets these times beside those of NumPy and
// safetensors.

#include <unistd.h>

#include <cstdio>
#include <string>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "xla/base/descriptor.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

void Load(benchmark::State& state, const char* extension, int64_t rows,
          bool compress, const char* format = "") {
  const std::string path = absl::StrCat(internal::TemporaryFolder(),
                                        "/xlit-load-", getpid(), extension);
  const Shape shape = ShapeUtil::MakeShape(F32, {rows, 8192});
  TF_CHECK_OK(
      io::Save(LiteralUtil::CreateRandomLiteral<F32>(shape, 0.0F, 1.0F).value(),
               path, {.format = format, .compress = compress}));
  for (auto _ : state) benchmark::DoNotOptimize(io::Load(path).value());
  state.SetBytesProcessed(state.iterations() * ShapeUtil::ByteSizeOf(shape));
  std::remove(path.c_str());
}

void Timing(benchmark::internal::Benchmark* run) {
  run->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(10);
}

BENCHMARK_CAPTURE(Load, npy, ".npy", 8192, false)->Apply(Timing);
BENCHMARK_CAPTURE(Load, npz, ".npz", 8192, false)->Apply(Timing);
BENCHMARK_CAPTURE(Load, npz_deflated, ".npz", 512, true)->Apply(Timing);
BENCHMARK_CAPTURE(Load, safetensors, ".safetensors", 8192, false)
    ->Apply(Timing);
BENCHMARK_CAPTURE(Load, onnx_tensor, ".pb", 8192, false, "onnx_tensor")
    ->Apply(Timing);
BENCHMARK_CAPTURE(Load, hlo, ".hlo", 512, false)->Apply(Timing);

}  // namespace
}  // namespace xla
