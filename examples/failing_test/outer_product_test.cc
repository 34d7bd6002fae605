// A test that fails, to show what a failure looks like.

#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/testing/fixture.h"

namespace xla {
namespace {

// Should give result[i, j] = x[i] * y[j], but has i and j the wrong way round.
Literal OuterProduct(const Literal& x, const Literal& y) {
  Literal result(
      ShapeUtil::MakeShape(F32, {x.element_count(), y.element_count()}));
  for (int64_t i = 0; i < x.element_count(); ++i) {
    for (int64_t j = 0; j < y.element_count(); ++j) {
      result.Set<float>({j, i}, x.Get<float>({i}) * y.Get<float>({j}));
    }
  }
  return result;
}

TEST(OuterProductTest, MatchesTheReference) {
  const Shape vector = ShapeUtil::MakeShape(F32, {8});
  const Literal x = fixture::RandomNormal(vector, /*seed=*/1);
  const Literal y = fixture::RandomNormal(vector, /*seed=*/2);
  EXPECT_THAT(
      OuterProduct(x, y),
      fixture::MatchesGolden("examples/failing_test/outer_product.txt"));
}

}  // namespace
}  // namespace xla
