#include "xla/testing/fixture.h"

#include <cstdlib>
#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest-spi.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"

namespace xla::fixture {
namespace {

constexpr char kMatrix[] = "xla/testing/testdata/matrix.txt";

Literal Matrix() { return LiteralUtil::CreateR2<float>({{1, 2}, {3, 4}}); }

// Runs `load`, which must end the test.
template <typename Loader>
void ExpectEnd(Loader load) {
  bool ended = false;
  try {
    load();
  } catch (const ::testing::AssertionException&) {
    ended = true;
  }
  CHECK(ended);
}

TEST(FixtureTest, LoadsByThePathInTheWorkspaceFromAnyFolder) {
  const auto back = absl::Cleanup([here = std::filesystem::current_path()] {
    std::filesystem::current_path(here);
  });
  std::filesystem::current_path("/");
  EXPECT_EQ(Load(kMatrix), Matrix());
  EXPECT_EQ(Load(absl::StrCat(std::getenv("TEST_WORKSPACE"), "/", kMatrix)),
            Matrix());
}

TEST(FixtureTest, LoadsFromTheWorkingDirectory) {
  const std::filesystem::path file =
      test::WriteScratch("scalar.txt", "s32[]\n(): 7\n");
  const auto back = absl::Cleanup([here = std::filesystem::current_path()] {
    std::filesystem::current_path(here);
  });
  std::filesystem::current_path(file.parent_path());
  EXPECT_EQ(Load(file.filename().string()), LiteralUtil::CreateR0<int32_t>(7));
}

TEST(FixtureTest, TheShapeChoosesTheLayout) {
  EXPECT_THAT(Load(kMatrix, "f32[2,2]{0,1}").data<float>(),
              ::testing::ElementsAre(1, 3, 2, 4));
}

TEST(FixtureTest, TheShapeDescribesARawFile) {
  EXPECT_EQ(Load(test::WriteScratch("bytes.raw", "\x01\x02"), "u8[2]"),
            LiteralUtil::CreateR1<uint8_t>({1, 2}));
}

TEST(FixtureTest, TheShapeGivesATableItsType) {
  for (const char* name : {"table.csv", "table.txt"}) {
    EXPECT_EQ(Load(test::WriteScratch(name, "1,2\n3,4\n"), "s8[2,2]"),
              LiteralUtil::CreateR2<int8_t>({{1, 2}, {3, 4}}));
  }
}

TEST(FixtureTest, TheShapeGivesUntypedBytesTheirType) {
  const std::string path = test::ScratchPath("jax.npy");
  TF_ASSERT_OK(io::Save(LiteralUtil::CreateR1<uint16_t>({0x3f80}), path));
  test::WriteScratch(
      "jax.npy", absl::StrReplaceAll(test::ReadFile(path), {{"<u2", "<V2"}}));
  EXPECT_EQ(Load(path, "bf16[1]").ToString(), "bf16[1] {1}");
}

TEST(FixtureTest, AFailureNamesTheCallersLineAndTheOptionThatCuresIt) {
  const std::string sparse = test::WriteScratch("sparse.txt", "s8[2]\n");
  ::testing::TestPartResultArray failures;
  int line = 0;
  {
    const ::testing::ScopedFakeTestPartResultReporter catcher(&failures);
    line = __LINE__ + 1;
    ExpectEnd([&] { Load(sparse, "s8[2]"); });
    ::testing::Value(Matrix(), MatchesGolden(sparse));
  }
  ASSERT_EQ(failures.size(), 2);
  for (int i = 0; i < 2; ++i) {
    const ::testing::TestPartResult& failure = failures.GetTestPartResult(i);
    EXPECT_STREQ(failure.file_name(), __FILE__);
    EXPECT_EQ(failure.line_number(), line + i);
    EXPECT_THAT(failure.message(),
                ::testing::HasSubstr("(io::ReadOptions::fill)"));
  }
}

TEST(FixtureTest, AnotherShapeEndsTheTest) {
  EXPECT_FATAL_FAILURE(ExpectEnd([] { Load(kMatrix, "f32[4]"); }),
                       "is f32[2,2], but the test expects f32[4]");
}

TEST(FixtureTest, AMissingFileEndsTheTest) {
  EXPECT_FATAL_FAILURE(ExpectEnd([] { Load("testdata/none.npy"); }),
                       "is it listed in the `data` of the test?");
}

TEST(FixtureTest, AWarningOfTheReaderIsAFailure) {
  const std::string cut = test::WriteScratch(
      "cut.txt", "f32[1]\n# " + std::string(5000, 'x') + "\n(0): 1.2");
  EXPECT_NONFATAL_FAILURE(Load(cut), "A fixture is suspect");
  EXPECT_NONFATAL_FAILURE(
      ::testing::Value(LiteralUtil::CreateR1<float>({1.2}), MatchesGolden(cut)),
      "not all was compared");
}

}  // namespace
}  // namespace xla::fixture
