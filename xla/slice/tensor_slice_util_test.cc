#include "xla/tensor_slice_util.h"

#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"
#include "xla/slice/tensor_slice_boxes.h"

namespace xla {
namespace {

using test::FailsWith;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TensorSlice Slice(absl::string_view spec) { return *TensorSlice::Parse(spec); }

Literal Counting(absl::Span<const int64_t> dimensions) {
  Literal array(ShapeUtil::MakeShape(S32, dimensions));
  std::iota(array.data<int32_t>().begin(), array.data<int32_t>().end(), 0);
  return array;
}

absl::StatusOr<Literal> Reassemble(const Literal& whole,
                                   const std::vector<std::string>& specs) {
  std::vector<Shard> shards;
  shards.reserve(specs.size());
  for (const std::string& spec : specs) {
    shards.push_back({Slice(spec), *ReadSlice(whole, Slice(spec))});
  }
  return AssembleShards(whole.shape(), shards);
}

TEST(TensorSliceUtilTest, ReadsASliceOfAColumnMajorArray) {
  const Literal array = Counting({3, 4}).Relayout(Layout({0, 1}));
  EXPECT_EQ(ReadSlice(array, Slice("1,2:2,2")).value(),
            LiteralUtil::CreateR2<int32_t>({{6, 7}, {10, 11}}));
}

TEST(TensorSliceUtilTest, DynamicArrayEndsAtItsCurrentSize) {
  Literal array = Counting({4});
  array.SetDynamicSize(0, 2);
  EXPECT_EQ(ReadSlice(array, Slice("-")).value(), Counting({2}));
  EXPECT_THAT(ReadSlice(array, Slice("1,2")), FailsWith(HasSubstr("size 2")));
}

TEST(TensorSliceUtilTest, WritingLeavesTheRestAlone) {
  Literal array = Counting({2, 3});
  TF_ASSERT_OK(WriteSlice(LiteralUtil::CreateR2<int32_t>({{-1}, {-2}}),
                          Slice("-:1,1"), array));
  EXPECT_EQ(array, LiteralUtil::CreateR2<int32_t>({{0, -1, 2}, {3, -2, 5}}));
}

TEST(TensorSliceUtilTest, WritingRefusesAnotherShape) {
  Literal array = Counting({2, 3});
  EXPECT_THAT(WriteSlice(Counting({2}), Slice("-:1,1"), array),
              FailsWith(HasSubstr("takes s32[2,1], not s32[2]")));
}

TEST(TensorSliceUtilTest, UnevenSplitPutsTheLongerRunsFirst) {
  TF_ASSERT_OK_AND_ASSIGN(const auto shards,
                          SplitIntoShards(Counting({5, 2, 4}), {3, 1, 2}));
  std::vector<std::string> specs;
  specs.reserve(shards.size());
  for (const Shard& shard : shards) specs.push_back(shard.slice.ToString());
  EXPECT_THAT(specs, ElementsAre("0,2:-:0,2", "0,2:-:2,2", "2,2:-:0,2",
                                 "2,2:-:2,2", "4,1:-:0,2", "4,1:-:2,2"));
  EXPECT_EQ(
      AssembleShards(ShapeUtil::MakeShape(S32, {5, 2, 4}), shards).value(),
      Counting({5, 2, 4}));
}

TEST(TensorSliceUtilTest, SplitRefusesCountsThatDoNotFit) {
  EXPECT_THAT(SplitIntoShards(Counting({2}), {3}),
              FailsWith(HasSubstr("3 parts along dimension 0")));
  EXPECT_THAT(SplitIntoShards(Counting({2}), {0}),
              FailsWith(HasSubstr("0 parts")));
  EXPECT_THAT(SplitIntoShards(Counting({2}), {1, 1}),
              FailsWith(HasSubstr("2 counts")));
}

TEST(TensorSliceUtilTest, ScalarsAndEmptyArraysAssemble) {
  EXPECT_EQ(Reassemble(Counting({}), {""}).value(), Counting({}));
  EXPECT_EQ(Reassemble(Counting({0, 2}), {"-:0,1", "-:1,1"}).value(),
            Counting({0, 2}));
}

TEST(TensorSliceUtilTest, PinwheelThatNoStraightCutDividesAssembles) {
  const Literal whole = Counting({3, 3});
  EXPECT_EQ(
      Reassemble(whole, {"0,1:0,2", "0,2:2,1", "2,1:1,2", "1,2:0,1", "1,1:1,1"})
          .value(),
      whole);
}

TEST(TensorSliceUtilTest, GapIsNamed) {
  EXPECT_THAT(Reassemble(Counting({9, 5}), {"0,2:-", "5,4:-"}),
              FailsWith("the shards leave a gap at \"2,3:-\" of s32[9,5]"));
}

TEST(TensorSliceUtilTest, OverlapIsNamedWithBothShards) {
  EXPECT_THAT(
      Reassemble(Counting({9, 5}), {"0,4:-", "7,2:-", "3,4:-"}),
      FailsWith("shard 0 and shard 2 overlap in \"3,1:-\" of s32[9,5]"));
}

TEST(TensorSliceUtilTest, NothingIsReadOrAllocatedForAShapeWithAGap) {
  const LazyShard shard = {"a", Slice("0,1"), ShapeUtil::MakeShape(S32, {1}),
                           /*read=*/nullptr};
  EXPECT_THAT(AssembleLazyShards(ShapeUtil::MakeShape(S32, {int64_t{1} << 50}),
                                 {shard}),
              FailsWith(HasSubstr("gap")));
}

TEST(TensorSliceUtilTest, SearchesAgreeWithCountingEachElement) {
  constexpr int64_t kSide = 3;
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<Box> boxes(random() % 6);
    std::vector<int> covers(kSide * kSide);
    for (Box& box : boxes) {
      for (int d = 0; d < 2; ++d) {
        box.start.push_back(random() % kSide);
        box.limit.push_back(box.start[d] + 1 +
                            random() % (kSide - box.start[d]));
      }
      for (int64_t i = box.start[0]; i < box.limit[0]; ++i) {
        for (int64_t j = box.start[1]; j < box.limit[1]; ++j) {
          ++covers[i * kSide + j];
        }
      }
    }
    ASSERT_EQ(internal::FindOverlap(boxes).has_value(),
              *absl::c_max_element(covers) > 1);
    const auto gap =
        internal::FindGap(internal::WholeBox({kSide, kSide}), boxes);
    ASSERT_EQ(gap.has_value(), *absl::c_min_element(covers) == 0);
    for (const Box& box : boxes) {
      ASSERT_FALSE(gap && internal::IntersectBoxes(*gap, box));
    }
  }
}

}  // namespace
}  // namespace xla
