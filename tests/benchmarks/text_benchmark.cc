// Indexed text, in memory: over types, shapes, spellings and threads.

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "benchmark/benchmark.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/text_literal_reader.h"
#include "xla/text_literal_writer.h"
#include "xla/thread_limit.h"

namespace xla {
namespace {

constexpr char kCube[] = "f32[64,256,256]";

Literal RandomNormal(absl::string_view shape_text) {
  const Shape shape = *ParseShape(shape_text);
  Literal values(ShapeUtil::ChangeElementType(shape, F64));
  std::mt19937 random(1);
  std::normal_distribution<double> normal(
      0, ShapeUtil::ElementIsIntegral(shape) ? 1e6 : 1);
  for (double& value : values.data<double>()) value = normal(random);
  return *values.Convert(shape.element_type());
}

std::string Respell(const std::string& text, absl::string_view spelling) {
  if (spelling == "crlf") return absl::StrReplaceAll(text, {{"\n", "\r\n"}});
  if (spelling == "no_spaces") return absl::StrReplaceAll(text, {{" ", ""}});
  if (spelling == "tabs") return absl::StrReplaceAll(text, {{" ", "\t"}});
  if (spelling != "shuffled") return text;
  std::vector<absl::string_view> lines =
      absl::StrSplit(text, '\n', absl::SkipEmpty());
  std::shuffle(lines.begin() + 1, lines.end(), std::mt19937(1));
  return absl::StrJoin(lines, "\n") + "\n";
}

void Read(benchmark::State& state, const char* shape, const char* spelling) {
  const Literal literal = RandomNormal(shape);
  const std::string text =
      Respell(*TextLiteralWriter::WriteToString(literal), spelling);
  const ScopedThreadLimit limit(state.range(0));
  while (state.KeepRunning()) CHECK_OK(TextLiteralReader::ReadString(text));
  state.SetItemsProcessed(state.iterations() * literal.element_count());
  state.SetBytesProcessed(state.iterations() * text.size());
}

void Write(benchmark::State& state, const char* shape) {
  const Literal literal = RandomNormal(shape);
  const ScopedThreadLimit limit(state.range(0));
  while (state.KeepRunning()) {
    CHECK_OK(TextLiteralWriter::WriteToPath(literal, "/dev/null"));
  }
  state.SetItemsProcessed(state.iterations() * literal.element_count());
}

template <typename... Arguments>
void Add(const std::string& name, Arguments... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), arguments...)
      ->ArgName("threads")
      ->DenseRange(1, 2)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const char* shape :
       {kCube, "f64[64,256,256]", "bf16[64,256,256]", "f8e4m3fn[64,256,256]",
        "s8[64,256,256]", "s32[64,256,256]", "c64[64,256,256]", "f32[100]",
        "f32[10000001]", "f32[100000010]", "f32[1333333,3]", "f32[31,63,45,47]",
        "f32[17,19,21,23,25]", "f32[11,13,12,14,13,12]",
        "f32[2001,2003]{0,1}"}) {
    Add(absl::StrCat("Read/", shape), Read, shape, "plain");
    Add(absl::StrCat("Write/", shape), Write, shape);
  }
  for (const char* spelling : {"shuffled", "crlf", "no_spaces", "tabs"}) {
    Add(absl::StrCat("Read/", kCube, "/", spelling), Read, kCube, spelling);
  }
  return true;
}();

}  // namespace
}  // namespace xla
