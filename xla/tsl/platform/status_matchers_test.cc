#include "xla/tsl/platform/status_matchers.h"

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "xla/test_helpers.h"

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

}  // namespace
}  // namespace tsl::testing
