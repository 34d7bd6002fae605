// The kernels on memory that is already mapped, for each instruction set, with
// one thread and with all. "Copy/memcpy" is the limit that memory sets.

#include <cstdint>
#include <cstring>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/benchmark.h"
#include "xla/base/buffer.h"
#include "xla/base/parallel.h"
#include "xla/kernels/bit_packing.h"
#include "xla/kernels/compare.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/copy.h"
#include "xla/kernels/inner_loops.h"
#include "xla/kernels/statistics.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

using Numbers = std::vector<int64_t>;

constexpr int64_t kCount = 1 << 22;

// `in` holds kCount random normal elements, and `out` starts as its copy.
using Work = std::function<void(const char* in, char* out)>;

void Run(benchmark::State& state, const InnerLoops* loops, int threads,
         PrimitiveType type, const Work& work) {
  static const auto* const kValues = [] {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    auto* values = new std::vector<float>(kCount);
    for (float& value : *values) value = normal(random);
    return values;
  }();
  const Buffer in = AllocateBuffer(kCount * 16).value();
  const Buffer out = AllocateBuffer(kCount * 16).value();
  ConvertElements(F32, type, kValues->data(), in.get(), kCount);
  ConvertElements(F32, type, kValues->data(), out.get(), kCount);
  SetActiveLoopsForTest(*loops);
  const ScopedThreadLimit limit(threads);
  for ([[maybe_unused]] auto iteration : state) {
    work(in.get(), out.get());
    benchmark::ClobberMemory();
  }
}

void Add(const std::string& name, PrimitiveType type, const Work& work) {
  for (const InnerLoops* loops : SupportedLoops()) {
    for (const int threads : {1, 0}) {
      const std::string full_name =
          absl::StrCat(name, "/", ElementTypeOf(type).name, "/", loops->name,
                       threads == 1 ? "/one_thread" : "/all_threads");
      benchmark::RegisterBenchmark(full_name.c_str(), Run, loops, threads, type,
                                   work)
          ->UseRealTime()
          ->MinTime(0.1)
          ->Unit(benchmark::kMicrosecond);
    }
  }
}

void AddCopy(const std::string& name, PrimitiveType type,
             const Numbers& extents, const Strides& from, const Strides& to) {
  Add(absl::StrCat("Copy/", name, "_", absl::StrJoin(extents, "x")), type,
      [=](const char* in, char* out) {
        CopyStrided(extents, ElementTypeOf(type).bytes, {in, from}, {out, to});
      });
}

void AddRelayout(PrimitiveType type, const Numbers& extents,
                 const Numbers& minor_to_major) {
  AddCopy("relayout", type, extents, RowMajorStrides(extents),
          DenseStrides(extents, minor_to_major));
}

void AddCopies() {
  Add("Copy/memcpy", F32,
      [](const char* in, char* out) { std::memcpy(out, in, kCount * 4); });
  for (const PrimitiveType type : {U8, BF16, F32, F64, C128}) {
    AddRelayout(type, {2048, 2048}, {0, 1});
  }
  AddRelayout(F32, {10, 10}, {0, 1});
  AddRelayout(F32, {2039, 2053}, {0, 1});
  AddRelayout(F32, {64, 256, 256}, {1, 0, 2});
  AddRelayout(F32, {kCount / 3, 3}, {0, 1});
  AddRelayout(U8, {3, kCount / 3}, {0, 1});
  AddRelayout(F32, {kCount / 9, 3, 3}, {1, 2, 0});
  AddRelayout(F32, {9, 10, 11, 13, 15, 17}, {2, 4, 0, 5, 1, 3});
  AddCopy("slice", F32, {2046, 2046}, {2048, 1}, {2046, 1});
  AddCopy("slice", F32, {kCount / 4, 3}, {4, 1}, {3, 1});
  AddCopy("broadcast_row", F32, {2048, 2048}, {0, 1}, {2048, 1});
  AddCopy("broadcast_column", F32, {2048, 2048}, {1, 0}, {2048, 1});
}

void AddConversion(PrimitiveType from, PrimitiveType to) {
  Add(absl::StrCat("Convert/to_", ElementTypeOf(to).name), from,
      [=](const char* in, char* out) {
        ConvertElements(from, to, in, out, kCount);
      });
}

void AddScans(PrimitiveType type) {
  Add("Near", type, [=](const char* in, char* out) {
    benchmark::DoNotOptimize(
        FindFirstNotSurelyNear(type, in, out, kCount, {1e-4, 1e-4}));
  });
  Add("Statistics", type, [=](const char* in, char* /*out*/) {
    benchmark::DoNotOptimize(ComputeStatistics(type, in, kCount));
  });
}

[[maybe_unused]] const bool kRegistered = [] {
  AddCopies();
  for (const PrimitiveType type : {BF16, F16, F8E4M3FN, F64, S32, S8}) {
    AddConversion(F32, type);
    AddConversion(type, F32);
  }
  AddConversion(F64, BF16);
  AddConversion(S32, S64);
  for (const PrimitiveType type : {F32, F64, F16, BF16}) AddScans(type);
  Add("Equal", F32, [](const char* in, char* out) {
    benchmark::DoNotOptimize(FindFirstBitDifference(in, out, kCount, 4));
  });
  Add("Pack", S4,
      [](const char* in, char* out) { PackBits(4, in, out, kCount); });
  return true;
}();

}  // namespace
}  // namespace xla::internal
