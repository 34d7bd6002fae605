#include "xla/base/logging.h"

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/support.h"
#include "xla/base/status_macros.h"

namespace xla {
namespace {

using ::testing::HasSubstr;

TEST(CheckTest, FailedComparisonPrintsBothValuesAndTheMessage) {
  const int8_t small = 65;
  EXPECT_DEATH(CHECK_LT(small, 3) << "in Get", "small < 3 .65 vs. 3. in Get");
}

#ifndef ABSL_LOG_CHECK_H_
TEST(CheckTest, MixedSignsCompareByValue) {
  const std::vector<int> empty;
  EXPECT_DEATH(CHECK_GE(-1, empty.size()), "-1 vs. 0");
}
#endif

TEST(CheckTest, OperandsAreEvaluatedOnce) {
  int calls = 0;
  CHECK_EQ(++calls, 1) << ++calls;
  EXPECT_EQ(calls, 1);
}

TEST(CheckTest, FailedStatusOrIsPrinted) {
  EXPECT_DEATH(CHECK_OK(absl::StatusOr<int>(absl::NotFoundError("gone"))),
               "NOT_FOUND: gone");
}

absl::StatusOr<int> Halve(int number) {
  TF_RET_CHECK(number % 2 == 0) << number << " is odd";
  return number / 2;
}

absl::StatusOr<int> Quarter(int number) {
  TF_ASSIGN_OR_RETURN(const int half, Halve(number));
  return Halve(half);
}

TEST(StatusMacrosTest, ValuesAndErrorsPassUp) {
  EXPECT_THAT(Quarter(8), test::IsOkAndHolds(2));
  EXPECT_THAT(Quarter(3), test::StatusIs(absl::StatusCode::kInternal,
                                         HasSubstr("== 0 3 is odd")));
}

TEST(LogTest, CountedMessagesAreEvaluatedOnlyWhenShown) {
  int first = 0;
  int every = 0;
  for (int i = 0; i < 7; ++i) {
    LOG_FIRST_N(INFO, 2) << ++first;
    LOG_EVERY_N(INFO, 3) << ++every;
  }
  EXPECT_EQ(first, 2);
  EXPECT_EQ(every, 3);
}

}  // namespace
}  // namespace xla
