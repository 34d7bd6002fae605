#include "xla/kernels/statistics.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "gtest/gtest.h"
#include "xla/base/parallel.h"
#include "xla/types.h"

namespace xla::internal {
namespace {

template <typename T>
Statistics Of(PrimitiveType type, const std::vector<T>& values) {
  return ComputeStatistics(type, values.data(), values.size());
}

TEST(StatisticsTest, NonFiniteValuesAreCountedApart) {
  const Statistics result = Of<float>(F32, {NAN, 4, -INFINITY, -1, 4, 1});
  EXPECT_EQ(result.finite_count, 4);
  EXPECT_EQ(result.nan_count, 1);
  EXPECT_EQ(result.infinity_count, 1);
  EXPECT_EQ(result.min, -1);
  EXPECT_EQ(result.max, 4);
  EXPECT_EQ(result.mean, 2);
  EXPECT_EQ(result.max_index, 1);
}

TEST(StatisticsTest, EmptyRunHasNoRange) {
  const Statistics result = Of<float>(F32, {});
  EXPECT_TRUE(std::isnan(result.mean));
  EXPECT_EQ(result.min_index, -1);
}

TEST(StatisticsTest, ExtremesOfWideIntegersAreExact) {
  const Statistics result = Of<int64_t>(S64, {INT64_MAX - 1, INT64_MAX, -1});
  EXPECT_EQ(result.max_index, 1);
  EXPECT_EQ(result.min, -1);
}

TEST(StatisticsTest, MeanOfTheLargestDoublesDoesNotOverflow) {
  const double largest = std::numeric_limits<double>::max();
  EXPECT_EQ(Of<double>(F64, {largest, largest}).mean, largest);
}

TEST(StatisticsTest, ComplexNumbersCountByModulus) {
  EXPECT_EQ(Of<complex64>(C64, {{3, -4}}).max, 5);
}

TEST(StatisticsTest, ResultDoesNotDependOnThreads) {
  std::vector<double> values(700'001);
  for (size_t i = 0; i < values.size(); ++i) values[i] = std::sin(i);
  values[400'000] = values[600'000] = -2;
  const Statistics threaded = Of(F64, values);
  const ScopedThreadLimit one_thread(1);
  EXPECT_EQ(Of(F64, values).mean, threaded.mean);
  EXPECT_EQ(threaded.min_index, 400'000);
  EXPECT_EQ(threaded.finite_count, values.size());
}

}  // namespace
}  // namespace xla::internal
