// Replacing a checkpoint, stopped between any two changes to its folder.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"
#include "xla/tensorflow/checkpoint_writer.h"

namespace {

// Called before each change of a name, which fails if this returns false.
std::function<bool(absl::string_view call, absl::string_view path)> allow;

bool Refused(absl::string_view call, absl::string_view path) {
  if (!allow || allow(call, path)) return false;
  errno = EPERM;
  return true;
}

}  // namespace

// These take the place of the C library's functions.
extern "C" int rename(const char* from, const char* to) noexcept {
  return Refused("rename", to) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

extern "C" int unlink(const char* name) noexcept {
  return Refused("unlink", name) ? -1 : unlinkat(AT_FDCWD, name, 0);
}

extern "C" int linkat(int fromfd, const char* from, int tofd, const char* to,
                      int flags) noexcept {
  if (Refused("link", to)) return -1;
  return static_cast<int>(syscall(SYS_linkat, fromfd, from, tofd, to, flags));
}

namespace xla::tf {
namespace {

namespace fs = std::filesystem;
using ::testing::AnyOf;
using ::testing::ElementsAre;

// Each shard holds `value`.
absl::Status Write(const std::string& folder, int value, int shards = 1) {
  fs::create_directories(folder);
  TF_ASSIGN_OR_RETURN(auto writer, CheckpointWriter::Create(
                                       folder + "/m", {.num_shards = shards}));
  for (int shard = 0; shard < shards; ++shard) {
    TF_RETURN_IF_ERROR(writer.Add(std::to_string(shard),
                                  LiteralUtil::CreateR0<int>(value), shard));
  }
  return writer.Commit();
}

// The values of all shards, as digits.
std::string Read(const std::string& folder) {
  const absl::StatusOr<io::Archive> archive = io::Open(folder + "/m.index");
  if (!archive.ok()) return archive.status().ToString();
  std::string digits;
  for (const io::Entry& entry : archive->entries) {
    const absl::StatusOr<Literal> value = entry.Read();
    digits += value.ok() ? std::to_string(value->Get<int>({})) : "?";
  }
  return digits;
}

std::set<std::string> FilesIn(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& file : fs::directory_iterator(folder)) {
    const std::string name = file.path().filename();
    if (name[0] != '.') names.insert(name);
  }
  return names;
}

// Copies of `folder` as a kill would leave it at each step of a write.
std::vector<std::string> StatesWhileWriting(const std::string& folder,
                                            int value, int shards) {
  std::vector<std::string> states;
  allow = [&](absl::string_view, absl::string_view) {
    states.push_back(folder + "-" + std::to_string(states.size()));
    fs::copy(folder, states.back());
    return true;
  };
  TF_EXPECT_OK(Write(folder, value, shards));
  allow = nullptr;
  return states;
}

class CheckpointCommitTest : public testing::Test {
 protected:
  ~CheckpointCommitTest() override { allow = nullptr; }

  const std::string folder_ = test::ScratchPath("run");
};

TEST_F(CheckpointCommitTest, KillAtAnyStepLeavesOldOrNew) {
  for (const auto& [before, after] : {std::pair(2, 2), {2, 1}, {1, 2}}) {
    const std::string folder = folder_ + std::to_string(before * 10 + after);
    TF_ASSERT_OK(Write(folder, 1, before));
    std::set<std::string> seen;
    for (const std::string& state : StatesWhileWriting(folder, 2, after)) {
      seen.insert(Read(state));
    }
    EXPECT_THAT(seen,
                ElementsAre(std::string(before, '1'), std::string(after, '2')));
    EXPECT_EQ(FilesIn(folder).size(), 1 + after);
  }
}

TEST_F(CheckpointCommitTest, WriterAfterAKilledOneIsAsSafeAndCleansUp) {
  TF_ASSERT_OK(Write(folder_, 1));
  for (const std::string& killed : StatesWhileWriting(folder_, 2, 1)) {
    const std::string old = Read(killed);
    for (const std::string& state : StatesWhileWriting(killed, 3, 1)) {
      EXPECT_THAT(Read(state), AnyOf(old, "3")) << state;
    }
    EXPECT_THAT(FilesIn(killed),
                ElementsAre("m.data-00000-of-00001", "m.index"));
  }
}

TEST_F(CheckpointCommitTest, FailedRenameLeavesOldOrNew) {
  for (int failing = 0; failing < 4; ++failing) {
    TF_ASSERT_OK(Write(folder_, 1));
    allow = [left = failing](absl::string_view call, auto) mutable {
      return call != "rename" || left-- != 0;
    };
    EXPECT_FALSE(Write(folder_, 2).ok());
    allow = nullptr;
    EXPECT_EQ(Read(folder_), failing < 2 ? "1" : "2");
    EXPECT_EQ(FilesIn(folder_).size(), failing < 2 ? 2 : 4);
  }
}

TEST_F(CheckpointCommitTest, DataIsCopiedWhereItCannotBeLinked) {
  TF_ASSERT_OK(Write(folder_, 1));
  std::set<std::string> seen;
  allow = [&](absl::string_view call, absl::string_view path) {
    seen.insert(Read(folder_));
    return call != "link" || path.find("m.data-") == path.npos;
  };
  TF_ASSERT_OK(Write(folder_, 2));
  EXPECT_THAT(seen, ElementsAre("1", "2"));
}

TEST_F(CheckpointCommitTest, FilesOfOtherCheckpointsStay) {
  TF_ASSERT_OK(Write(folder_, 1));
  test::WriteScratch("run/m2.data-00000-of-00002", "");
  test::WriteScratch("run/m.data-00000-of-00002.old", "");
  TF_ASSERT_OK(Write(folder_, 2));
  EXPECT_EQ(FilesIn(folder_).size(), 4);
}

TEST_F(CheckpointCommitTest, TwoWritersLeaveOneWholeCheckpoint) {
  for (int round = 0; round < 10; ++round) {
    std::thread other([&] { TF_EXPECT_OK(Write(folder_, 1, 3)); });
    TF_EXPECT_OK(Write(folder_, 2, 3));
    other.join();
    EXPECT_THAT(Read(folder_), AnyOf("111", "222"));
  }
}

}  // namespace
}  // namespace xla::tf
