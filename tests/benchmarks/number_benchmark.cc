// Single numbers to and from text, on random normal values.

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "xla/kernels/convert.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"

namespace xla::internal {
namespace {

// Too many for the processor to learn their signs and lengths.
constexpr int64_t kCount = 1 << 17;

std::string RandomElements(const ElementType& type) {
  std::mt19937 random(1);
  const double spread =
      type.is_integer() ? static_cast<double>(type.max_integer()) / 4 : 1;
  std::normal_distribution<double> normal(0, spread);
  std::vector<double> values(kCount);
  for (double& value : values) value = normal(random);
  std::string elements(kCount * type.bytes, '\0');
  ConvertElements(F64, type.type, values.data(), elements.data(), kCount);
  return elements;
}

// One element on each line. Returns the end of the text.
char* FormatAll(const ElementType& type, const std::string& elements,
                char* out) {
  const ElementFormatter format = FormatterFor(type.type);
  for (int64_t i = 0; i < kCount; ++i) {
    out = format(&elements[i * type.bytes], out);
    *out++ = '\n';
  }
  return out;
}

void Format(benchmark::State& state, const ElementType& type) {
  const std::string elements = RandomElements(type);
  std::string text(kCount * kFormatRoom, '\0');
  while (state.KeepRunningBatch(kCount)) {
    benchmark::DoNotOptimize(FormatAll(type, elements, text.data()));
  }
}

void Parse(benchmark::State& state, const ElementType& type) {
  std::string elements = RandomElements(type);
  std::string text(kCount * kFormatRoom, '\0');
  const char* end = FormatAll(type, elements, text.data());
  const ElementParser parse = ActiveLoops().parser_for(type.type);
  while (state.KeepRunningBatch(kCount)) {
    const char* next = text.data();
    for (int64_t i = 0; i < kCount; ++i) {
      next = parse(next, end, &elements[i * type.bytes]).end + 1;
    }
    benchmark::DoNotOptimize(next);
  }
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const PrimitiveType type :
       {F32, F64, F16, BF16, F8E4M3FN, S8, S32, S64}) {
    const ElementType& row = ElementTypeOf(type);
    benchmark::RegisterBenchmark(absl::StrCat("Format/", row.name).c_str(),
                                 Format, row);
    benchmark::RegisterBenchmark(absl::StrCat("Parse/", row.name).c_str(),
                                 Parse, row);
  }
  return true;
}();

}  // namespace
}  // namespace xla::internal
