// Prints the hit and false-alarm rates of the causes as a Markdown table, and
// examples of what went wrong on standard error.
//
//   bazel run //tests/study:cause_study -- [SEEDS [FIRST_SEED]]

#include <cstdint>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "tests/study/scenarios.h"

int main(int argc, char** argv) {
  int64_t seeds = 1500;
  uint64_t first_seed = 1000000;
  if (argc > 3 || (argc > 1 && !absl::SimpleAtoi(argv[1], &seeds)) ||
      (argc > 2 && !absl::SimpleAtoi(argv[2], &first_seed))) {
    std::cerr << "usage: cause_study [SEEDS [FIRST_SEED]]\n";
    return 2;
  }
  std::cout << "| Scenario | Trials | Named | Wrong cause |\n| --- | ---: | "
               "---: | ---: |\n";
  for (const xla::study::Result& result :
       xla::study::RunStudy(first_seed, seeds)) {
    const auto rate = [&](int64_t count) {
      return absl::StrFormat("%.2f%%", 100.0 * count / result.trials);
    };
    std::cout << absl::StrFormat(
        "| %s | %d | %s | %s |\n", result.scenario, result.trials,
        result.planted ? rate(result.hits) : "", rate(result.wrong));
    for (const std::string& example : result.examples) {
      std::cerr << example << "\n";
    }
  }
  return 0;
}
