// One array of more than 2^32 elements, as a vector and as a matrix. An index
// or a size that passes through 32 bits anywhere gives a wrong value here.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "tests/support/support.h"
#include "xla/diff/diff.h"
#include "xla/io/io.h"
#include "xla/literal.h"
#include "xla/shape_util.h"
#include "xla/tensor_slice_util.h"

namespace xla {
namespace {

using Index = std::vector<int64_t>;

constexpr int64_t kSide = 65539;
constexpr int64_t kCount = kSide * kSide;
constexpr int64_t k2To31 = int64_t{1} << 31;
constexpr int64_t k2To32 = int64_t{1} << 32;
constexpr int64_t kLandmarks[] = {0,          k2To31 - 1, k2To31,
                                  k2To32 - 1, k2To32,     kCount - 1};

// Each element is its position modulo this prime, which no power of two keeps.
constexpr int64_t kPeriod = 251;
constexpr int64_t kBlock = kPeriod << 12;

// The elements from the `first` on, in as many whole periods as fit the cache.
std::vector<uint8_t> BlockFrom(int64_t first) {
  std::vector<uint8_t> block(kBlock);
  for (uint8_t& value : block) value = first++ % kPeriod;
  return block;
}

// Whether all of `array` is the elements from the `first` on.
bool HasElementsFrom(const LiteralBase& array, int64_t first) {
  const std::vector<uint8_t> block = BlockFrom(first);
  const absl::Span<const uint8_t> values = array.data<uint8_t>();
  for (size_t done = 0; done < values.size(); done += kBlock) {
    const auto part = values.subspan(done, kBlock);
    if (std::memcmp(part.data(), block.data(), part.size()) != 0) return false;
  }
  return !values.empty();
}

class LargeArrayTest : public testing::TestWithParam<Index> {
 protected:
  LargeArrayTest() {
    const std::vector<uint8_t> block = BlockFrom(0);
    uint8_t* const values = array_.data<uint8_t>().data();
    for (int64_t done = 0; done < kCount; done += kBlock) {
      std::memcpy(values + done, block.data(), std::min(kBlock, kCount - done));
    }
  }

  static Index IndexAt(int64_t position) {
    if (GetParam().size() == 1) return {position};
    return {position / kSide, position % kSide};
  }

  // From the element at `position` to the end of its row, or at most `count`.
  static TensorSlice RunFrom(int64_t position, int64_t count) {
    std::vector<TensorSlice::Extent> extents;
    for (const int64_t start : IndexAt(position)) extents.push_back({start, 1});
    extents.back().length =
        std::min(count, GetParam().back() - extents.back().start);
    return TensorSlice::Create(extents).value();
  }

  Literal array_{ShapeUtil::MakeShape(U8, GetParam())};
};

TEST_P(LargeArrayTest, Slices) {
  for (const int64_t position : kLandmarks) {
    EXPECT_EQ(array_.Get<uint8_t>(IndexAt(position)), position % kPeriod);
    const Literal run = ReadSlice(array_, RunFrom(position, 9)).value();
    EXPECT_TRUE(HasElementsFrom(run, position)) << position;
  }
  const Literal most = array_.Slice(IndexAt(kSide), GetParam());
  EXPECT_EQ(most.element_count(), kCount - kSide);
  EXPECT_TRUE(HasElementsFrom(most, kSide));
}

TEST_P(LargeArrayTest, Converts) {
  const Literal halves = array_.Convert(F16).value();
  for (const int64_t position : kLandmarks) {
    EXPECT_EQ(static_cast<float>(halves.Get<half>(IndexAt(position))),
              position % kPeriod);
  }
  array_ = Literal();
  const Literal back = halves.Convert(U8).value();
  EXPECT_EQ(back.element_count(), kCount);
  EXPECT_TRUE(HasElementsFrom(back, 0));
}

TEST_P(LargeArrayTest, Compares) {
  Literal other = array_.Clone();
  EXPECT_TRUE(other == array_);
  EXPECT_TRUE(diff::Compare(array_, other)->equal());
  std::vector<Index> changed;
  // From the end, so that the first change is the only one, and beyond 2^32.
  for (const int64_t position :
       {kCount - 1, k2To32, k2To32 - 1, k2To31, k2To31 - 1}) {
    other.Set<uint8_t>(changed.emplace_back(IndexAt(position)), kPeriod);
    EXPECT_FALSE(other == array_);
  }
  // A report takes a byte for each element, and for each index of a dimension.
  // For the vector, that would be 17 GB with the arrays.
  if (GetParam().size() == 1) return;
  const diff::EntryReport report = diff::Compare(array_, other)->entries.at(0);
  EXPECT_EQ(report.elements, kCount);
  EXPECT_EQ(report.mismatches, changed.size());
  std::vector<Index> found;
  found.reserve(report.worst.size());
  for (const diff::Mismatch& mismatch : report.worst) {
    found.push_back(mismatch.index);
  }
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(changed));
}

TEST_P(LargeArrayTest, GoesThroughNpy) {
  const std::string path = test::ScratchPath("large.npy");
  const absl::Cleanup remove = [&] { std::filesystem::remove(path); };
  TF_ASSERT_OK(io::Save(array_, path));
  constexpr int64_t kHeaderBytes = 128;
  EXPECT_EQ(std::filesystem::file_size(path), kHeaderBytes + kCount);
  const io::Entry entry = io::OpenEntry(path).value();
  for (const int64_t position : kLandmarks) {
    EXPECT_TRUE(
        HasElementsFrom(entry.Read(RunFrom(position, 9)).value(), position))
        << position;
  }
  const Literal loaded = entry.Read().value();
  EXPECT_EQ(loaded.shape(), array_.shape());
  EXPECT_TRUE(HasElementsFrom(loaded, 0));
}

INSTANTIATE_TEST_SUITE_P(Ranks, LargeArrayTest,
                         testing::Values(Index{kCount}, Index{kSide, kSide}));

}  // namespace
}  // namespace xla
