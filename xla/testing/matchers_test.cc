#include "xla/testing/matchers.h"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest-spi.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"
#include "xla/testing/fixture.h"

namespace xla::fixture {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Literal Scalar(float value) { return LiteralUtil::CreateR0(value); }
Literal Pair(float a, float b) {
  return LiteralUtil::MakeTupleOwned(Scalar(a), Scalar(b));
}

io::Archive ArchiveOf(const std::map<std::string, float>& scalars) {
  io::Archive archive;
  for (const auto& [name, value] : scalars) {
    archive.entries.emplace_back(name, Scalar(value));
  }
  return archive;
}

// Gives each test an empty folder for its outputs, which is also its source
// tree.
class MatchersTest : public ::testing::Test {
 protected:
  MatchersTest() {
    std::filesystem::create_directories(folder_);
    setenv("TEST_UNDECLARED_OUTPUTS_DIR", folder_.c_str(), /*overwrite=*/1);
  }
  ~MatchersTest() override {
    unsetenv("XLIT_UPDATE_GOLDENS");
    unsetenv("BUILD_WORKSPACE_DIRECTORY");
  }

  void UpdateGoldens() {
    setenv("XLIT_UPDATE_GOLDENS", "1", /*overwrite=*/1);
    setenv("BUILD_WORKSPACE_DIRECTORY", folder_.c_str(), /*overwrite=*/1);
  }

  static io::ReadOptions WithShape(const Shape& shape) {
    io::ReadOptions options;
    options.shape = shape;
    return options;
  }

  std::string In(absl::string_view name) const {
    return absl::StrCat(folder_, "/", name);
  }

  const std::string folder_ = test::ScratchPath(
      ::testing::UnitTest::GetInstance()->current_test_info()->name());
  const diff::Tolerance half_ = diff::Tolerance().Abs(0.5);
};

TEST_F(MatchersTest, TypesMayDifferOnlyWithATolerance) {
  const Literal two = LiteralUtil::CreateR0<int8_t>(2);
  TF_ASSERT_OK(io::Save(two, In("two.npy")));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(2), Equals(two)),
                          "the types differ");
  EXPECT_THAT(Scalar(2), Not(MatchesGolden(In("two.npy"))));
  EXPECT_THAT(Scalar(2), Near(two, diff::Tolerance().Ulps(0)));
  EXPECT_THAT(Scalar(2), MatchesGolden(In("two.npy"), half_));
}

TEST_F(MatchersTest, CompareAnyKindOfLiteral) {
  const Literal pair = Pair(1, 2);
  EXPECT_THAT(LiteralSlice(pair, {1}), Equals(Scalar(2)));
  EXPECT_THAT(pair, Not(Equals(Pair(1, 2.25))));
  EXPECT_THAT(pair, Near(Pair(1, 2.25), half_));
  EXPECT_TRUE(std::filesystem::is_empty(folder_));
}

TEST_F(MatchersTest, AFailurePrintsTheCauseAndNotEveryValue) {
  const Literal values = Random(ShapeUtil::MakeShape(F32, {64, 64}), 1);
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(values.Transpose({1, 0}), Equals(values)),
                          "Cause (transposed)");
  EXPECT_EQ(::testing::PrintToString(values), "f32[64,64]");
}

TEST_F(MatchersTest, EachFailureSavesTheValueAndThePage) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(1), Equals(Scalar(2))),
                          "ThePage.html");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Pair(3, 4), Equals(Scalar(2))),
                          "ThePage.2.html");
  const std::string stem =
      In("MatchersTest.EachFailureSavesTheValueAndThePage");
  EXPECT_THAT(test::ReadFile(stem + ".html"),
              HasSubstr("1 of 1 element differs"));
  EXPECT_EQ(Load(stem + ".actual.pb"), Scalar(1));
  EXPECT_EQ(Load(stem + ".2.actual.pb"), Pair(3, 4));
}

TEST_F(MatchersTest, ANameChoosesNoOutputPath) {
  const std::string name = "../escaped";
  TF_ASSERT_OK(io::Save(ArchiveOf({{name, 1}}), In("golden.npz")));
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(ArchiveOf({{name, 2}}), MatchesGolden(In("golden.npz"))),
      "Path.actual.safetensors");
  EXPECT_EQ(
      Load(In("MatchersTest.ANameChoosesNoOutputPath.actual.safetensors:" +
              name)),
      Scalar(2));
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(In(".."))) {
    EXPECT_THAT(file.path().string(), Not(HasSubstr("escaped")));
  }
}

TEST_F(MatchersTest, AMissingGoldenFileFailsEvenUnderNot) {
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(Scalar(1), Not(MatchesGolden("none.txt"))),
      "none.txt: no such file");
}

TEST_F(MatchersTest, AGoldenMismatchSaysHowToUpdate) {
  TF_ASSERT_OK(io::Save(Scalar(1), In("golden.txt")));
  EXPECT_THAT(Scalar(1.25), MatchesGolden(In("golden.txt"), half_));
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(Scalar(2), MatchesGolden(In("golden.txt"))),
      "XLIT_UPDATE_GOLDENS=1 bazel run //xla/testing:matchers_test");
}

TEST_F(MatchersTest, ARawGoldenFileIsRowMajorWhateverTheValuesLayout) {
  const Literal matrix = LiteralUtil::CreateR2<float>({{1, 2}, {3, 4}});
  const Layout columns = LayoutUtil::MakeLayout({0, 1});
  TF_ASSERT_OK(io::Save(matrix, In("golden.raw")));
  const auto golden =
      MatchesGolden(In("golden.raw"), {}, WithShape(matrix.shape()));
  EXPECT_THAT(matrix.Relayout(columns), golden);
  EXPECT_THAT(matrix.Transpose({1, 0}).Relayout(columns), Not(golden));
}

TEST_F(MatchersTest, ARawGoldenFileNeedsAShapeAlsoForAnUpdate) {
  TF_ASSERT_OK(io::Save(Scalar(1), In("golden.raw")));
  EXPECT_NONFATAL_FAILURE(
      ::testing::Value(Scalar(1), MatchesGolden(In("golden.raw"))),
      "(io::ReadOptions::shape)");
  UpdateGoldens();
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(2), MatchesGolden("golden.raw")),
                          "(io::ReadOptions::shape)");
  EXPECT_EQ(Load(In("golden.raw"), "f32[]"), Scalar(1));
}

TEST_F(MatchersTest, ARawGoldenFileHoldsADynamicArrayUpToItsSize) {
  Literal vector = LiteralUtil::CreateR1<float>({1, 2, 3});
  vector.SetDynamicSize(0, 2);
  const io::ReadOptions two = WithShape(ShapeUtil::MakeShape(F32, {2}));
  UpdateGoldens();
  EXPECT_THAT(vector, MatchesGolden("golden.raw", {}, two));
  unsetenv("XLIT_UPDATE_GOLDENS");
  EXPECT_THAT(vector, MatchesGolden(In("golden.raw"), {}, two));
}

TEST_F(MatchersTest, AnUpdateWritesANewFileAndLeavesAPassingOneAlone) {
  UpdateGoldens();
  EXPECT_THAT(Scalar(1), MatchesGolden("golden.txt", half_));
  EXPECT_THAT(Scalar(1.25), MatchesGolden("golden.txt", half_));
  EXPECT_EQ(Load(In("golden.txt")), Scalar(1));
}

TEST_F(MatchersTest, ASecondValueForOneGoldenFailsAndTheFirstStays) {
  TF_ASSERT_OK(io::Save(ArchiveOf({{"a", 1}, {"b", 0}}), In("golden.npz")));
  UpdateGoldens();
  for (const char* location : {"golden.npz:a", "golden.npz:b", "new.txt"}) {
    EXPECT_THAT(Scalar(1), MatchesGolden(location));
    EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(2), MatchesGolden(location)),
                            "already matched another value");
    EXPECT_EQ(Load(In(location)), Scalar(1));
  }
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(ArchiveOf({{"a", 1}, {"c", 1}}), MatchesGolden("golden.npz")),
      "golden.npz:b: this run has already matched");
}

TEST_F(MatchersTest, NothingIsUpdatedUnderNot) {
  TF_ASSERT_OK(io::Save(Scalar(1), In("golden.txt")));
  const auto golden = [&] { return MatchesGolden(In("golden.txt")); };
  UpdateGoldens();
  EXPECT_THAT(Scalar(2), Not(golden()));
  EXPECT_FALSE(::testing::Value(Scalar(2), golden()));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(1), Not(golden())),
                          "is not equal");
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(Scalar(2), Not(::testing::AllOf(golden(), ::testing::_))),
      "is not equal");
  EXPECT_EQ(Load(In("golden.txt")), Scalar(1));
}

TEST_F(MatchersTest, AnUpdateKeepsTheTypeAndTheTitle) {
  const std::string path =
      test::WriteScratch("golden.txt", "Table 3\n# Checked.\nf64[]\n(): 0.1\n");
  UpdateGoldens();
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(2), MatchesGolden(path)),
                          "keeps the element type");
  EXPECT_THAT(Scalar(2), MatchesGolden(path, half_));
  EXPECT_EQ(test::ReadFile(path), "Table 3\n# Checked.\nf64[]\n(): 2\n");
}

TEST_F(MatchersTest, AnUpdateDoesNotDropACommentAmongTheValues) {
  const std::string text = "f32[]\n(): 1  # By hand.\n";
  const std::string path = test::WriteScratch("golden.txt", text);
  UpdateGoldens();
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(2), MatchesGolden(path)),
                          "the comments");
  EXPECT_EQ(test::ReadFile(path), text);
}

TEST_F(MatchersTest, AnUpdateDoesNotStoreWhatTheOptionsReinterpret) {
  const Literal one = LiteralUtil::CreateR0<uint16_t>(0x3f80);
  TF_ASSERT_OK(io::Save(one, In("golden.npz:w")));
  TF_ASSERT_OK(io::Save(one, In("golden.npz:ids")));
  io::ReadOptions bits;
  bits.as = BF16;
  UpdateGoldens();
  EXPECT_THAT(*Scalar(2).Convert(BF16),
              MatchesGolden("golden.npz:w", {}, bits));
  EXPECT_EQ(Load(In("golden.npz:w")), LiteralUtil::CreateR0<uint16_t>(0x4000));
  EXPECT_EQ(Load(In("golden.npz:ids")), one);
}

TEST_F(MatchersTest, AnUpdateOfATagReplacesItsLastStep) {
  TF_ASSERT_OK(
      io::Save(ArchiveOf({{"loss@0", 9}, {"loss@5", 1}}), In("a.tfevents")));
  UpdateGoldens();
  EXPECT_THAT(Scalar(2), MatchesGolden("a.tfevents:loss"));
  EXPECT_EQ(Load(In("a.tfevents:loss@0")), Scalar(9));
  EXPECT_EQ(Load(In("a.tfevents:loss@5")), Scalar(2));
}

TEST_F(MatchersTest, UpdatesFromManyThreadsAllArrive) {
  UpdateGoldens();
  std::vector<std::thread> threads(8);
  for (size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::thread([i] {
      EXPECT_THAT(Scalar(i), MatchesGolden(absl::StrCat("golden.npz:e", i)));
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(Open(In("golden.npz")).entries.size(), 8);
}

TEST_F(MatchersTest, AnUpdateKeepsTheMembersThatPass) {
  TF_ASSERT_OK(io::Save(Pair(1, 2), In("golden.pb")));
  UpdateGoldens();
  EXPECT_THAT(Pair(1.25, 5), MatchesGolden("golden.pb", half_));
  EXPECT_EQ(Load(In("golden.pb")), Pair(1, 5));
}

TEST_F(MatchersTest, AnUpdateKeepsTheEntriesThatPass) {
  TF_ASSERT_OK(
      io::Save(ArchiveOf({{"a", 1}, {"b", 2}, {"gone", 3}}), In("golden.npz")));
  UpdateGoldens();
  EXPECT_THAT(ArchiveOf({{"a", 1.25}, {"b", 5}, {"new", 6}}),
              MatchesGolden("golden.npz", half_));
  unsetenv("XLIT_UPDATE_GOLDENS");
  EXPECT_THAT(ArchiveOf({{"a", 1}, {"b", 5}, {"new", 6}}),
              MatchesGolden(In("golden.npz")));
}

TEST_F(MatchersTest, AnUpdateReplacesARawFileOfAnotherSize) {
  TF_ASSERT_OK(io::Save(Scalar(1), In("golden.raw")));
  const Literal vector = LiteralUtil::CreateR1<float>({1, 2, 3});
  UpdateGoldens();
  EXPECT_THAT(vector,
              MatchesGolden("golden.raw", {}, WithShape(vector.shape())));
  EXPECT_EQ(Load(In("golden.raw"), vector.shape()), vector);
}

TEST_F(MatchersTest, AnUpdateWritesNoRowsWhereColumnsAreRead) {
  const Literal old = LiteralUtil::CreateR2<float>({{1, 1}, {1, 1}});
  TF_ASSERT_OK(io::Save(old, In("golden.raw")));
  io::ReadOptions columns;
  columns.shape = ShapeUtil::MakeShapeWithDenseLayout(F32, {2, 2}, {0, 1});
  UpdateGoldens();
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(LiteralUtil::CreateR2<float>({{1, 2}, {3, 4}}),
                  MatchesGolden("golden.raw", {}, columns)),
      "the new one would not pass");
  EXPECT_EQ(Load(In("golden.raw"), old.shape()), old);
}

TEST_F(MatchersTest, AnUpdateDoesNotReplaceAModuleWithItsConstant) {
  const std::string module =
      "HloModule m\nENTRY main {\n  ROOT c = f32[] constant(1)\n}\n";
  const std::string path = test::WriteScratch("module.hlo", module);
  UpdateGoldens();
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(2), MatchesGolden(path)),
                          path + ": no entry is named");
  EXPECT_EQ(test::ReadFile(path), module);
}

TEST_F(MatchersTest, AnUpdateKeepsTheOtherVariablesOfACheckpoint) {
  TF_ASSERT_OK(io::Save(ArchiveOf({{"a", 1}, {"b", 2}}), In("golden.ckpt")));
  UpdateGoldens();
  EXPECT_THAT(Scalar(5), MatchesGolden("golden.ckpt:b"));
  EXPECT_EQ(Load(In("golden.ckpt:a")), Scalar(1));
  EXPECT_EQ(Load(In("golden.ckpt:b")), Scalar(5));
}

TEST_F(MatchersTest, AnUpdateIsRefusedUnderBazelTest) {
  UpdateGoldens();
  unsetenv("BUILD_WORKSPACE_DIRECTORY");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Scalar(1), MatchesGolden("golden.txt")),
                          "needs `bazel run`");
}

}  // namespace
}  // namespace xla::fixture
