#include "xla/dlpack/dlpack.h"

#include <memory>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/literal_parser.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

Literal Parse(absl::string_view text) { return ParseLiteral(text).value(); }

// A tensor as another framework would hand it over.
class ImportTest : public testing::Test {
 protected:
  DLManagedTensor* Tensor(std::vector<int64_t> sizes,
                          std::vector<int64_t> strides) {
    sizes_ = std::move(sizes);
    strides_ = std::move(strides);
    managed_.dl_tensor = {data_,
                          {kDLCPU, 0},
                          static_cast<int>(sizes_.size()),
                          {kDLInt, 32, 1},
                          sizes_.data(),
                          strides_.empty() ? nullptr : strides_.data(),
                          0};
    managed_.manager_ctx = &deletions_;
    managed_.deleter = [](DLManagedTensor* self) {
      ++*static_cast<int*>(self->manager_ctx);
    };
    return &managed_;
  }

  int32_t data_[6] = {1, 2, 3, 4, 5, 6};
  int deletions_ = 0;

 private:
  std::vector<int64_t> sizes_;
  std::vector<int64_t> strides_;
  DLManagedTensor managed_ = {};
};

TEST_F(ImportTest, AnyNonzeroBoolIsTrue) {
  DLManagedTensor* tensor = Tensor({3}, {4});
  tensor->dl_tensor.dtype = {/*kDLBool*/ 6, 8, 1};
  EXPECT_EQ(*FromDLPack(tensor).value(), Parse("pred[3] {1, 1, 1}"));
}

TEST_F(ImportTest, BorrowsUntilTheLiteralEnds) {
  auto array = FromDLPack(Tensor({2, 3}, {})).value();
  EXPECT_EQ(*array, Parse("s32[2,3] {{1,2,3},{4,5,6}}"));
  EXPECT_EQ(array->untyped_data(), data_);
  EXPECT_EQ(deletions_, 0);
  array.reset();
  EXPECT_EQ(deletions_, 1);
}

TEST_F(ImportTest, TransposedStridesBecomeALayout) {
  const auto array = FromDLPack(Tensor({3, 1, 2}, {1, -77, 3})).value();
  EXPECT_EQ(*array, Parse("s32[3,1,2] {{{1,4}},{{2,5}},{{3,6}}}"));
  EXPECT_EQ(array->untyped_data(), data_);
}

TEST_F(ImportTest, GapsAndRepeatsAreCopiedAndTheTensorIsReleased) {
  const auto array = FromDLPack(Tensor({2, 3}, {0, 2})).value();
  EXPECT_EQ(deletions_, 1);
  EXPECT_EQ(*array, Parse("s32[2,3] {{1,3,5},{1,3,5}}"));
}

TEST_F(ImportTest, NegativeStridesStartAtTheByteOffset) {
  DLTensor& tensor = Tensor({3}, {-2})->dl_tensor;
  tensor.byte_offset = 20;
  EXPECT_EQ(*BorrowDLTensor(tensor).value(), Parse("s32[3] {6,4,2}"));
  EXPECT_EQ(deletions_, 0);
}

TEST_F(ImportTest, UnalignedElementsAreCopied) {
  DLTensor& tensor = Tensor({1}, {})->dl_tensor;
  tensor.byte_offset = 3;
  EXPECT_THAT(BorrowDLTensor(tensor).value()->data<int32_t>(),
              ElementsAre(512));
}

TEST_F(ImportTest, EmptyTensorNeedsNoData) {
  DLTensor& tensor = Tensor({0, 3}, {3, 1})->dl_tensor;
  tensor.data = nullptr;
  EXPECT_EQ(BorrowDLTensor(tensor).value()->shape().ToString(), "s32[0,3]");
}

TEST_F(ImportTest, RefusedTensorIsStillReleased) {
  DLManagedTensor* tensor = Tensor({6}, {});
  tensor->dl_tensor.device.device_type = kDLCUDA;
  EXPECT_THAT(FromDLPack(tensor), FailsWith(HasSubstr("move it to the CPU")));
  EXPECT_EQ(deletions_, 1);
}

TEST_F(ImportTest, MalformedTensorsAreErrors) {
  EXPECT_FALSE(FromDLPack(Tensor({-1}, {})).ok());
  EXPECT_FALSE(FromDLPack(Tensor({INT64_MIN}, {})).ok());
  EXPECT_THAT(FromDLPack(Tensor({3}, {INT64_MIN})),
              FailsWith(HasSubstr("overflow")));
  DLManagedTensor* vectors = Tensor({1}, {});
  vectors->dl_tensor.dtype.lanes = 4;
  EXPECT_THAT(FromDLPack(vectors), FailsWith(HasSubstr("lanes 4")));
  EXPECT_THAT(FromDLPack(static_cast<DLManagedTensor*>(nullptr)),
              FailsWith(HasSubstr("null")));
}

TEST(ExportTest, SharesTheElementsAndKeepsThemAlive) {
  auto array =
      std::make_shared<Literal>(Parse("f32[2,3]{0,1} {{1,2,3},{4,5,6}}"));
  DLManagedTensor* managed = ToDLPack(array).value();
  const DLTensor& tensor = managed->dl_tensor;
  EXPECT_EQ(tensor.data, array->untyped_data());
  EXPECT_EQ(tensor.dtype.code, kDLFloat);
  EXPECT_THAT(absl::MakeSpan(tensor.shape, tensor.ndim), ElementsAre(2, 3));
  EXPECT_THAT(absl::MakeSpan(tensor.strides, tensor.ndim), ElementsAre(1, 2));
  EXPECT_EQ(array.use_count(), 2);
  managed->deleter(managed);
  EXPECT_EQ(array.use_count(), 1);
}

TEST(ExportTest, DynamicArrayEndsAtItsSizes) {
  const auto array =
      FromDLPack(ToDLPack(Parse("s32[2,<=3](2,1) {{1},{2}}")).value());
  EXPECT_EQ(*array.value(), Parse("s32[2,1] {{1},{2}}"));
}

TEST(ExportTest, NarrowElementsArePackedLowBitsFirst) {
  DLManagedTensor* managed = ToDLPack(Parse("s4[3] {1, -1, 2}")).value();
  EXPECT_EQ(test::ToHex({static_cast<char*>(managed->dl_tensor.data), 2}),
            "f102");
  managed->deleter(managed);
}

TEST(ExportTest, TupleIsAnError) {
  EXPECT_FALSE(ToDLPack(Parse("(f32[] 1)")).ok());
}

TEST(DLPackTest, EveryTypeGoesThereAndBack) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    const Literal array = MakeFakeLiteral(ShapeUtil::MakeShapeWithDenseLayout(
                                              type.type, {3, 5}, {0, 1}))
                              .value();
    EXPECT_EQ(*FromDLPack(ToDLPack(array.Clone()).value()).value(), array);
  }
}

#if XLIT_HAS_VERSIONED_DLPACK
TEST(VersionedTest, NarrowElementsAreSharedPadded) {
  const auto array = std::make_shared<Literal>(Parse("s4[3] {1, -1, 2}"));
  DLManagedTensorVersioned* managed = ToVersionedDLPack(array).value();
  EXPECT_EQ(managed->flags, 4U);
  EXPECT_EQ(FromDLPack(managed).value()->untyped_data(), array->untyped_data());
}

TEST(VersionedTest, ConstantArrayIsReadOnly) {
  DLManagedTensorVersioned* managed =
      ToReadOnlyDLPack(std::make_shared<const Literal>(Parse("f32[] 1")))
          .value();
  EXPECT_EQ(managed->flags, DLPACK_FLAG_BITMASK_READ_ONLY);
  managed->deleter(managed);
}

TEST(VersionedTest, OtherMajorVersionIsRefused) {
  DLManagedTensorVersioned* managed =
      ToVersionedDLPack(Parse("f32[] 1")).value();
  managed->version.major = 99;
  EXPECT_THAT(FromDLPack(managed), FailsWith(HasSubstr("DLPack 99")));
}
#endif

TEST_F(ImportTest, TwoLanesOfFourBitsLengthenTheLastDimension) {
  data_[0] = 0x7f004321;
  DLManagedTensor* tensor = Tensor({2, 1}, {3, 1});
  tensor->dl_tensor.dtype = {17, 4, 2};
  EXPECT_EQ(*FromDLPack(tensor).value(),
            Parse("f4e2m1fn[2,2] {{0.5, 1}, {-6, 6}}"));
}

}  // namespace
}  // namespace xla
