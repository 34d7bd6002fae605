#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/support/support.h"
#include "xla/literal_util.h"
#include "xla/testing/fixture.h"

namespace xla::fixture {
namespace {

// Lays out runfiles as Bazel does with modules.
class RunfilesTest : public ::testing::Test {
 protected:
  RunfilesTest() {
    setenv("TEST_SRCDIR", test::ScratchPath("runfiles").c_str(), 1);
    setenv("TEST_WORKSPACE", "_main", 1);
    setenv("TEST_TARGET", "//nn:test", 1);
    unsetenv("RUNFILES_DIR");
    unsetenv("RUNFILES_MANIFEST_FILE");
  }

  static std::string Put(const std::string& name, int32_t value) {
    const std::filesystem::path path = test::ScratchPath(name);
    std::filesystem::create_directories(path.parent_path());
    CHECK_OK(io::Save(LiteralUtil::CreateR0(value), path.native()));
    return path;
  }

  static int32_t ValueAt(const std::string& location) {
    return Load(location).Get<int32_t>({});
  }
};

TEST_F(RunfilesTest, ARepositoryHasTheNameThatTheTestsModuleGivesIt) {
  Put("runfiles/dep+/x.txt", 1);
  Put("runfiles/other+/x.txt", 2);
  Put("runfiles/_main/x.txt", 3);
  test::WriteScratch("runfiles/_repo_mapping",
                     ",dep,dep+\n,me,_main\nlib+*,dep,other+\n");
  EXPECT_EQ(ValueAt("dep/x.txt"), 1);
  EXPECT_EQ(ValueAt("me/x.txt"), 3);
  setenv("TEST_TARGET", "@@lib++ext+part//:test", 1);
  EXPECT_EQ(ValueAt("dep/x.txt"), 2);
}

TEST_F(RunfilesTest, ADependencysTestFindsItsOwnDataFirst) {
  Put("runfiles/_main/nn/x.txt", 1);
  Put("runfiles/dep+/nn/x.txt", 2);
  EXPECT_EQ(ValueAt("nn/x.txt"), 1);
  setenv("TEST_TARGET", "@@dep+//nn:test", 1);
  EXPECT_EQ(ValueAt("nn/x.txt"), 2);
}

TEST_F(RunfilesTest, AManifestStandsInForTheFolder) {
  const std::string prefix = Put("source/m.ckpt", 3);
  const std::string manifest = absl::StrCat(
      "_main/nn/a.npz ", Put("source/a.npz", 1), "\n",              //
      " dep+/my\\sx.txt ", Put("source/my x.txt", 2), "\n",         //
      "_main/nn/m.ckpt.index ", prefix, ".index\n",                 //
      "_repo_mapping ", test::WriteScratch("map", ",dep,dep+\n"));  //
  setenv("RUNFILES_MANIFEST_FILE",
         test::WriteScratch("manifest", manifest).c_str(), 1);
  EXPECT_EQ(ValueAt("nn/a.npz:arr_0"), 1);
  EXPECT_EQ(ValueAt("dep/my x.txt"), 2);
  EXPECT_EQ(ValueAt("nn/m.ckpt:arr_0"), 3);
}

}  // namespace
}  // namespace xla::fixture
