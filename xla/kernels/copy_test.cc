#include "xla/kernels/copy.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/kernels/test_support.h"

namespace xla::internal {
namespace {

using ::testing::ElementsAre;
using Numbers = std::vector<int64_t>;

XLA_TEST_ON_EACH_INSTRUCTION_SET(CopyTest);

// The elements that a view spans, and where index zero lies among them.
struct Footprint {
  int64_t origin = 0;
  int64_t size = 1;
};

Footprint FootprintOf(const Numbers& extents, const Strides& strides) {
  Footprint footprint;
  for (size_t i = 0; i < extents.size(); ++i) {
    const int64_t reach = (extents[i] - 1) * strides[i];
    footprint.origin -= std::min<int64_t>(reach, 0);
    footprint.size += std::abs(reach);
  }
  return footprint;
}

void CopyOneByOne(const Numbers& extents, size_t dimension, int64_t width,
                  const char* from, const int64_t* from_strides, char* to,
                  const int64_t* to_strides) {
  if (dimension == extents.size()) {
    std::memcpy(to, from, width);
    return;
  }
  for (int64_t i = 0; i < extents[dimension]; ++i) {
    CopyOneByOne(extents, dimension + 1, width,
                 from + i * from_strides[dimension] * width, from_strides,
                 to + i * to_strides[dimension] * width, to_strides);
  }
}

// Also checks that the gaps in the destination are left alone.
void ExpectCopies(const Numbers& extents, int64_t width, const Strides& from,
                  const Strides& to) {
  const Footprint in = FootprintOf(extents, from);
  const Footprint out = FootprintOf(extents, to);
  const std::string source = RandomBytes(in.size * width + 1);
  const char* origin = source.data() + 1 + in.origin * width;  // Misaligned.
  std::string expected(out.size * width + 64, '#');
  std::string actual = expected;
  const int64_t start = 33 + out.origin * width;
  CopyOneByOne(extents, 0, width, origin, from.data(), &expected[start],
               to.data());
  CopyStrided(extents, width, {origin, from}, {&actual[start], to});
  EXPECT_TRUE(actual == expected)
      << "extents " << absl::StrJoin(extents, ",") << " of width " << width
      << " from " << absl::StrJoin(from, ",") << " to "
      << absl::StrJoin(to, ",");
}

// Any order of dimensions, some of them padded or reversed.
Strides RandomStrides(Numbers extents, std::mt19937& random) {
  Numbers order(extents.size());
  std::iota(order.rbegin(), order.rend(), 0);
  if (random() % 3 != 0) std::shuffle(order.begin(), order.end(), random);
  for (int64_t& extent : extents) extent += random() % 6 == 0 ? 1 : 0;
  Strides strides = DenseStrides(extents, order);
  for (int64_t& stride : strides) stride *= random() % 8 == 0 ? -1 : 1;
  return strides;
}

TEST(StridesTest, FollowTheOrderOfDimensions) {
  EXPECT_THAT(RowMajorStrides({2, 3, 4}), ElementsAre(12, 4, 1));
  EXPECT_THAT(DenseStrides({2, 3, 4}, {1, 0, 2}), ElementsAre(3, 1, 6));
}

TEST_P(CopyTest, TransposesAMatrix) {
  const std::array<float, 6> in = {1, 2, 3, 4, 5, 6};
  std::array<float, 6> out = {};
  CopyStrided({2, 3}, sizeof(float), {in.data(), {3, 1}}, {out.data(), {1, 2}});
  EXPECT_THAT(out, ElementsAre(1, 4, 2, 5, 3, 6));
}

TEST_P(CopyTest, EmptyArrayWritesNothing) {
  std::string out = "kept";
  CopyStrided({4, 0}, 1, {nullptr, {1, 1}}, {out.data(), {1, 1}});
  CopyBytes(nullptr, out.data(), 0);
  EXPECT_EQ(out, "kept");
}

TEST_P(CopyTest, TransposesEverySizeAroundTheVectorTiles) {
  const Numbers sizes = {2, 3, 4, 5, 8, 15, 16, 17, 32, 33, 70, 300};
  for (const int64_t width : {1, 2, 4, 8, 16}) {
    for (const int64_t rows : sizes) {
      for (const int64_t columns : sizes) {
        ExpectCopies({rows, columns}, width, {columns, 1}, {1, rows});
      }
    }
  }
}

TEST_P(CopyTest, CopiesRowsOfEveryLength) {
  for (int64_t length = 1; length < 300; ++length) {
    ExpectCopies({3, length}, 1, {length + 5, 1}, {length + 2, 1});
  }
}

TEST_P(CopyTest, RandomViewsAgreeWithCopyingOneByOne) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 1000; ++trial) {
    Numbers extents(random() % 7);
    const Numbers limits = {0, 9000, 200, 40, 14, 8, 6};
    for (int64_t& extent : extents) {
      extent = 1 + random() % (random() % 4 == 0 ? 4 : limits[extents.size()]);
    }
    const int64_t width =
        trial % 2 == 0 ? 1 << random() % 5 : 1 + random() % 16;
    Strides from = RandomStrides(extents, random);
    for (int64_t& stride : from) stride *= random() % 8 == 0 ? 0 : 1;
    ExpectCopies(extents, width, from, RandomStrides(extents, random));
  }
}

TEST_P(CopyTest, LargeCopiesAreSplitWithoutGaps) {
  ExpectCopies({777, 1031}, 4, {1031, 1}, {1, 777});
  ExpectCopies({300007, 3}, 4, {3, 1}, {1, 300007});
  ExpectCopies({601, 499}, 8, {0, 1}, {499, 1});
  ExpectCopies({300007}, 16, {0}, {1});
  ExpectCopies({300007}, 16, {1}, {1});
}

TEST_P(CopyTest, StreamedTranspositionsKeepTheEndsOfTheirRows) {
  ExpectCopies({1501, 1409}, 4, {1409, 1}, {1, 1503});
  ExpectCopies({731, 727}, 16, {727, 1}, {1, 733});
  ExpectCopies({3, 601, 599}, 8, {601 * 599, 599, 1}, {601 * 599, 1, 601});
}

TEST_P(CopyTest, RankSixtyFourIsCopied) {
  Numbers extents(64, 1);
  for (int i = 0; i < 64; i += 5) extents[i] = 2;
  Numbers column_major(64);
  std::iota(column_major.begin(), column_major.end(), 0);
  ExpectCopies(extents, 2, RowMajorStrides(extents),
               DenseStrides(extents, column_major));
}

TEST(CopyDeathTest, MissingStrideIsNamed) {
  EXPECT_DEATH(CopyStrided({2, 2}, 4, {nullptr, {1}}, {nullptr, {2, 1}}),
               "CopyStrided got 2 extents, 1 and 2 strides");
}

}  // namespace
}  // namespace xla::internal
