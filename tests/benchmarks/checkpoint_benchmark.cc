// Reads one variable of 8 MiB out of checkpoints of 8 MiB and of 2 GiB. Both
// should take the same time and memory. The files go to TMPDIR.

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <string>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "xla/io/io.h"
#include "xla/tensorflow/checkpoint_writer.h"

namespace xla {
namespace {

constexpr int64_t kVariableBytes = int64_t{8} << 20;

// A checkpoint of `count` variables, which lasts as long as this object.
class Checkpoint {
 public:
  explicit Checkpoint(int64_t count) {
    std::filesystem::create_directory(folder_);
    Literal values(ShapeUtil::MakeShape(F32, {kVariableBytes / 4096, 1024}));
    std::iota(values.data<float>().begin(), values.data<float>().end(), 0.0F);
    auto writer = tf::CheckpointWriter::Create(folder_ / "model").value();
    for (int64_t i = 0; i < count; ++i) {
      TF_CHECK_OK(writer.Add(absl::StrCat("layer", i), values));
    }
    TF_CHECK_OK(writer.Commit());
  }
  ~Checkpoint() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::string Location(int64_t index) const {
    return absl::StrCat(folder_.native(), "/model:layer", index);
  }

 private:
  const std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                        absl::StrCat("xlit-bench-", getpid());
};

// The most that has been resident since the last call, mapped files included.
double TakePeakBytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kibibytes = 0;
  status >> kibibytes;
  std::ofstream("/proc/self/clear_refs") << "5";
  return kibibytes * 1024;
}

// Opens the checkpoint anew each time, as a test fixture would.
void LoadOneVariable(benchmark::State& state) {
  const Checkpoint checkpoint(state.range(0));
  const std::string location = checkpoint.Location(state.range(0) / 2);
  TakePeakBytes();
  for (auto _ : state) benchmark::DoNotOptimize(io::Load(location).value());
  state.SetBytesProcessed(state.iterations() * kVariableBytes);
  state.counters["peak_memory"] =
      benchmark::Counter(TakePeakBytes(), benchmark::Counter::kDefaults,
                         benchmark::Counter::kIs1024);
}

// A fixed count, so that the files are written only once.
BENCHMARK(LoadOneVariable)
    ->ArgName("variables")
    ->Arg(1)
    ->Arg(256)
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace xla
