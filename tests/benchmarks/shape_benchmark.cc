// The operations on shapes that a compiler pass repeats most.

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "benchmark/benchmark.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

constexpr const char* kArray = "f32[8,128,768]{2,1,0}";
constexpr const char* kTiled = "bf16[8,128,768]{2,1,0:T(8,128)(2,1)S(1)}";
constexpr const char* kTuple =
    "(f32[8,128]{1,0}, s32[], (pred[4], u8[2,2]), f16[<=9], c64[1], "
    "/*index=5*/token[])";

void Parse(benchmark::State& state, const char* text) {
  for ([[maybe_unused]] auto step : state) {
    benchmark::DoNotOptimize(ParseShape(text));
  }
}

void Print(benchmark::State& state, const char* text) {
  const Shape shape = ParseShape(text).value();
  for ([[maybe_unused]] auto step : state) {
    benchmark::DoNotOptimize(shape.ToString(/*print_layout=*/true));
  }
}

void CopyAndCompare(benchmark::State& state, const char* text) {
  const Shape shape = ParseShape(text).value();
  for ([[maybe_unused]] auto step : state) {
    Shape copy = shape;
    benchmark::DoNotOptimize(copy);
    benchmark::DoNotOptimize(copy == shape);
  }
}

void ProtoRoundTrip(benchmark::State& state, const char* text) {
  const Shape shape = ParseShape(text).value();
  for ([[maybe_unused]] auto step : state) {
    benchmark::DoNotOptimize(Shape::FromProto(shape.ToProto()));
  }
}

#define ON_EACH_SHAPE(function)               \
  BENCHMARK_CAPTURE(function, array, kArray); \
  BENCHMARK_CAPTURE(function, tiled, kTiled); \
  BENCHMARK_CAPTURE(function, tuple, kTuple)

ON_EACH_SHAPE(Parse);
ON_EACH_SHAPE(Print);
ON_EACH_SHAPE(CopyAndCompare);
ON_EACH_SHAPE(ProtoRoundTrip);

void MakeOfRank(benchmark::State& state) {
  const std::vector<int64_t> sizes(state.range(0), 3);
  for ([[maybe_unused]] auto step : state) {
    benchmark::DoNotOptimize(ShapeUtil::MakeShape(F32, sizes));
  }
}
BENCHMARK(MakeOfRank)->Arg(0)->Arg(1)->Arg(3)->Arg(6)->Arg(8);

void VisitIndices(benchmark::State& state) {
  const Shape shape = ParseShape(kArray).value();
  for ([[maybe_unused]] auto step : state) {
    int64_t sum = 0;
    ShapeUtil::ForEachIndexNoStatus(shape,
                                    [&](absl::Span<const int64_t> index) {
                                      sum += index[2];
                                      return true;
                                    });
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * ShapeUtil::ElementsIn(shape));
}
BENCHMARK(VisitIndices);

}  // namespace
}  // namespace xla
