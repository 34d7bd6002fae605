#include "xla/tensorflow/checkpoint_writer.h"

#include <filesystem>
#include <string>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"
#include "xla/tensor_slice_util.h"

namespace xla::tf {
namespace {

using test::FailsWith;
using ::testing::HasSubstr;

class CheckpointWriterTest : public testing::Test {
 protected:
  absl::Status AddRows(absl::string_view spec, int shard = 0) {
    const TensorSlice slice = *TensorSlice::Parse(spec);
    return writer_.AddSlice("m", matrix_.shape(), slice,
                            *ReadSlice(matrix_, slice), shard);
  }

  const std::string prefix_ = test::ScratchPath("model");
  const Literal matrix_ =
      LiteralUtil::CreateR2<float>({{1, 2}, {3, 4}, {5, 6}});
  CheckpointWriter writer_ =
      CheckpointWriter::Create(prefix_, {.num_shards = 2}).value();
};

TEST_F(CheckpointWriterTest, SlicesInSeveralFilesReadBackAsOneVariable) {
  TF_ASSERT_OK(AddRows("2,1:-", 1));
  TF_ASSERT_OK(AddRows("0,2:-", 0));
  TF_ASSERT_OK(writer_.Commit());
  EXPECT_EQ(test::ReadFile(prefix_ + ".data-00001-of-00002").size(), 8);
  EXPECT_EQ(io::Load(prefix_ + ":m").value(), matrix_);
}

TEST_F(CheckpointWriterTest, ColumnMajorArrayKeepsItsValues) {
  TF_ASSERT_OK(writer_.Add("m", matrix_.Relayout(Layout({0, 1}))));
  TF_ASSERT_OK(writer_.Commit());
  EXPECT_EQ(io::Load(prefix_).value(), matrix_);
}

TEST_F(CheckpointWriterTest, TruePredIsWrittenAsOne) {
  const BorrowingLiteral preds("\2\0\xff", ShapeUtil::MakeShape(PRED, {3}));
  TF_ASSERT_OK(writer_.Add("p", preds));
  TF_ASSERT_OK(writer_.Commit());
  EXPECT_EQ(test::ReadFile(prefix_ + ".data-00000-of-00002"),
            test::FromHex("010001"));
}

TEST_F(CheckpointWriterTest, NoFileAppearsBeforeCommit) {
  TF_ASSERT_OK(writer_.Add("m", matrix_));
  EXPECT_FALSE(std::filesystem::exists(prefix_ + ".index"));
  EXPECT_FALSE(std::filesystem::exists(prefix_ + ".data-00000-of-00002"));
}

TEST_F(CheckpointWriterTest, OverlappingSlicesAreNotCommitted) {
  TF_ASSERT_OK(AddRows("0,2:-"));
  TF_ASSERT_OK(AddRows("1,2:-"));
  EXPECT_THAT(writer_.Commit(),
              FailsWith(HasSubstr("0,2:- and 1,2:- overlap")));
  EXPECT_FALSE(std::filesystem::exists(prefix_ + ".index"));
}

TEST_F(CheckpointWriterTest, RefusedArgumentsLeaveTheWriterUsable) {
  TF_ASSERT_OK(writer_.Add("a", matrix_));
  EXPECT_THAT(writer_.Add("a", matrix_), FailsWith(HasSubstr("taken")));
  EXPECT_THAT(writer_.Add("", matrix_), FailsWith(HasSubstr("empty")));
  EXPECT_THAT(writer_.Add("b", matrix_, 2), FailsWith(HasSubstr("no shard 2")));
  EXPECT_THAT(writer_.Add("b", Literal()), FailsWith(HasSubstr("no tensor")));
  EXPECT_THAT(writer_.AddSlice("b", matrix_.shape(),
                               *TensorSlice::Parse("0,1:-"), matrix_),
              FailsWith(HasSubstr("takes f32[1,2]")));
  TF_ASSERT_OK(writer_.Commit());
  EXPECT_EQ(io::Open(prefix_)->entries.size(), 1);
}

TEST_F(CheckpointWriterTest, SlicesOfOneNameMustAgree) {
  TF_ASSERT_OK(AddRows("0,2:-"));
  EXPECT_THAT(AddRows("0,2:-"), FailsWith(HasSubstr("that slice already")));
  EXPECT_THAT(writer_.Add("m", matrix_), FailsWith(HasSubstr("has slices")));
  EXPECT_THAT(writer_.AddSlice("m", ShapeUtil::MakeShape(F32, {9, 2}),
                               *TensorSlice::Parse("6,3:-"), matrix_),
              FailsWith(HasSubstr("of f32[3,2], not f32[9,2]")));
}

TEST_F(CheckpointWriterTest, NothingIsAddedAfterCommit) {
  TF_ASSERT_OK(writer_.Commit());
  EXPECT_THAT(writer_.Add("m", matrix_), FailsWith(HasSubstr("already")));
}

TEST_F(CheckpointWriterTest, OptionsOutOfRangeAreRefused) {
  EXPECT_THAT(CheckpointWriter::Create(prefix_, {.num_shards = 0}),
              FailsWith(HasSubstr("num_shards must be")));
}

}  // namespace
}  // namespace xla::tf
