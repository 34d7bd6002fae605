#include "tests/fuzz/program_checks.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "re2/re2.h"
#include "tests/fuzz/checks.h"
#include "xla/eval/program.h"
#include "xla/testing/random.h"

namespace xla::fuzz {
namespace {

// Time and memory rightly grow with shapes, windows and padding.
bool IsSmall(absl::string_view text) {
  static const LazyRE2 kSizes = {
      R"(\w\s*\[([^\]]*)\]|(?:pad\w*|dilate|size)\s*=\s*(\S*))", RE2::Latin1};
  static const LazyRE2 kNumber = {R"((\d+))", RE2::Latin1};
  re2::StringPiece rest(text.data(), text.size());
  for (std::string shape, window;
       RE2::FindAndConsume(&rest, *kSizes, &shape, &window);) {
    re2::StringPiece numbers(shape += window);
    double product = 1;
    for (double size = 0; RE2::FindAndConsume(&numbers, *kNumber, &size);) {
      product *= std::max(size, 1.0);
    }
    if (product > (window.empty() ? 1024 : 32)) return false;
  }
  return true;
}

}  // namespace

void CheckProgram(absl::string_view text) {
  const absl::StatusOr<eval::Program> program = eval::Program::Parse(text);
  if (!program.ok()) return CheckMessage(program.status().message());
  if (!IsSmall(text)) return;
  std::vector<Literal> values;
  for (const Shape& shape : program->parameter_shapes()) {
    values.push_back(fixture::RandomUniform(shape, values.size(), -2, 6));
  }
  std::vector<const Literal*> arguments;
  arguments.reserve(values.size());
  for (const Literal& value : values) arguments.push_back(&value);
  eval::RunOptions options;
  options.max_iterations = 10;
  const absl::StatusOr<Literal> result = program->Run(arguments, options);
  if (!result.ok()) return CheckMessage(result.status().message());
  CHECK(ShapeUtil::Compatible(result->shape(), program->result_shape()));
  options.on_value = [](auto&&...) { return absl::OkStatus(); };
  CHECK(program->Run(arguments, options).value() == *result);
}

}  // namespace xla::fuzz
