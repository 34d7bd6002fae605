#include "xla/tsl/platform/status_matchers.h"

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "xla/test_helpers.h"
#include "xla/tsl/platform/status_macros.h"

namespace tsl::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(StatusMatchersTest, StatusIsChecksTheCodeAndTheMessage) {
  const absl::Status status = absl::NotFoundError("no such entry");
  EXPECT_THAT(status, StatusIs(error::NOT_FOUND));
  EXPECT_THAT(status, StatusIs(error::NOT_FOUND, "no such entry"));
  EXPECT_THAT(status, Not(StatusIs(error::INTERNAL)));
  EXPECT_THAT(status, Not(StatusIs(error::NOT_FOUND, HasSubstr("file"))));
}

TEST(StatusMatchersTest, IsOkAndHoldsChecksTheValue) {
  const absl::StatusOr<int> three = 3;
  EXPECT_IS_OK(three);
  EXPECT_THAT(three, IsOkAndHolds(3));
  EXPECT_THAT(three, Not(IsOkAndHolds(4)));
}

TEST(StatusMatchersTest, ErrorHoldsNothing) {
  const absl::StatusOr<int> failed = absl::InternalError("broken");
  EXPECT_IS_NOT_OK(failed);
  EXPECT_THAT(failed, Not(IsOkAndHolds(::testing::_)));
}

TEST(StatusMatchersTest, StatusIsDescribesItsMatchers) {
  EXPECT_THAT(::testing::DescribeMatcher<absl::Status>(
                  StatusIs(error::NOT_FOUND, HasSubstr("key"))),
              HasSubstr(R"(whose message has substring "key")"));
}

absl::StatusOr<int> Sum(const absl::Status& first,
                        const absl::StatusOr<std::pair<int, int>>& terms) {
  RETURN_IF_ERROR(first) << "at step " << 1;
  ASSIGN_OR_RETURN((const auto [a, b]), terms, _ << "in the terms");
  ASSIGN_OR_RETURN(const int c, absl::StatusOr<int>(100));
  return a + b + c;
}

TEST(StatusMacrosTest, ErrorsPassUpWithWhatIsStreamed) {
  const absl::Status lost = absl::DataLossError("lost");
  ASSERT_OK_AND_ASSIGN(const int sum, Sum({}, std::pair(1, 2)));
  EXPECT_EQ(sum, 103);
  EXPECT_THAT(Sum(lost, lost), StatusIs(error::DATA_LOSS, "lost; at step 1"));
  EXPECT_THAT(Sum({}, lost), StatusIs(error::DATA_LOSS, "lost; in the terms"));
}

}  // namespace
}  // namespace tsl::testing
