// Evaluates the jobs of fold_jobs.py, with xlit's interpreter or, if XLA_ITSELF
// is defined, with XLA's HloEvaluator.
//
// Usage: fold FOLDER
// A job is JOB.hlo, with its arguments in JOB.0, JOB.1 and so on. Its result
// goes to JOB.out, for compare.py to check.

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/benchmarks/versus/serve.h"
#include "tsl/platform/env.h"
#include "tsl/platform/status.h"
#include "xla/layout_util.h"
#include "xla/literal.h"

#ifdef XLA_ITSELF
#include "xla/hlo/evaluator/hlo_evaluator.h"
#include "xla/hlo/parser/hlo_parser.h"
#else
#include "xla/eval/program.h"
#endif

namespace xla {
namespace {

using Arguments = std::vector<const Literal*>;

struct Job {
  std::vector<Shape> parameters;
  std::function<Literal(const Arguments&)> run;
};

Job Parse(const std::string& text) {
#ifdef XLA_ITSELF
  const std::shared_ptr module = ParseAndReturnUnverifiedModule(text).value();
  return {module->entry_computation()->ComputeProgramShape().parameters(),
          [module](const Arguments& arguments) {
            HloEvaluator evaluator;
            evaluator.set_use_fast_path(true);
            return evaluator.Evaluate(*module, arguments).value();
          }};
#else
  const auto program =
      std::make_shared<eval::Program>(eval::Program::Parse(text).value());
  const auto& shapes = program->parameter_shapes();
  return {{shapes.begin(), shapes.end()},
          [program](const Arguments& arguments) {
            return program->Run(arguments).value();
          }};
#endif
}

std::string ReadFile(const std::string& path) {
  std::string bytes;
  TF_CHECK_OK(tsl::ReadFileToString(tsl::Env::Default(), path, &bytes));
  return bytes;
}

Work Prepare(const std::string& stem) {
  const Job job = Parse(ReadFile(stem + ".hlo"));
  const auto values = std::make_shared<std::vector<Literal>>();
  values->reserve(job.parameters.size());
  Arguments arguments;
  for (const Shape& shape : job.parameters) {
    const std::string bytes = ReadFile(absl::StrCat(stem, ".", values->size()));
    values->push_back(BorrowingLiteral(bytes.data(), shape).Clone());
    arguments.push_back(&values->back());
  }
#ifndef XLA_ITSELF
  Literal result = job.run(arguments);
  result =
      result.Relayout(LayoutUtil::GetDefaultLayoutForShape(result.shape()));
  TF_CHECK_OK(tsl::WriteStringToFile(
      tsl::Env::Default(), stem + ".out",
      absl::string_view(static_cast<const char*>(result.untyped_data()),
                        result.size_bytes())));
#endif
  return [job, values, arguments] { Use(job.run(arguments)); };
}

}  // namespace
}  // namespace xla

int main(int argc, char** argv) {
  CHECK_EQ(argc, 2) << "usage: fold FOLDER";
  xla::Rows rows;
  for (const auto& file : std::filesystem::directory_iterator(argv[1])) {
    std::filesystem::path stem = file.path();
    if (stem.extension() != ".hlo") continue;
    stem.replace_extension();
    rows.emplace_back(stem.filename(), [stem] { return xla::Prepare(stem); });
  }
  xla::Serve(rows);
}
