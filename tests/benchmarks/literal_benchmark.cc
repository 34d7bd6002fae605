// Literal operations over element widths, ranks and sizes. Only XLA's own API
// is used, so this file also builds against XLA.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "xla/error_spec.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/layout_util.h"
#include "xla/literal.h"
#include "xla/literal_comparison.h"
#include "xla/literal_util.h"

namespace xla {
namespace {

using benchmark::State;
using Numbers = std::vector<int64_t>;

constexpr const char* kShapes[] = {
    // Sizes.
    "f32[10,10]", "f32[100,100]", "f32[1000,1000]", "f32[2048,2048]",
    "f32[4000,5000]", "f32[10000,10000]", "f32[10000,20000]",
    // Widths.
    "s8[2048,2048]", "bf16[2048,2048]", "s32[2048,2048]", "f64[2048,2048]",
    "c128[1024,1024]",
    // Ranks, odd sizes and small inner dimensions.
    "f32[4000037]", "f32[1333337,3]", "f32[64,256,256]", "f32[31,63,45,47]",
    "f32[17,19,21,23,25]", "f32[11,13,12,14,15,11]"};

// A prime, so that the values do not repeat in step with any dimension.
constexpr int64_t kDistinctValues = 100003;

// Normally distributed, and wide enough to give integers several digits.
Literal Sample(const Shape& shape) {
  const double spread =
      primitive_util::IsIntegralType(shape.element_type()) ? 40 : 1;
  const Literal values =
      LiteralUtil::CreateRandomLiteral<F64>(
          ShapeUtil::MakeShape(F64, {kDistinctValues}), 0.0, spread)
          ->Convert(shape.element_type())
          .value();
  Literal sample(shape);
  for (int64_t done = 0; done < sample.size_bytes();
       done += values.size_bytes()) {
    std::memcpy(static_cast<char*>(sample.untyped_data()) + done,
                values.untyped_data(),
                std::min(values.size_bytes(), sample.size_bytes() - done));
  }
  return sample;
}

Numbers Ascending(int64_t count, int64_t first = 0) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

Layout ColumnMajor(const Literal& array) {
  return LayoutUtil::MakeLayout(Ascending(array.shape().rank()));
}

template <typename Work>
void Time(State& state, Work work) {
  for (auto _ : state) {
    auto result = work();
    benchmark::DoNotOptimize(result);
  }
}

void TimeEqual(State& state, const Literal& a, const Literal& b) {
  Time(state, [&] { return literal_comparison::Equal(a, b); });
}

void TimeNear(State& state, const Literal& a, Literal b) {
  // Flip the lowest bit of each element, so that none matches by its bits.
  const int64_t width =
      ShapeUtil::ByteSizeOfPrimitiveType(b.shape().element_type());
  if (!primitive_util::IsIntegralType(b.shape().element_type())) {
    char* bytes = static_cast<char*>(b.untyped_data());
    for (int64_t i = b.size_bytes() - width; i >= 0; i -= width) bytes[i] ^= 1;
  }
  Time(state, [&] {
    absl::Status status =
        literal_comparison::Near(a, b, ErrorSpec(1e-4, 0.02), false, nullptr);
    CHECK(status.ok());
    return status;
  });
}

void TimeSlice(State& state, const Literal& a) {
  const Numbers start(a.shape().rank(), 1);
  Time(state, [&] { return a.Slice(start, a.shape().dimensions()); });
}

void TimeBroadcast(State& state, const Literal& a) {
  const Literal part = Sample(ShapeUtil::DeleteDimension(0, a.shape()));
  const Numbers dimensions = Ascending(part.shape().rank(), 1);
  Time(state, [&] { return part.Broadcast(a.shape(), dimensions).value(); });
}

void TimeProtoRead(State& state, const Literal& a) {
  const std::string wire = a.ToProto().SerializeAsString();
  Time(state, [&] {
    LiteralProto proto;
    CHECK(proto.ParseFromString(wire));
    return Literal::CreateFromProto(proto).value();
  });
}

void TimeConvert(State& state, const Literal& a, PrimitiveType real_type) {
  const bool is_complex =
      primitive_util::IsComplexType(a.shape().element_type());
  Time(state, [&] { return a.Convert(is_complex ? C64 : real_type).value(); });
}

struct Operation {
  const char* name;
  void (*time)(State& state, const Literal& a);
};

constexpr Operation kOperations[] = {
    {"ToString",
     [](State& state, const Literal& a) {
       Time(state, [&] { return a.ToString(); });
     }},
    {"Relayout",
     [](State& state, const Literal& a) {
       const Layout layout = ColumnMajor(a);
       Time(state, [&] { return a.Relayout(layout); });
     }},
    {"Slice", TimeSlice},
    {"Broadcast", TimeBroadcast},
    {"ConvertToF8",
     [](State& state, const Literal& a) { TimeConvert(state, a, F8E4M3FN); }},
    {"ConvertToBF16",
     [](State& state, const Literal& a) { TimeConvert(state, a, BF16); }},
    {"ConvertToF32",
     [](State& state, const Literal& a) { TimeConvert(state, a, F32); }},
    {"Equal",
     [](State& state, const Literal& a) { TimeEqual(state, a, a.Clone()); }},
    {"EqualAcrossLayouts",
     [](State& state, const Literal& a) {
       TimeEqual(state, a, a.Relayout(ColumnMajor(a)));
     }},
    {"Near",
     [](State& state, const Literal& a) { TimeNear(state, a, a.Clone()); }},
    {"NearAcrossLayouts",
     [](State& state, const Literal& a) {
       TimeNear(state, a, a.Relayout(ColumnMajor(a)));
     }},
    {"ProtoWrite",
     [](State& state, const Literal& a) {
       Time(state, [&] { return a.ToProto().SerializeAsString(); });
     }},
    {"ProtoRead", TimeProtoRead},
    {"Serialize",
     [](State& state, const Literal& a) {
       Time(state, [&] { return a.SerializeAsString().value(); });
     }},
};

[[maybe_unused]] const bool kRegistered = [] {
  for (const Operation& operation : kOperations) {
    for (const char* shape : kShapes) {
      const std::string name = absl::StrCat(operation.name, "/", shape);
      benchmark::RegisterBenchmark(
          name.c_str(),
          [&operation, shape](State& state) {
            const Literal sample = Sample(ParseShape(shape).value());
            operation.time(state, sample);
            state.SetBytesProcessed(state.iterations() * sample.size_bytes());
          })
          ->UseRealTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }
  return true;
}();

void GetFromMatrix(State& state) {
  const int64_t side = state.range(0);
  const Literal matrix = Sample(ShapeUtil::MakeShape(F32, {side, side}));
  Time(state, [&] {
    float sum = 0;
    for (int64_t i = 0; i < side; ++i) {
      for (int64_t j = 0; j < side; ++j) sum += matrix.Get<float>({i, j});
    }
    return sum;
  });
  state.SetItemsProcessed(state.iterations() * side * side);
}
BENCHMARK(GetFromMatrix)->Arg(10)->Arg(2048);

void GetFromRank4(State& state) {
  constexpr int64_t kSide = 32;
  const Literal array =
      Sample(ShapeUtil::MakeShape(F32, {kSide, 1, kSide, kSide}));
  Time(state, [&] {
    float sum = 0;
    for (int64_t i = 0; i < kSide * kSide; ++i) {
      for (int64_t j = 0; j < kSide; ++j) {
        sum += array.Get<float>({i / kSide, 0, i % kSide, j});
      }
    }
    return sum;
  });
  state.SetItemsProcessed(state.iterations() * array.element_count());
}
BENCHMARK(GetFromRank4);

void CreateScalar(State& state) {
  Time(state, [] { return LiteralUtil::CreateR0<int32_t>(7); });
}
BENCHMARK(CreateScalar);

void CreateShortVector(State& state) {
  Time(state, [] { return LiteralUtil::CreateR1<int32_t>({1, 2, 3}); });
}
BENCHMARK(CreateShortVector);

void CloneScalar(State& state) {
  const Literal one = LiteralUtil::One(F32);
  Time(state, [&] { return one.Clone(); });
}
BENCHMARK(CloneScalar);

void CompareScalars(State& state) {
  const Literal a = LiteralUtil::One(F32);
  const Literal b = a.Clone();
  Time(state, [&] { return a == b; });
}
BENCHMARK(CompareScalars);

}  // namespace
}  // namespace xla
