#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/shape.h"
#include "xla/shape_util.h"
#include "xla/thread_limit.h"

namespace xla {
namespace {

using Index = absl::Span<const int64_t>;

std::string Visited(const Shape& shape, Index base, Index count, Index incr) {
  std::string seen;
  ShapeUtil::ForEachIndexNoStatus(shape, base, count, incr, [&](Index index) {
    absl::StrAppend(&seen, absl::StrJoin(index, ""), " ");
    return true;
  });
  return seen;
}

TEST(ForEachIndexTest, WindowIsVisitedInMemoryOrder) {
  const Shape shape = ShapeUtil::MakeShapeWithDenseLayout(F32, {9, 9}, {0, 1});
  EXPECT_EQ(Visited(shape, {1, 2}, {2, 4}, {1, 3}), "12 22 15 25 ");
}

TEST(ForEachIndexTest, ZeroCountOrStepHoldsADimension) {
  const Shape shape(F32, {9, 9, 9});
  EXPECT_EQ(Visited(shape, {4, 5, 0}, {0, 3, 2}, {1, 0, 1}), "450 451 ");
}

TEST(ForEachIndexTest, ScalarHasOneIndexAndEmptyArrayNone) {
  EXPECT_EQ(Visited(Shape(F32), {}, {}, {}), " ");
  EXPECT_EQ(Visited(Shape(F32, {0}), {0}, {0}, {1}), "");
}

TEST(ForEachIndexTest, FalseEndsTheVisit) {
  int calls = 0;
  ShapeUtil::ForEachIndex(Shape(F32, {9}), [&](Index) { return ++calls < 3; });
  EXPECT_EQ(calls, 3);
}

TEST(ForEachIndexTest, ThreadsVisitEachIndexOnce) {
  for (const int threads : {1, 2, 5}) {
    const ScopedThreadLimit limit(threads);
    std::vector<std::atomic<int>> visits(size_t{61} * 67);
    ShapeUtil::ForEachIndexParallel(
        Shape(F32, {61, 67}), [&](Index index, int thread) {
          visits[index[0] * 67 + index[1]] += thread < threads ? 1 : 2;
          return true;
        });
    for (const std::atomic<int>& count : visits) ASSERT_EQ(count, 1);
  }
}

TEST(ForEachIndexTest, ThreadsReportTheFirstError) {
  const ScopedThreadLimit limit(4);
  const auto fail_late = [](Index index, int) -> absl::StatusOr<bool> {
    if (index[0] < 3000) return true;
    return absl::InternalError(absl::StrCat(index[0]));
  };
  EXPECT_THAT(
      ShapeUtil::ForEachIndexParallelWithStatus(Shape(F32, {9000}), fail_late),
      test::FailsWith("3000"));
}

}  // namespace
}  // namespace xla
