#include "absl/strings/str_join.h"
#include "gtest/gtest.h"
#include "tests/study/scenarios.h"

namespace xla::study {
namespace {

TEST(CauseStudyTest, PlantedFaultsAreNamedAndOthersGetNoCause) {
  Result faults;
  Result all;
  for (const Result& result : RunStudy(/*first_seed=*/1, /*seeds=*/200)) {
    SCOPED_TRACE(result.scenario + "\n" + absl::StrJoin(result.examples, "\n"));
    EXPECT_GT(result.trials, 100);
    EXPECT_LE(result.wrong, 1);
    all.trials += result.trials;
    all.wrong += result.wrong;
    if (!result.planted) continue;
    EXPECT_GE(result.hits, 0.97 * result.trials);
    faults.trials += result.trials;
    faults.hits += result.hits;
  }
  EXPECT_GE(faults.hits, 0.99 * faults.trials);
  EXPECT_LT(all.wrong, 0.001 * all.trials);
}

}  // namespace
}  // namespace xla::study
