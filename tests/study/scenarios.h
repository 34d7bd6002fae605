// Measures how often diff::Compare names the cause of a planted fault, and how
// often it names one where there is none.

#ifndef TESTS_STUDY_SCENARIOS_H_
#define TESTS_STUDY_SCENARIOS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "xla/diff/report.h"

namespace xla::study {

struct Result {
  std::string scenario;
  // Empty where no cause is right.
  std::optional<diff::CauseKind> planted;
  int64_t trials = 0;  // Those in which the arrays differed.
  int64_t hits = 0;    // The planted cause was named.
  int64_t wrong = 0;   // Another was named.
  // The seeds and reports of the first few misses and wrong causes.
  std::vector<std::string> examples;
};

// Runs each scenario with the seeds from `first_seed` on.
std::vector<Result> RunStudy(uint64_t first_seed, int64_t seeds);

}  // namespace xla::study

#endif  // TESTS_STUDY_SCENARIOS_H_
