#include "xla/base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/support.h"
#include "xla/base/descriptor.h"
#include "xla/base/output_file.h"

namespace {
thread_local void (*on_sync)(int descriptor) = nullptr;
}  // namespace

// Takes the place of the C library's function.
extern "C" int fsync(int descriptor) {
  if (on_sync != nullptr) on_sync(descriptor);
  return 0;
}

namespace xla::internal {
namespace {

namespace fs = std::filesystem;
using test::ReadFile;
using test::ScratchPath;
using test::WriteScratch;
using ::testing::ElementsAre;

bool IsLocked(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY));
  return flock(file.get(), LOCK_EX | LOCK_NB) != 0;
}

void AddTwentyBytes(const std::string& path) {
  for (int i = 0; i < 10; ++i) {
    const FileLock lock = FileLock::ForFile(path);
    const std::string old = fs::exists(path) ? ReadFile(path) : "";
    CHECK_OK(WriteWholeFile(path, old + "x"));
    CHECK_OK(WriteWholeFile(path, old + "xy"));
  }
}

TEST(FileLockTest, EightProcessesLoseNothing) {
  const std::string path = ScratchPath("new");
  for (int i = 0; i < 8; ++i) {
    if (fork() != 0) continue;
    AddTwentyBytes(path);
    _exit(0);
  }
  while (wait(nullptr) > 0) continue;
  EXPECT_EQ(ReadFile(path).size(), 160);
  EXPECT_EQ(std::distance(fs::directory_iterator(ScratchPath("")), {}), 1);
}

TEST(FileLockTest, EightThreadsLoseNothingThroughALink) {
  const std::string paths[] = {WriteScratch("file", ""), ScratchPath("link")};
  fs::create_symlink("file", paths[1]);
  std::vector<std::thread> threads(8);
  for (int i = 0; i < 8; ++i) {
    threads[i] = std::thread(AddTwentyBytes, paths[i % 2]);
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(ReadFile(paths[0]).size(), 160);
}

TEST(FileLockTest, HolderKeepsTheFileThatItCreatesAndReplaces) {
  const std::string path = ScratchPath("new");
  {
    const FileLock lock = FileLock::ForFile(path);
    EXPECT_TRUE(IsLocked(ScratchPath("")));
    for (const char* text : {"created", "replaced"}) {
      TF_ASSERT_OK(WriteWholeFile(path, text));
      EXPECT_TRUE(IsLocked(path));
    }
  }
  EXPECT_FALSE(IsLocked(path));
  EXPECT_FALSE(IsLocked(ScratchPath("")));
}

TEST(FileLockTest, LastOfAThreadsLocksReleasesTheFile) {
  const std::string path = WriteScratch("file", "");
  std::optional<FileLock> first = FileLock::ForFile(path);
  std::optional<FileLock> second = FileLock::ForFile(path);
  EXPECT_FALSE(IsLocked(ScratchPath("")));
  first.reset();
  EXPECT_TRUE(IsLocked(path));
  second.reset();
  EXPECT_FALSE(IsLocked(path));
}

TEST(FileLockTest, FileAndFolderInOppositeOrdersDoNotDeadlock) {
  const std::string path = WriteScratch("file", "");
  const FileLock file = FileLock::ForFile(path);
  std::promise<void> has_folder;
  std::thread other([&] {
    const FileLock folder = FileLock::ForFolderOf(path);
    has_folder.set_value();
    const FileLock inner = FileLock::ForFile(path);
  });
  has_folder.get_future().wait();
  const FileLock folder = FileLock::ForFolderOf(path);
  other.join();
  EXPECT_TRUE(IsLocked(ScratchPath("")));
}

TEST(FileLockTest, ForkedChildNeitherKeepsNorReleasesTheLock) {
  const std::string path = WriteScratch("file", "");
  std::optional<FileLock> lock = FileLock::ForFile(path);
  if (fork() == 0) {
    lock.reset();
    _exit(0);
  }
  wait(nullptr);
  EXPECT_TRUE(IsLocked(path));

  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) _exit(pause());
  lock.reset();
  EXPECT_FALSE(IsLocked(path));
  kill(child, SIGKILL);
  wait(nullptr);
}

TEST(FileLockTest, StreamsAndMissingFoldersHoldNothing) {
  const std::string pipe = ScratchPath("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  for (const std::string& path : {pipe, ScratchPath("no/file"),
                                  std::string("-"), std::string("/dev/null")}) {
    const FileLock file = FileLock::ForFile(path);
    const FileLock folder = FileLock::ForFolderOf(path);
    EXPECT_FALSE(IsLocked(ScratchPath("")));
    EXPECT_FALSE(IsLocked("."));
  }
}

TEST(CommitTest, OnlyAReplacementIsSyncedBeforeAndAfterItsRename) {
  static std::vector<std::string> syncs;
  on_sync = [](int descriptor) {
    struct stat status = {};
    fstat(descriptor, &status);
    syncs.push_back((S_ISDIR(status.st_mode) ? "folder, " : "file, ") +
                    ReadFile(ScratchPath("file")));
  };
  TF_EXPECT_OK(WriteWholeFile(ScratchPath("file"), "old"));
  TF_EXPECT_OK(WriteWholeFile(ScratchPath("file"), "new"));
  on_sync = nullptr;
  EXPECT_THAT(syncs, ElementsAre("file, old", "folder, new"));
}

}  // namespace
}  // namespace xla::internal
